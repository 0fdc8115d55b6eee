use serde_json::json;

use super::client::Editor;
use crate::support::Sandbox;

const BANS_FALCON: &str = "[[banned]]\nterm = 'Blue Falcon'\n";
const TEXT: &str = "Blue Falcon orders teh tarik.";

#[test]
fn broken_settings_are_shown_on_their_line_and_the_last_good_ones_stay() {
    let sandbox = Sandbox::new(&[("proofread.toml", &format!("words = ['teh']\n{BANS_FALCON}"))]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", TEXT);
    assert_eq!(editor.marked("post.md"), ["banned: Blue Falcon"]);

    sandbox.write("proofread.toml", "\n\nwrods = []\n");
    editor.open("docs/new.md", TEXT);
    let problems = editor.diagnostics("proofread.toml");
    assert_eq!(problems[0]["range"]["start"]["line"], 2);
    assert_eq!(editor.told().matches("proofread.toml:3: unknown key `wrods`").count(), 1);
    assert_eq!(editor.marked("post.md"), ["banned: Blue Falcon"]);
    assert_eq!(editor.marked("docs/new.md"), ["banned: Blue Falcon"]);

    sandbox.write("proofread.toml", "");
    assert!(editor.diagnostics("proofread.toml").is_empty());
    assert_eq!(editor.marked("post.md"), ["typo: teh"]);
}

#[test]
fn an_idle_server_notices_a_changed_import_or_private_list() {
    let sandbox = Sandbox::new(&[
        ("proofread.toml", "import = ['words.txt']"),
        ("words.txt", ""),
        ("private", ""),
    ]);
    let list = sandbox.root().join("private");
    let sandbox = sandbox.env("PROOFREAD_BANNED_FILE", list.to_str().unwrap());
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", TEXT);
    assert_eq!(editor.marked("post.md"), ["typo: teh"]);
    sandbox.write("words.txt", "teh\n");
    editor.wait_for(|message| message["params"]["diagnostics"] == json!([]));
    sandbox.write("private", "Blue Falcon\n");
    editor.wait_for(|message| message["params"]["diagnostics"][0]["code"] == "banned");
}

#[test]
fn each_document_gets_the_settings_of_its_own_place() {
    let sandbox =
        Sandbox::new(&[("proofread.toml", &format!("exclude = ['vendor']\n{BANS_FALCON}"))]);
    let (second, nowhere) =
        (Sandbox::repository(&[("proofread.toml", "words = ['teh']")]), Sandbox::new(&[]));
    let mut editor = Editor::start(&sandbox);
    let folder = json!({"uri": editor.uri(second.root().to_str().unwrap()), "name": "second"});
    editor.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({"event": {"added": [folder], "removed": []}}),
    );
    let both: &[&str] = &["banned: Blue Falcon", "typo: teh"];
    for (name, expected) in [
        ("記事 [1].md", both),
        ("untitled:Untitled-1", both),
        ("vendor/post.md", &[]),
        (second.root().join("post.md").to_str().unwrap(), &[]),
        (nowhere.root().join("post.md").to_str().unwrap(), &["typo: teh"]),
    ] {
        editor.open(name, TEXT);
        assert_eq!(editor.marked(name), expected, "{name}");
    }
}

#[test]
fn missing_private_terms_are_said() {
    let sandbox = Sandbox::new(&[("proofread.toml", "require_private_terms = true")]);
    let mut editor = Editor::start(&sandbox);
    editor.open("post.md", TEXT);
    assert_eq!(editor.marked("post.md"), ["typo: teh"]);
    assert!(editor.told().contains("PROOFREAD_BANNED"));
}
