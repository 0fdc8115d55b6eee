//! What earlier releases left on GitHub is still read.
//!
//! `stored/0.1.0.json` holds the bodies that 0.1.0 posted to the fake, byte for byte. Never edit it.
//! The fake's commits have fixed dates, so the same pushes give the ids that the markers name.

use serde_json::{Value, json};

use super::fake::{BOT, Thread};
use super::rig::{Rig, assert_has};
use crate::issues::rig::{self as issues, edit, propose, verdict};

const FIRST: &str = "We recieve it.\n\nKeep it seperate.\n\nイベントが occured します。\n";
const SECOND: &str = "We recieve it.\n\nKeep it separate.\n\nイベントが occured します。\n";
const POST_IN_ENGLISH: &str = "diff --pr 1 --post --language en";

fn stored(pointer: &str) -> String {
    let all: Value = serde_json::from_str(include_str!("stored/0.1.0.json")).unwrap();
    all.pointer(pointer).unwrap().as_str().unwrap().to_owned()
}

/// A pull request that 0.1.0 reviewed at `FIRST`, and again at `SECOND`.
fn reviewed() -> Rig {
    let rig = Rig::adding(FIRST);
    rig.push("post.md", SECOND);
    let mut state = rig.fake.state();
    state.comment(1, BOT, &stored("/summary"));
    for index in 0..3 {
        let (id, body) = (state.next_id(), stored(&format!("/comments/{index}")));
        let (author, path) = (BOT.into(), "post.md".into());
        state.threads.push(Thread { id, number: 1, author, path, body, ..Thread::default() });
    }
    drop(state);
    rig
}

#[test]
fn inline_comments_are_followed_declined_and_marked_as_fixed() {
    let rig = reviewed();
    rig.push("post.md", &format!("New.\n\n{}", SECOND.replace("We r", "Now they r")));
    rig.run(POST_IN_ENGLISH);
    assert_has(&rig.summary(), &["0 new, 2 still open, 1 fixed"]);

    rig.fake.state().threads[2].resolved = true;
    rig.push("post.md", &SECOND.replace("recieve", "receive"));
    assert_eq!(rig.post().status, 0);
    assert_eq!(rig.fixed(), [true, true, false]);
}

#[test]
fn the_summary_is_taken_over_and_tells_a_repeat() {
    let rig = reviewed();
    rig.fake.state().threads.clear();
    rig.run(POST_IN_ENGLISH);
    assert!(rig.threads().is_empty());
    assert_has(&rig.summary(), &["post.md:1", "recieve"]);
}

/// Nothing reads this marker back, so what counts is that it stays the same.
#[test]
fn a_review_has_the_same_marker() {
    let rig = Rig::adding(FIRST);
    rig.post();
    assert_eq!(rig.fake.state().reviews[0].lines().next(), stored("/review").lines().next());
}

#[test]
fn a_waiting_verdict_can_be_approved_and_lessons_still_count() {
    let rig = issues::Rig::with_issue(&[], "The page is wrong.");
    rig.github.state().comment(1, BOT, &stored("/verdict"));
    rig.open_as(BOT, "Lessons", &stored("/lessons"));
    assert_has(&rig.offline("triage --queue").stdout, &["#1: waiting"]);
    rig.offline("triage 1 --approve --post");
    assert_eq!(rig.labels(1), ["bug"]);
    assert!(rig.comment(1).starts_with("Thank you."));

    let next = rig.open("Next", "");
    let (_, model) = rig.succeed(&format!("triage {next}"), vec![verdict(json!({}))]);
    assert_has(&model.requests()[0].user, &["Dead links are bugs.", "Typos are bugs."]);
}

#[test]
fn resolve_goes_on_in_its_pull_request_and_its_comment() {
    let rig = issues::Rig::with_issue(&[("a.md", "A dog.\n")], "It is a fox.");
    {
        let mut state = rig.github.state();
        state.comment(1, BOT, &stored("/resolve_comment"));
        state.git.push(issues::BRANCH, &[("a.md", "A fox.\n")]);
        let number = state.open_pull(issues::BRANCH);
        let pull = state.pulls.get_mut(&number).unwrap();
        (pull.author, pull.body) = (BOT.into(), stored("/resolve_pull"));
    }
    rig.succeed("resolve 1 --post", vec![edit("a.md", "fox", "red fox"), propose()]);
    assert_eq!(rig.file(issues::BRANCH, "a.md").unwrap(), "A red fox.\n");
    assert_eq!(rig.pulls().len(), 1);
    assert_has(&rig.comment(1), &["Updated"]);
}
