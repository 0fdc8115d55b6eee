//! GraphQL's limits and refusals.

use serde_json::{Value, json};

use super::fake::{Call, Reply};
use super::rig::{BRANCH, Rig, assert_has};

fn asks_for(call: &Call, part: &str) -> bool {
    call.text("query").contains(part)
}

fn refusal(message: &str) -> Reply {
    Reply::ok(json!({ "data": null, "errors": [{ "message": message }] }))
}

/// A pull request that adds so many pages, each with a slip.
fn adding_pages(count: usize) -> Rig {
    let paths: Vec<String> = (0..count).map(|index| format!("{index}.md")).collect();
    let pages: Vec<_> = paths.iter().map(|path| (path.as_str(), "We recieve it.\n")).collect();
    Rig::new(&[], &pages)
}

#[test]
fn it_says_so_when_it_cannot_tell_what_is_resolved() {
    let rig = Rig::adding("We recieve it.\n");
    rig.post();
    rig.fake.state().threads[0].resolved = true;
    assert_eq!(rig.post().status, 0);

    let thread =
        json!({ "isResolved": true, "comments": { "nodes": [{ "fullDatabaseId": null }] } });
    let pull = json!({ "reviewThreads": { "nodes": [thread] } });
    let without_id = Reply::ok(json!({ "data": { "repository": { "pullRequest": pull } } }));
    for (reply, cause) in
        [(refusal("No such field"), "No such field"), (without_id, "fullDatabaseId")]
    {
        let mut reply = Some(reply);
        rig.fake.hook(move |_, call| reply.take_if(|_| asks_for(call, "reviewThreads")));
        let output = rig.post();
        assert_eq!((output.status, rig.threads().len()), (1, 1));
        assert_has(&output.all(), &["count as open", cause]);
        assert_has(&rig.summary(), &["count as open"]);
    }
}

#[test]
fn a_query_that_costs_too_much_is_halved_and_never_repeated() {
    let faults: [fn() -> Reply; 2] = [
        || Reply::error(502, "We couldn't respond to your request in time."),
        || refusal("Resource limits for this query exceeded."),
    ];
    for fault in faults {
        let rig = adding_pages(40);
        rig.fake.hook(move |_, call| asks_for(call, "file20:").then(fault));
        assert_eq!(rig.run("diff --pr 1 --format json").findings().len(), 40);
        let calls = rig.calls();
        assert_eq!(calls.iter().filter(|call| *call == "POST /graphql").count(), 3);
        assert!(!calls.iter().any(|call| call.starts_with("GET contents/")), "{calls:#?}");
    }
}

#[test]
fn a_text_that_was_cut_or_altered_is_fetched_again() {
    let rig = adding_pages(10);
    let long = format!("```\n{}```\n\nWe recieve it.\n", "0 0 0 0\n".repeat(65_000));
    // U+FFFD takes the place of these three bytes, and has three itself.
    let files: [(_, &[u8]); 2] = [("long.md", long.as_bytes()), ("bad.md", b"A \xF0\x9F\x98 b.\n")];
    rig.fake.state().git.push(BRANCH, &files);
    let report = rig.run("diff --pr 1 --format json").json();
    let paths = |list: &Value| -> Vec<Value> {
        list.as_array().unwrap().iter().map(|it| it["path"].clone()).collect()
    };
    assert!(paths(&report["findings"]).contains(&json!("long.md")));
    assert_eq!(paths(&report["errors"]), ["bad.md"]);
}
