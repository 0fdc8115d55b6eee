use serde_json::{Value, json};

use super::client::Editor;
use crate::support::Sandbox;

fn with_encoding(sandbox: &Sandbox, encoding: &str) -> Editor {
    let general = json!({"positionEncodings": ["ebcdic", encoding]});
    Editor::start_with(sandbox, json!({"capabilities": {"general": general}}))
}

#[test]
fn columns_are_counted_as_the_client_asks() {
    let sandbox = Sandbox::new(&[]);
    for (encoding, column) in [("utf-8", 12), ("utf-16", 8), ("utf-32", 6), ("unknown", 8)] {
        let mut editor = with_encoding(&sandbox, encoding);
        editor.open("post.md", "One\u{2028}line.\r\r😀𠮷 We recieve it.\n");
        let found = editor.diagnostics("post.md").pop().unwrap();
        assert_eq!(found["range"]["start"], json!({"line": 2, "character": column}));
        assert_eq!((&found["code"], &found["severity"]), (&json!("typo"), &json!(2)));
    }
}

#[test]
fn after_any_edits_the_diagnostics_are_those_of_check() {
    const PIECES: &[&str] = &[
        "recieve ",
        " teh ",
        "the the ",
        "Blue Falcon",
        "Nightjar",
        "😀",
        "𠮷",
        "日本語です。",
        "é",
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        "\u{2028}",
        "`",
        "```\n",
        "# ",
        "- ",
        "> ",
        "**",
        "[a](b.md)",
        "[a](gone.md)",
        "Github ",
        "<!-- proofread-disable-next-line typo -->\n",
        " ",
        "---\n",
        "",
    ];
    let sandbox =
        Sandbox::new(&[("proofread.toml", "[[banned]]\nterm = 'Blue Falcon'"), ("b.md", "")])
            .env("PROOFREAD_BANNED", "Nightjar");
    let (mut random, mut states) = (fastrand::Rng::with_seed(4), Vec::new());
    for (encoding, start) in [("utf-8", ""), ("utf-16", ""), ("utf-32", ""), ("utf-16", "\u{FEFF}")]
    {
        let mut editor = with_encoding(&sandbox, encoding);
        editor.open("post.md", start);
        for _ in 0..40 {
            for _ in 0..random.usize(1..5) {
                let (text, piece) =
                    (editor.text("post.md").to_owned(), random.choice(PIECES).unwrap());
                let places = places(&text);
                let from = random.usize(..places.len());
                let to = (from + random.usize(..4)).min(places.len() - 1);
                let (from, to) = (places[from], places[to]);
                match random.u8(..8) {
                    0 => editor.set_text("post.md", &[&text[..from], piece, &text[to..]].concat()),
                    _ => editor.splice("post.md", from..to, piece),
                }
            }
            let (name, text) = (format!("{}.md", states.len()), editor.text("post.md").to_owned());
            sandbox.write(&name, &text);
            states.push((name, text, encoding, editor.diagnostics("post.md")));
        }
    }
    let findings = sandbox.findings("check");
    assert!(findings.len() > 200, "the edits should make findings");
    let mut editor = Editor::start(&sandbox);
    for (name, text, encoding, diagnostics) in states {
        editor.encoding = encoding.to_owned();
        let of_file = findings.iter().filter(|finding| finding["path"] == name);
        let expected: Vec<Value> = of_file.map(|it| as_diagnostic(&editor, &text, it)).collect();
        // A hint at a missing link's target depends on which files had been written by then.
        let without_hints = |mut all: Vec<Value>| {
            all.iter_mut()
                .filter(|it| it["code"] == "broken-link")
                .for_each(|it| _ = it["message"].take());
            all
        };
        assert_eq!(without_hints(diagnostics), without_hints(expected), "{encoding} {text:?}");
    }
}

/// The offsets at which a cursor can stand.
fn places(text: &str) -> Vec<usize> {
    let is_inside_crlf = |at: usize| text[..at].ends_with('\r') && text[at..].starts_with('\n');
    (0..=text.len()).filter(|&at| text.is_char_boundary(at) && !is_inside_crlf(at)).collect()
}

fn as_diagnostic(editor: &Editor, text: &str, finding: &Value) -> Value {
    let bom = text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len();
    let is_line_start = |&at: &usize| at == bom || text[..at].ends_with(['\r', '\n']);
    let starts: Vec<usize> = places(text).into_iter().filter(is_line_start).collect();
    let offset = |line: &str, column: &str| {
        let [line, column] = [line, column].map(|key| finding[key].as_u64().unwrap() as usize - 1);
        starts[line] + text[starts[line]..].chars().take(column).map(char::len_utf8).sum::<usize>()
    };
    let severity = ["error", "warning", "info"].iter().position(|it| finding["severity"] == *it);
    json!({
        "range": editor.range(text, offset("line", "column")..offset("end_line", "end_column")),
        "severity": severity.unwrap() + 1,
        "code": finding["rule"],
        "source": "proofread",
        "message": finding["message"],
    })
}

#[test]
fn a_burst_of_edits_is_not_checked_one_by_one() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", &"A line of plain words that is fine.\n\n".repeat(3000));
    (0..200).for_each(|_| editor.splice("post.md", 0..0, "# A\n"));
    editor.splice("post.md", 0..0, "We recieve it.\n\n");
    assert_eq!(editor.diagnostics("post.md")[0]["code"], "typo");
    let published = editor.notified("textDocument/publishDiagnostics");
    assert!(published.len() < 100 && published.is_sorted_by_key(|it| it["version"].as_u64()));
}

#[test]
fn closing_clears_the_diagnostics() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", "We recieve it.");
    assert_eq!(editor.marked("post.md"), ["typo: recieve"]);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("post.md")}}));
    assert!(editor.diagnostics("post.md").is_empty());
}

#[test]
fn hover_has_the_format_that_the_editor_prefers() {
    let sandbox = Sandbox::new(&[]);
    for formats in [json!(["markdown", "plaintext"]), json!(["plaintext"])] {
        let abilities = json!({"textDocument": {"hover": {"contentFormat": formats}}});
        let mut editor = Editor::start_with(&sandbox, json!({"capabilities": abilities}));
        editor.open("post.md", "recieve");
        let (uri, position) = (editor.uri("post.md"), json!({"line": 0, "character": 1}));
        let params = json!({"textDocument": {"uri": uri}, "position": position});
        assert_eq!(editor.request("textDocument/hover", params)["contents"]["kind"], formats[0]);
    }
}

#[test]
#[cfg(unix)]
fn a_file_on_another_host_is_not_the_local_file_of_that_path() {
    let sandbox = Sandbox::new(&[("docs/proofread.toml", "words = ['teh']")]);
    let mut editor = Editor::start(&sandbox);
    for (host, findings) in [("localhost", 0), ("server", 1)] {
        let uri = editor.uri("docs/post.md").replace("file://", &format!("file://{host}"));
        editor.open(&uri, "Order teh tarik.");
        assert_eq!(editor.diagnostics(&uri).len(), findings, "{uri}");
    }
}

#[test]
fn hover_explains_the_rule_in_the_language_of_the_editor() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start_with(&sandbox, json!({"capabilities": {}, "locale": "ja"}));
    editor.open("post.md", "We recieve it.");
    let mut hover = |character: u32| {
        let (uri, position) = (editor.uri("post.md"), json!({"line": 0, "character": character}));
        editor.request(
            "textDocument/hover",
            json!({"textDocument": {"uri": uri}, "position": position}),
        )
    };
    assert!(hover(5)["contents"]["value"].as_str().unwrap().contains("既知の綴り間違い"));
    assert!(hover(0).is_null());
}

#[test]
fn links_are_checked_against_open_buffers() {
    let sandbox = Sandbox::repository(&[("other.md", "# Old\n")]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", "See [this](other.md#fresh).\n");
    assert_eq!(editor.diagnostics("post.md")[0]["code"], "broken-link");
    editor.open("other.md", "# Fresh\n");
    assert!(editor.diagnostics("post.md").is_empty());
    editor
        .notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("other.md")}}));
    assert_eq!(editor.diagnostics("post.md").len(), 1);
    sandbox.write("other.md", "# Fresh\n");
    editor.wait_for(|message| message["params"]["diagnostics"] == json!([]));
}
