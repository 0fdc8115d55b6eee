use serde_json::json;

use super::client::Editor;
use crate::support::Sandbox;

#[test]
fn a_suggestion_replaces_only_its_own_text() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", "\u{FEFF}😀 We **recieve** it.\r\n");
    editor.act("post.md", "recieve", "Replace with `receive`");
    assert_eq!(editor.text("post.md"), "\u{FEFF}😀 We **receive** it.\r\n");
}

#[test]
fn fix_all_writes_what_the_command_line_writes_and_repeats_no_private_term() {
    let text = "# An adress\r\n\r\n😀 We recieve Nightjar in the\r\nthe mail, seperate.\r\n";
    let sandbox = Sandbox::new(&[("post.md", text)]).env("PROOFREAD_BANNED", "Nightjar");
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", text);
    let on_save = editor.actions("post.md", "#", Some("source.fixAll"));
    assert_eq!(
        on_save.iter().map(|it| &it["kind"]).collect::<Vec<_>>(),
        ["source.fixAll.proofread"]
    );
    assert!(editor.actions("post.md", "recieve", Some("source.fix")).is_empty());
    editor.act("post.md", "Nightjar", "Fix all");
    sandbox.run("check --fix");
    assert_eq!(editor.text("post.md"), sandbox.read("post.md"));
    assert!(editor.text("post.md").contains("separate"));
    assert!(!json!(editor.received).to_string().contains("Nightjar"));
}

#[test]
fn edits_carry_the_version_where_the_client_takes_one() {
    let sandbox = Sandbox::new(&[]);
    let workspace = json!({"workspaceEdit": {"documentChanges": true}});
    let mut editor =
        Editor::start_with(&sandbox, json!({"capabilities": {"workspace": workspace}}));
    editor.open("post.md", "We recieve it.");
    let actions = editor.actions("post.md", "recieve", Some("quickfix"));
    assert_eq!(actions[0]["edit"]["documentChanges"][0]["textDocument"]["version"], 0);
}

#[test]
fn accepting_a_word_keeps_every_other_byte_of_the_settings() {
    let cases = [
        ("# Ours\nwords = [] # none\n", "# Ours\nwords = [\"teh\"] # none\n"),
        ("words = ['a',]", "words = ['a', \"teh\",]"),
        ("words = [\r\n  'a' # why\r\n]\r\n", "words = [\r\n  'a', # why\r\n  \"teh\",\r\n]\r\n"),
        (
            "\u{FEFF}# Top\n\n# Levels\n[rules]\n",
            "\u{FEFF}# Top\n\nwords = [\"teh\"]\n# Levels\n[rules]\n",
        ),
    ];
    for (before, after) in cases {
        let sandbox = Sandbox::new(&[("docs/proofread.toml", before)]);
        let mut editor = Editor::start(&sandbox);
        editor.open("docs/post.md", "Order teh tarik.");
        editor.act("docs/post.md", "teh", "Accept");
        assert_eq!(sandbox.read("docs/proofread.toml"), after);
        assert!(editor.marked("docs/post.md").is_empty());
    }
}

#[test]
fn accepting_a_word_creates_the_settings_or_edits_their_open_buffer() {
    let sandbox = Sandbox::repository(&[("docs/post.md", "")]);
    let mut editor = Editor::start(&sandbox);
    editor.open("docs/post.md", "Order teh tarik at this adress.");
    editor.act("docs/post.md", "teh", "Accept");
    editor.open("proofread.toml", "# Unsaved\nwords = [\"teh\"]\n");
    editor.act("docs/post.md", "adress", "Accept");
    assert_eq!(editor.text("proofread.toml"), "# Unsaved\nwords = [\"teh\", \"adress\"]\n");
    assert_eq!(sandbox.read("proofread.toml"), "words = [\"teh\"]\n");
    assert!(editor.marked("docs/post.md").is_empty());
}

#[test]
fn accepting_is_offered_where_it_would_silence_the_finding() {
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", "設定は画面から見れます。\n\n2027-02-30 is the day.\n");
    assert_eq!(editor.marked("post.md").len(), 2);
    assert!(!json!(editor.actions("post.md", "02-30", None)).to_string().contains("Accept"));
    editor.act("post.md", "見れ", "Accept");
    assert_eq!(editor.marked("post.md").len(), 1);
}

#[test]
fn disabling_silences_one_line_and_keeps_the_page_as_it_renders() {
    let cases = [
        "We recieve it.\r\n",
        "# We recieve it\n",
        "First line\nwe recieve it.\n",
        "First line\\\nwe recieve it.\n",
        "First line  \nwe recieve it.\n",
        "> We recieve it.\n",
        "> First\n> we recieve it.\n",
        "- We recieve it.\n- Two\n",
        "1. One\n2. We recieve it.\n3. Three\n",
        "1. One\n\n2. We recieve it.\n\n3. Three\n",
        "- One\n\n  We recieve it.\n- Two\n",
        "- One\n  - We recieve it.\n",
        "| A | B |\n| - | - |\n| x | We recieve it |\n| y | z |\n",
        "```js\n// We recieve it.\n```\n",
    ];
    let sandbox = Sandbox::new(&[]);
    let mut editor = Editor::start(&sandbox);
    for case in cases {
        let text = format!("{case}\nAn adress.\n");
        editor.open("post.md", &text);
        editor.act("post.md", "recieve", "Disable");
        assert_eq!(editor.marked("post.md"), ["typo: adress"], "{}", editor.text("post.md"));
        assert_eq!(rendered(editor.text("post.md")), rendered(&text), "{}", editor.text("post.md"));
    }
    editor.open("post.mdx", "We recieve it.\r\n");
    editor.act("post.mdx", "recieve", "Disable");
    let expected = "{/* proofread-disable-next-line typo */}\r\nWe recieve it.\r\n";
    assert_eq!(editor.text("post.mdx"), expected);
}

/// The parser's events, without HTML and spacing.
fn rendered(text: &str) -> Vec<String> {
    let events = pulldown_cmark::Parser::new_ext(text, pulldown_cmark::Options::ENABLE_TABLES);
    let described = events.map(|event| format!("{event:?}").replace(' ', ""));
    described.filter(|event| !event.contains("Html") && !event.contains(r#"("")"#)).collect()
}

#[test]
fn no_comment_is_offered_where_it_would_not_work() {
    let sandbox = Sandbox::new(&[]).env("PROOFREAD_BANNED", "Nightjar");
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", "---\ntitle: We recieve it\n---\n\nNightjar\n");
    assert_eq!(editor.marked("post.md").len(), 2);
    assert!(editor.actions("post.md", "Nightjar", Some("quickfix")).is_empty());
    assert!(!json!(editor.actions("post.md", "recieve", None)).to_string().contains("Disable"));
}
