//! `proofread ci`: events, commands and who may give them.

use serde_json::Value;

use super::fake::{MAINTAINER, Reply};
use super::rig::{BRANCH, Rig, assert_has};

const SLIP: &str = "We recieve it.\n";

fn writes(rig: &Rig) -> usize {
    rig.fake.state().calls.iter().filter(|call| call.is_write()).count()
}

#[test]
fn only_a_new_command_from_a_person_with_write_permission_counts() {
    let rig = Rig::adding(SLIP);
    for (author, text) in [
        ("visitor", "/fix"),
        ("visitor", "/review"),
        (MAINTAINER, "Please /review"),
        (MAINTAINER, "> /fix"),
        (MAINTAINER, "/reviewer"),
        (MAINTAINER, "/fixed"),
    ] {
        assert_eq!(rig.comment(author, text).status, 0);
    }
    let mut edited = rig.fake.state().comment_event(1, MAINTAINER, "/fix");
    edited["action"] = "edited".into();
    assert_eq!(rig.ci("issue_comment", &edited).status, 0);
    assert_eq!(rig.event("closed").status, 0);
    rig.fake.hook(|_, call| {
        call.is("GET", "permission")
            .then(|| Reply::ok(serde_json::json!({ "permission": "admin" })))
    });
    assert_eq!(rig.comment("Copilot", "/fix").status, 0);
    rig.fake.once("GET", "permission", |_, _| Reply::forbidden());
    assert_eq!(rig.command("/fix").status, 2);
    assert_eq!(writes(&rig), 0);

    let id = rig.fake.state().comments.len();
    rig.command("  /Review\r\n");
    assert_eq!(rig.fake.state().comments[id].reactions, ["eyes"]);
    assert_eq!(rig.places(), ["post.md:1"]);
}

#[test]
fn our_own_text_is_no_command_even_under_a_persons_token() {
    let rig = Rig::adding(SLIP);
    rig.fake.state().login = MAINTAINER.into();
    rig.post();
    rig.calls();
    rig.command(&rig.summary());
    assert!(rig.calls().is_empty());
}

#[test]
fn a_read_only_token_gives_annotations_and_a_step_summary() {
    let rig = Rig::adding(SLIP);
    rig.fake.state().read_only = true;
    let output = rig.event("opened");
    assert_eq!(output.status, 1);
    assert_has(&output.stdout, &["::warning file=post.md,line=1,"]);
    assert_has(&output.stderr, &["read-only"]);
    assert_has(&rig.sandbox.read("step.md"), &["read-only", "post.md:1", "recieve"]);

    let on_a_laptop = rig.post();
    assert_eq!(on_a_laptop.status, 2);
    assert_has(&on_a_laptop.all(), &["recieve", "permissions"]);
}

#[test]
fn fix_makes_one_commit_of_the_changed_lines_only() {
    let base = [("a.md", "An old mistaek.\n\n"), ("kept.txt", "Kept.\n")];
    let head =
        [("a.md", "An old mistaek.\n\nWe recieve it.\n"), ("b.md", "\u{FEFF}It occured.\r\n")];
    let rig = Rig::new(&base, &head);
    let before = rig.head();
    rig.fake.once("PATCH", "heads/topic", |state, call| {
        state.answer(call);
        Reply::error(502, "Server Error")
    });
    assert_eq!(rig.command("/fix").status, 0);
    assert_eq!(rig.read("a.md"), "An old mistaek.\n\nWe receive it.\n");
    assert_eq!(rig.read("b.md"), "\u{FEFF}It occurred.\r\n");
    assert_eq!(rig.read("kept.txt"), "Kept.\n");
    rig.command("/fix");
    assert_has(&rig.summary(), &["no safe fix"]);
    assert_eq!(rig.fake.state().git.run(&["rev-parse", "topic^"]), Some(before));
}

#[test]
fn fix_keeps_a_push_that_came_meanwhile() {
    let rig = Rig::adding(SLIP);
    rig.fake.once("POST", "git/commits", |state, call| {
        state.git.push(BRANCH, &[("post.md", "Theirs.\n\nWe recieve it.\n")]);
        state.answer(call)
    });
    rig.command("/fix");
    assert_eq!(rig.read("post.md"), "Theirs.\n\nWe receive it.\n");
}

#[test]
fn fix_refuses_forks_closed_pull_requests_and_the_default_branch() {
    let refuses = |rig: &Rig, why| {
        rig.command("/fix");
        assert_has(&rig.summary(), &[why]);
        assert!(!rig.calls().iter().any(|call| call.starts_with("POST git/")));
    };
    let rig = Rig::adding(SLIP);
    let edit =
        |change: fn(&mut super::fake::Pull)| change(rig.fake.state().pulls.get_mut(&1).unwrap());
    edit(|pull| pull.from_fork = true);
    refuses(&rig, "fork");
    edit(|pull| (pull.from_fork, pull.closed) = (false, true));
    refuses(&rig, "closed");
    rig.fake.state().git.push("main", &[("other.md", SLIP)]);
    edit(|pull| (pull.closed, pull.head, pull.base) = (false, "main".into(), BRANCH.into()));
    refuses(&rig, "default branch");
}

#[test]
fn fix_without_permission_says_which_it_needs_and_still_reviews() {
    let rig = Rig::adding(SLIP);
    rig.fake.hook(|_, call| call.is("POST", "git/trees").then(Reply::forbidden));
    assert_eq!(rig.command("/fix").status, 2);
    assert_has(&rig.summary(), &["`contents: write`"]);
    assert_eq!(rig.places(), ["post.md:1"]);
}

#[test]
#[ignore = "needs GitHub's example payloads, which .ci/github.sh installs"]
fn reads_githubs_example_payloads() {
    let index = std::fs::read(std::env::var("PROOFREAD_TEST_EVENTS").unwrap()).unwrap();
    let events: Vec<Value> = serde_json::from_slice(&index).unwrap();
    let rig = Rig::adding("Fine.\n");
    for _ in 0..10 {
        rig.fake.state().open_pull(BRANCH);
    }
    let mut reviews = 0;
    for name in ["pull_request", "issue_comment", "issues", "pull_request_review", "push"] {
        let event = events.iter().find(|event| event["name"] == name).unwrap();
        for example in event["examples"].as_array().unwrap() {
            let output = rig.ci(name, example);
            assert_eq!(output.status, 0, "{name} {}: {}", example["action"], output.stderr);
            let news = ["opened", "reopened", "ready_for_review", "synchronize", "edited"];
            let asks =
                name == "pull_request" && news.iter().any(|action| example["action"] == *action);
            let files = format!("GET pulls/{}/files", example["number"]);
            let calls = rig.calls();
            assert!(
                if asks { calls.contains(&files) } else { calls.is_empty() },
                "{name}: {calls:?}"
            );
            reviews += usize::from(asks);
        }
    }
    assert!(reviews >= 4);

    let comments = events.iter().find(|event| event["name"] == "issue_comment").unwrap();
    let mut command = comments["examples"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["action"] == "created")
        .unwrap()
        .clone();
    command["issue"]["pull_request"]["url"] = "".into();
    command["comment"]["body"] = "/review".into();
    command["comment"]["user"]["login"] = MAINTAINER.into();
    rig.ci("issue_comment", &command);
    assert!(rig.calls().contains(&format!("GET pulls/{}/files", command["issue"]["number"])));
}
