use std::sync::{Mutex, mpsc};

use serde_json::{Value, json};

use super::client::{Editor, PATIENCE};
use crate::model::fake::{FakeModel, Reply};
use crate::support::Sandbox;

const TEXT: &str = "We has a dog at home.\n\nThey want go out every day.\n";

pub fn with_model(sandbox: Sandbox, fake: &FakeModel) -> Sandbox {
    fake.env().into_iter().fold(sandbox, |sandbox, (name, value)| sandbox.env(name, &value))
}

fn grammar_model() -> FakeModel {
    FakeModel::reviewing(vec![
        ("typo", json!({"original": "We has", "suggestion": "We have"})),
        ("typo", json!({"original": "want go", "suggestion": "want to go"})),
    ])
}

fn editor_with_progress(sandbox: &Sandbox) -> Editor {
    let window = json!({"workDoneProgress": true});
    let mut editor = Editor::start_with(sandbox, json!({"capabilities": {"window": window}}));
    editor.open("post.md", TEXT);
    editor
}

fn ask_for_review(editor: &mut Editor) -> u64 {
    editor.ask("workspace/executeCommand", json!({"command": "proofread.reviewDocument"}))
}

fn progress_kinds(editor: &Editor) -> Vec<&Value> {
    let kinds = editor.notified("$/progress").into_iter().map(|it| &it["value"]["kind"]);
    kinds.filter(|kind| *kind != "report").collect()
}

#[test]
fn findings_follow_edits_and_vanish_with_their_text() {
    let fake = grammar_model();
    let sandbox = with_model(Sandbox::new(&[]), &fake);
    let mut editor = editor_with_progress(&sandbox);
    let id = ask_for_review(&mut editor);
    editor.splice("post.md", 0..0, "We like 😀. ");
    editor.answer(id);
    let (found, requests) = (editor.marked("post.md"), fake.requests().len());
    assert_eq!((found.len(), found[0].as_str()), (2, "llm/typo: has"));
    assert_eq!(progress_kinds(&editor), ["begin", "end"]);

    editor.set_text("post.md", &format!("# Pets\n\n{}\nThe end.\n", TEXT.replace("dog", "cat")));
    assert_eq!(editor.marked("post.md"), found);
    editor.act("post.md", "want go", "Replace");
    assert!(editor.text("post.md").contains("want to go"));
    assert_eq!(editor.marked("post.md"), found[..1]);
    editor.set_text("post.md", &editor.text("post.md").replace("has", "hash"));
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": editor.uri("post.md")}}));
    assert!(editor.marked("post.md").is_empty());
    assert_eq!(fake.requests().len(), requests);
}

#[test]
fn a_selection_is_reviewed_alone_and_keeps_findings_elsewhere() {
    let fake = grammar_model();
    let sandbox = with_model(Sandbox::new(&[]), &fake);
    let mut editor = editor_with_progress(&sandbox);
    editor.act("post.md", "We has a dog", "Review the selection");
    assert_eq!(editor.marked("post.md"), ["llm/typo: has"]);
    for _ in 0..2 {
        editor.act("post.md", "They want go out", "Review the selection");
        assert_eq!(editor.marked("post.md").len(), 2);
    }
}

#[test]
fn saving_asks_the_model_if_the_user_has_said_so() {
    let fake = grammar_model();
    let files = [("../.config/proofread/config.toml", "[llm]\non_save = true\n")];
    let sandbox = with_model(Sandbox::new(&files), &fake);
    let mut editor = editor_with_progress(&sandbox);
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": editor.uri("post.md")}}));
    editor.wait_for(|message| message["params"]["diagnostics"][0]["code"] == "llm/typo");
}

#[test]
fn a_slow_review_blocks_nothing_and_can_be_cancelled_either_way() {
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let fake = FakeModel::start(move |_| {
        _ = released.lock().unwrap().recv_timeout(PATIENCE);
        Reply::error(400, "too late")
    });
    let sandbox = with_model(Sandbox::new(&[]), &fake);
    for by_token in [true, false] {
        let mut editor = editor_with_progress(&sandbox);
        let id = ask_for_review(&mut editor);
        let begin = editor.wait_for(|message| message["params"]["value"]["kind"] == "begin");
        editor.splice("post.md", 0..0, "An adress. ");
        assert_eq!(editor.marked("post.md")[0], "typo: adress");
        match by_token {
            true => editor.notify(
                "window/workDoneProgress/cancel",
                json!({"token": begin["params"]["token"]}),
            ),
            false => editor.notify("$/cancelRequest", json!({"id": id})),
        }
        editor.answer(id);
        assert_eq!(progress_kinds(&editor), ["begin", "end"]);
        assert_eq!(editor.told(), "");
    }
    drop(release);
}

#[test]
fn a_review_that_fails_or_must_not_run_is_explained() {
    let fake = FakeModel::start(|_| Reply::error(401, "bad key"));
    let cases = [
        ("wrods = []", "wrods"),
        ("require_private_terms = true", "PROOFREAD_BANNED"),
        ("", "not reviewed"),
    ];
    for (settings, cause) in cases {
        assert!(fake.requests().is_empty());
        let sandbox = with_model(Sandbox::new(&[("proofread.toml", settings)]), &fake);
        let mut editor = editor_with_progress(&sandbox);
        editor.diagnostics("post.md");
        editor.received.clear();
        let id = ask_for_review(&mut editor);
        editor.answer(id);
        assert!(editor.told().contains(cause), "{}", editor.told());
        editor.splice("post.md", 0..0, "An adress. ");
        assert_eq!(editor.marked("post.md")[0], "typo: adress");
    }
}
