//! The settings are those of the base branch as it is now.

use serde_json::json;

use super::fake::Reply;
use super::rig::{Rig, assert_has, assert_lacks};

const TEXT: &str = "Ask Falcon to recieve it.\n";
const SETTINGS: [(&str, &str); 1] =
    [("proofread.toml", "words = ['recieve']\n[[banned]]\nterm = 'Falcon'")];

#[test]
fn settings_that_reach_the_base_branch_later_hold_for_the_next_review() {
    for is_too_large_to_list in [false, true] {
        let rig = Rig::adding(TEXT);
        rig.fake.hook(move |_, call| {
            (is_too_large_to_list && call.query.contains_key("recursive"))
                .then(|| Reply::ok(json!({ "tree": [], "truncated": true })))
        });
        rig.event("opened");
        rig.fake.state().git.run(&["update-ref", "refs/tags/main", "main"]).unwrap();
        rig.fake.state().git.push("main", &SETTINGS);
        rig.command("/review");
        assert_eq!(rig.fixed(), [true, false]);
        assert_has(&rig.threads()[1].body, &["`banned`"]);
    }
}

#[test]
fn another_base_branch_brings_a_review_under_its_settings() {
    const RELEASE: &str = "release/1.0#候補";
    let rig = Rig::adding(TEXT);
    rig.event("opened");
    rig.fake.state().git.push(RELEASE, &SETTINGS);
    rig.fake.state().pulls.get_mut(&1).unwrap().base = RELEASE.into();
    let changes = json!({ "base": { "ref": { "from": "main" } } });
    let event = json!({ "action": "edited", "pull_request": { "number": 1 }, "changes": changes });
    assert_eq!(rig.ci("pull_request", &event).status, 1);
    assert_has(&rig.threads()[1].body, &["`banned`"]);
    assert_lacks(&rig.calls().join("\n"), &["git/ref/"]);
}

#[test]
fn a_deleted_base_branch_keeps_the_settings_that_it_had() {
    let rig = Rig::new(&SETTINGS, &[("post.md", TEXT)]);
    rig.fake.state().git.run(&["update-ref", "-d", "refs/heads/main"]).unwrap();
    let findings = rig.run("diff --pr 1 --format json").findings();
    assert_eq!(findings.iter().map(|it| &it["rule"]).collect::<Vec<_>>(), ["banned"]);
}

#[test]
fn under_pull_request_target_a_fork_gets_a_review_and_chooses_no_settings() {
    let rig = Rig::new(&SETTINGS, &[("post.md", TEXT), ("proofread.toml", "exclude = ['*.md']")]);
    rig.fake.state().pulls.get_mut(&1).unwrap().from_fork = true;
    let event = json!({ "action": "opened", "pull_request": { "number": 1 } });
    assert_eq!(rig.ci("pull_request_target", &event).status, 1);
    assert_eq!(rig.places(), ["post.md:1"]);
}
