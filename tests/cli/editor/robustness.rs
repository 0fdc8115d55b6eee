use std::process::Stdio;

use serde_json::{Value, json};

use super::client::Editor;
use crate::support::Sandbox;

#[test]
fn malformed_messages_are_reported_and_survived() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", "We recieve it.");
    for body in ["{not json", "[1]", "", r#"{"id": 900, "method": "x"}"#] {
        editor.send(body);
    }
    editor.write(b"Content-Length: many\r\n\r\n{}");
    editor.notify("textDocument/didChange", json!({"textDocument": 3}));
    editor.change("unopened.md", json!([{"text": ""}]));
    assert_eq!(editor.marked("post.md"), ["typo: recieve"]);
    assert_eq!(editor.told().matches("malformed").count(), 6, "{}", editor.told());
    assert!(editor.told().contains("unopened.md"));
    assert!(editor.received.iter().any(|it| it["id"] == 900 && it["error"]["code"] == -32600));
    let id = editor.ask("workspace/executeCommand", json!({"command": "proofread.nothing"}));
    assert_eq!(editor.answer(id)["error"]["code"], -32602);
}

#[test]
fn an_edit_out_of_range_is_cut_to_fit() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", "We\r\n");
    let at = |line: u32, character: u32| {
        let position = json!({"line": line, "character": character});
        json!({"start": position, "end": position})
    };
    editor.change("post.md", json!([{"range": at(0, 99), "text": " recieve"}]));
    assert_eq!(editor.diagnostics("post.md")[0]["range"]["start"], at(0, 3)["start"]);
    assert_eq!(editor.told(), "");
    editor.change("post.md", json!([{"range": at(50, 0), "text": "an adress"}]));
    assert_eq!(editor.diagnostics("post.md")[1]["range"]["start"], at(1, 3)["start"]);
    assert!(editor.told().contains("post.md: the editor sent an edit that is out of range"));
}

#[test]
fn half_a_surrogate_pair_and_a_loose_uri_are_taken() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    let uri = format!("{}[id].md", editor.uri(""));
    let item = json!({"uri": uri, "languageId": "markdown", "version": 1, "text": "HALF recieve"});
    let open = json!({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": item}});
    editor.send(open.to_string().replace("HALF", r"\ud83d\ude00\ud83d"));
    assert_eq!(editor.diagnostics("[id].md")[0]["range"]["start"]["character"], 4);
}

#[test]
fn a_document_that_cannot_be_checked_does_not_look_clean() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    editor.open("deep.md", &format!("{} text", ">".repeat(5000)));
    editor.open("post.md", "We recieve it.");
    assert_eq!(editor.diagnostics("deep.md")[0]["severity"], 1);
    assert!(editor.told().contains("deep.md: quotations or lists are nested"));
    assert_eq!(editor.marked("post.md"), ["typo: recieve"]);
    editor.set_text("deep.md", "Flat.");
    assert!(editor.diagnostics("deep.md").is_empty());
}

#[test]
fn the_exit_status_says_whether_shutdown_came_first() {
    let sandbox = Sandbox::new(&[]);
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut editor = Editor::start(&sandbox);
        if shuts_down {
            editor.request("shutdown", Value::Null);
        }
        // Waiting would close the server's input, which ends it too.
        editor.notify("exit", Value::Null);
        let _input = editor.server.stdin.take();
        assert_eq!(editor.server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn the_server_ends_when_its_input_does() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    editor.write(b"Content-Length: 99999999999\r\n\r\n{");
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn the_server_ends_when_the_process_of_the_editor_does() {
    let sandbox = Sandbox::new(&[]);
    let mut process = sandbox.command("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut editor =
        Editor::start_with(&sandbox, json!({"capabilities": {}, "processId": process.id()}));
    let _input = editor.server.stdin.take();
    process.wait().unwrap();
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}

#[test]
fn an_optional_request_that_we_lack_is_answered() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    let id = editor.ask("$/unknown", json!({}));
    assert_eq!(editor.answer(id)["error"]["code"], -32601);
}
