//! What a pull request brings about, beyond its added lines.

use serde_json::json;

use super::rig::{BRANCH, Rig, assert_has, assert_lacks};

fn with_private_term(rig: Rig) -> Rig {
    rig.env([("PROOFREAD_BANNED", "Nightjar".to_owned())])
}

#[test]
fn an_old_finding_on_an_edited_line_fails_nothing_and_gets_no_comment() {
    let rig = Rig::new(&[("a.md", "We recieve it.\n")], &[("a.md", "We recieve it daily.\n")]);
    assert_eq!(rig.post().status, 0);
    assert!(rig.threads().is_empty());
    assert_has(&rig.summary(), &["already there"]);
}

#[test]
fn links_that_break_in_unchanged_pages_are_reported() {
    let base = [
        ("a.md", "# Setup\n"),
        ("b.md", "See [this](a.md#setup), [that](c.md) and [none](old.md).\n"),
        ("c.md", "Hello.\n"),
    ];
    let rig = Rig::new(&base, &[("a.md", "# Install\n")]);
    rig.fake.state().git.push_entries(BRANCH, &[("0", "c.md", b"")]);
    assert_eq!(rig.post().status, 1);
    assert_has(&rig.summary(), &["2 warnings", "b.md:1", "setup", "c.md"]);
    assert_lacks(&rig.summary(), &["old.md"]);
}

#[test]
fn renamed_headings_that_break_no_link_take_at_most_25_calls_on_a_large_site() {
    let paths: Vec<String> = (0..300).map(|index| format!("docs/{index}.md")).collect();
    let pages =
        |count, text| paths[..count].iter().map(|it| (it.as_str(), text)).collect::<Vec<_>>();
    let rig = Rig::new(&pages(300, "# Setup\n"), &pages(10, "# Install\n"));
    assert_eq!(rig.command("/review").status, 0);
    let calls = rig.calls();
    assert!(calls.len() <= 25, "{calls:#?}");
}

#[test]
fn every_file_is_searched_for_leaks() {
    let base =
        [("proofread.toml", "exclude = ['drafts']"), ("drafts/old.md", "Nightjar is here.\n")];
    let rig = with_private_term(Rig::new(&base, &[]));
    let entries: [(_, _, &[u8]); 7] = [
        ("100644", "a.svg", b"<text>Nightjar</text>\n"),
        ("100644", "b.jpg", b"\xFF\xD8\0\x01Nightjar\0\xFF"),
        ("100644", "clean.jpg", b"\xFF\xD8\0\x01\x80"),
        ("100644", "drafts/new.md", b"Nightjar\n"),
        ("120000", "link", b"../nightjar"),
        ("0", "drafts/old.md", b""),
        ("100644", "posts/old.md", b"Nightjar is here.\n"),
    ];
    rig.fake.state().git.push_entries(BRANCH, &entries);
    let output = rig.run("diff --pr 1 --post --format json");
    let paths: Vec<_> = output.findings().into_iter().map(|it| it["path"].clone()).collect();
    assert_eq!(paths, ["a.svg", "b.jpg", "drafts/new.md", "link", "posts/old.md"]);
    assert_eq!(output.status, 1);
    assert_lacks(&(rig.summary() + &output.all()).to_lowercase(), &["nightjar"]);
}

#[test]
fn the_title_the_description_the_branch_and_the_messages_are_searched() {
    let rig = with_private_term(Rig::adding("Fine.\n"));
    {
        let mut state = rig.fake.state();
        let arguments = ["commit-tree", "topic^{tree}", "-p", "topic", "-m", "Hide Nightjar"];
        let commit = state.git.run(&arguments).unwrap();
        state.git.run(&["update-ref", "refs/heads/nightjar-post", &commit]).unwrap();
        let pull = state.pulls.get_mut(&1).unwrap();
        (pull.head, pull.title) = ("nightjar-post".into(), "Announce Nightjar".into());
        pull.body = "About nightjar.".into();
    }
    assert_eq!(rig.post().status, 1);
    let labels =
        ["(commit message)", "(pull request title)", "(pull request description)", "(ref name)"];
    assert_has(&rig.summary(), &labels);
    assert_has(&rig.summary(), &["git rebase -i"]);
    assert_lacks(&rig.summary().to_lowercase(), &["nightjar"]);
}

#[test]
fn an_edited_title_sets_the_status_and_writes_nothing() {
    let rig = with_private_term(Rig::adding("Fine.\n"));
    let event = json!({ "action": "edited", "pull_request": { "number": 1 }, "changes": { "title": { "from": "A" } } });
    for (title, status) in [("Nightjar", 1), ("A post", 0)] {
        rig.fake.state().pulls.get_mut(&1).unwrap().title = title.into();
        assert_eq!(rig.ci("pull_request", &event).status, status);
    }
    assert!(rig.fake.state().comments.is_empty());
}

#[test]
fn a_submodule_is_named_as_unread() {
    let rig = Rig::adding("Fine.\n");
    let entry = format!("160000 commit {}\ttheme\n", "1".repeat(40));
    {
        let git = &rig.fake.state().git;
        let tree = String::from_utf8(git.output(&["mktree"], entry.as_bytes()).unwrap()).unwrap();
        let commit = git.run(&["commit-tree", tree.trim(), "-p", BRANCH, "-m", "Add"]).unwrap();
        git.run(&["update-ref", "refs/heads/topic", &commit]).unwrap();
    }
    assert_eq!(rig.post().status, 2);
    assert_has(&rig.summary(), &["theme", "submodule was not read"]);
}
