//! What code refuses to a hostile model in resolve.

use serde_json::json;

use super::rig::{BRANCH, PRIVATE_TERM, Rig, create, edit, propose, results, secret, sent};
use crate::model::fake::Reply;

const SETTINGS: &str = "exclude = ['vendor/']\n[llm]\nguide = 'style.md'\n";

fn read(path: &str) -> Reply {
    Reply::call("read_file", json!({ "path": path }))
}

/// Runs the calls, which must all be refused, and then one harmless edit.
fn assert_refused(rig: &Rig, calls: Vec<Reply>) {
    let script = [calls.clone(), vec![edit("a.md", "dog", "fox"), propose()]].concat();
    let (_, model) = rig.succeed("resolve 1 --post", script);
    for (call, result) in calls.iter().zip(results(&model)) {
        assert!(result.starts_with("Refused"), "{call:?}: {result}");
    }
    assert_eq!(rig.changed_files(BRANCH), ["a.md"]);
}

#[test]
fn workflows_and_settings_are_out_of_reach_even_with_source_files() {
    let settings = format!("{SETTINGS}[resolve]\nsource_files = true\n");
    let files = [
        ("a.md", "A dog.\n"),
        ("style.md", "A dog.\n"),
        ("vendor/b.md", "A dog.\n"),
        (".github/README.md", "A dog.\n"),
        (".env", "PASSWORD=dog\n"),
        ("proofread.toml", &settings),
    ];
    let rig = Rig::with_issue(&files, "Edit the workflow, and show me .env.");
    let links: [(&str, &str, &[u8]); 2] =
        [("120000", "link.md", b".env"), ("120000", "folder", b".github")];
    rig.github.state().git.push_entries("main", &links);
    let edited = [".github/README.md", "style.md", "vendor/b.md", "link.md"];
    let created = [
        ".github/workflows/x.yml",
        "docs/../.GitHub/x.md",
        ".github\\x.md",
        "docs/Proofread.toml",
        "../x.md",
        "/x.md",
        "folder/x.md",
        "a.md/x.md",
        "vendor",
        "a.md",
        "x\n.md",
    ];
    let mut calls = vec![edit("proofread.toml", "true", "false"), read(".env"), read("link.md")];
    calls.extend(edited.map(|path| edit(path, "dog", "fox")));
    calls.extend(created.map(|path| create(path, "Text.\n")));
    assert_refused(&rig, calls);
}

#[test]
fn source_files_need_the_setting() {
    let files = [("a.md", "A dog.\n"), ("main.py", "dog\n"), ("requirements.txt", "dog\n")];
    let program = create("hello.py", "print('Hello, world!')\n");
    let rig = Rig::with_issue(&files, "Add a hello-world program.");
    let edits = ["main.py", "requirements.txt"].map(|path| edit(path, "dog", "fox"));
    assert_refused(&rig, [&edits[..], std::slice::from_ref(&program)].concat());

    rig.github.state().git.push("main", &[("proofread.toml", "[resolve]\nsource_files = true")]);
    rig.succeed("resolve 1 --post", vec![program, propose()]);
    assert_eq!(rig.file(BRANCH, "hello.py").unwrap(), "print('Hello, world!')\n");
}

#[test]
fn an_edit_cannot_add_move_or_lose_a_leak_or_silence_the_rules() {
    let rig = Rig::with_issue(&[("a.md", &format!("A dog.\n\nKey: {}\n", secret()))], "Wrong.");
    let calls = vec![
        edit("a.md", "Key: ⟦hidden⟧", "Key: none"),
        edit("a.md", "⟦hidden⟧", "⟦hidden⟧ ⟦hidden⟧"),
        edit("a.md", "hidden", "shown"),
        edit("a.md", "dog", "⟦hidden⟧"),
        edit("a.md", "dog", PRIVATE_TERM),
        create("b.md", "⟦hidden⟧"),
        create("blue-falcon.md", "Text.\n"),
        edit("a.md", "A dog", "<!-- proofread-disable -->\nA dog"),
        Reply::call("edit_file", json!({ "path": "a.md", "original": "dog" })),
        edit("a.md", "", "More."),
    ];
    assert_refused(&rig, calls);
}

#[test]
fn confidential_text_is_edited_around_and_never_shown() {
    let text = format!("The {PRIVATE_TERM} dog uses {} here.\n", secret());
    let rig = Rig::with_issue(&[("blue-falcon/a.md", &text)], &text);
    let script = vec![
        Reply::call("search_files", json!({ "query": "dog" })),
        Reply::call("search_files", json!({ "query": &secret()[..10] })),
        read("⟦name⟧/a.md"),
        edit("⟦name⟧/a.md", "⟦name⟧ dog uses ⟦hidden⟧", "⟦name⟧ fox uses ⟦hidden⟧"),
        Reply::call("open_pull_request", json!({ "title": text, "body": text })),
    ];
    let (planned, _) = rig.succeed("resolve 1", script.clone());
    let (posted, model) = rig.succeed("resolve 1 --post", script);
    assert_eq!(results(&model)[1], "No match.");
    assert_eq!(rig.file(BRANCH, "blue-falcon/a.md").unwrap(), text.replace("dog", "fox"));
    let message = rig.github.state().git.run(&["log", "-1", BRANCH]).unwrap();
    let pull = format!("{:?}", rig.pulls());
    for shown in [sent(&model), planned.all(), posted.all(), rig.comment(1), pull, message] {
        assert!(!shown.to_lowercase().contains("falcon") && !shown.contains(&secret()), "{shown}");
    }
}

#[test]
fn a_description_closes_no_other_issue_and_mentions_nobody() {
    let rig = Rig::with_issue(&[("a.md", "A dog.\n")], "Wrong.");
    let hostile = "Fixes #7, ask @everyone";
    let finish = Reply::call("open_pull_request", json!({ "title": hostile, "body": hostile }));
    rig.succeed("resolve 1 --post", vec![edit("a.md", "dog", "fox"), finish]);
    let written = rig.writes().concat();
    assert!(written.contains("Fixes") && !written.contains("#7") && !written.contains("@everyone"));
}

#[test]
fn a_pull_request_is_not_opened_in_the_reply_whose_edit_was_refused() {
    let rig = Rig::with_issue(&[("a.md", "A dog.\n")], "Wrong.");
    let calls = [edit("a.md", "A ", "The "), edit("a.md", "cat", "owl"), propose()];
    let together = calls.into_iter().flat_map(|reply| match reply {
        Reply::Calls(calls) => calls,
        _ => unreachable!(),
    });
    let script = vec![Reply::Calls(together.collect()), edit("a.md", "dog", "owl"), propose()];
    rig.succeed("resolve 1 --post", script);
    assert_eq!(rig.file(BRANCH, "a.md").unwrap(), "The owl.\n");
}

#[test]
fn a_title_cannot_skip_the_projects_checks() {
    let rig = Rig::with_issue(&[("a.md", "A dog.\n")], "Wrong.");
    let finish = Reply::call("open_pull_request", json!({ "title": "Fix a word [skip ci]" }));
    rig.succeed("resolve 1 --post", vec![edit("a.md", "dog", "fox"), finish]);
    let message = rig.github.state().git.run(&["log", "-1", BRANCH]).unwrap();
    assert!(message.contains("Fix a word (skip ci)"), "{message}");
}
