//! Keeps the manual true. `UPDATE_DOCS=1 cargo test manual` rewrites its generated files.

use std::fs;
use std::path::{Path, PathBuf};

use proofread::config::Config;
use proofread::rule::BUILT_IN;
use proofread::text::Language;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::Value;

use crate::support::{BINARY, Output, Sandbox};

const GENERATED: &str = "<!-- Generated from here on: run `UPDATE_DOCS=1 cargo test manual`. -->\n";

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn assert_current(path: &str, wanted: &str) {
    let file = repository().join(path);
    let text = fs::read_to_string(&file).unwrap_or_default();
    let whole = text
        .split_once(GENERATED)
        .map_or(wanted.to_owned(), |(head, _)| format!("{head}{GENERATED}\n{wanted}"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(file, whole).unwrap();
    }
    assert!(text == whole, "{path} is stale: run `UPDATE_DOCS=1 cargo test manual`");
}

#[test]
fn the_rule_reference_is_current() {
    let row = |rule: &proofread::rule::BuiltInRule| {
        let (anchor, summary) = (rule.name.replace('/', ""), rule.page().summary);
        format!(
            "| [`{}`](#{anchor}) | {} | {} |\n",
            rule.name,
            rule.level.name(),
            summary.text(Language::English)
        )
    };
    let table: String = BUILT_IN.iter().map(row).collect();
    let pages: Vec<String> = BUILT_IN.iter().map(|rule| rule.explain(Language::English)).collect();
    assert_current(
        "docs/rules.md",
        &format!("| Rule | Default | Finds |\n| --- | --- | --- |\n{table}\n{}", pages.join("\n")),
    );
}

#[test]
fn the_notice_of_the_data_crate_is_current() {
    let notice = |name| fs::read_to_string(repository().join("licenses").join(name)).unwrap();
    let notices = ["japanese-text.md", "ipadic.txt", "sudachidict.txt"].map(notice);
    assert_current("tables/japanese/NOTICE", &notices.join("\n"));
}

#[test]
fn the_schema_and_the_settings_reference_are_current() {
    let settings = schemars::generate::SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<Config>().to_value();
    assert_current("proofread.schema.json", &format!("{schema:#}\n"));
    assert_current(
        "docs/settings.md",
        &format!("| Key | Value | Meaning |\n| --- | --- | --- |\n{}", rows("", &schema)),
    );
}

fn rows(prefix: &str, table: &Value) -> String {
    let row = |(key, schema): (&String, &Value)| {
        let name = format!("{prefix}{key}");
        let inner = [&schema["items"], &schema["additionalProperties"], schema]
            .into_iter()
            .find(|inner| inner["properties"].is_object());
        let meaning =
            schema["description"].as_str().unwrap_or_else(|| panic!("`{name}` has no description"));
        let below = inner.map(|inner| rows(&format!("{name}."), inner)).unwrap_or_default();
        format!(
            "| `{name}` | {} | {} |\n{below}",
            kind(schema),
            meaning.replace('\n', " ").replace('|', "\\|")
        )
    };
    table["properties"].as_object().into_iter().flatten().map(row).collect()
}

fn kind(schema: &Value) -> String {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let words = list("enum")
        .chain([&schema["const"]])
        .filter_map(Value::as_str)
        .map(|word| format!("`{word}`"));
    let choices: Vec<String> = words
        .chain(list("oneOf").chain(list("anyOf")).map(kind))
        .filter(|kind| !kind.is_empty())
        .collect();
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        _ if !choices.is_empty() => choices.join(", "),
        Some("array") if schema["items"]["type"] == "object" => "tables".to_owned(),
        Some("array") => "list".to_owned(),
        Some("object") => "table".to_owned(),
        Some("null") | None => String::new(),
        Some(other) => other.to_owned(),
    }
}

/// Each code block of the manual: its page, its info string and its text.
fn code_blocks() -> Vec<(PathBuf, String, String)> {
    let mut pages: Vec<PathBuf> = fs::read_dir(repository().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    pages.extend(
        ["README.md", "README.ja.md", "CONTRIBUTING.md"].map(|name| repository().join(name)),
    );
    let mut blocks = Vec::new();
    for page in pages.iter().filter(|page| page.is_file()) {
        let text = fs::read_to_string(page).unwrap();
        let events: Vec<Event> = pulldown_cmark::TextMergeStream::new(Parser::new(&text)).collect();
        for pair in events.windows(2) {
            if let [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(code)] =
                pair
            {
                blocks.push((page.clone(), info.to_string(), code.to_string()));
            }
        }
    }
    blocks
}

/// Commands run in a small repository. Those that need a model or GitHub get as far as saying so.
#[test]
fn the_commands_in_the_manual_run() {
    let post = fs::read_to_string(repository().join("examples/post.md")).unwrap();
    let files = ["examples/post.md", "post.md", "posts/post.md", "docs/post.md"]
        .map(|path| (path, post.as_str()));
    let mut count = 0;
    for (page, _, code) in code_blocks().iter().filter(|(_, info, _)| info == "sh") {
        let sandbox = Sandbox::repository(&files);
        if code.contains("eval/") {
            sandbox
                .command("cp")
                .arg("-R")
                .arg(repository().join("eval"))
                .arg(".")
                .status()
                .unwrap();
        }
        let lines = code.lines().map(|line| line.replace("cargo run --release --", "proofread"));
        for line in lines.filter(|line| line.starts_with("proofread ")) {
            let own_part = line.split(" | ").next().unwrap();
            let script = format!("\"$0\"{}", &own_part["proofread".len()..]);
            let output = Output::of(sandbox.command("sh").args(["-c", &script, BINARY]));
            let needs_service = ["PROOFREAD_MODEL", "API_KEY", "GITHUB_"]
                .iter()
                .any(|name| output.stderr.contains(name));
            let is_understood =
                output.status < 2 || (needs_service && !output.stderr.contains("Usage:"));
            assert!(is_understood, "{}: `{line}`: {}", page.display(), output.stderr);
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn the_manual_passes_its_own_check_and_the_sample_does_not() {
    let check = |paths: &[&str]| {
        let mut command = Sandbox::new(&[]).command(BINARY);
        Output::of(
            command.current_dir(repository()).args(["check", "--format", "short"]).args(paths),
        )
    };
    let manual =
        check(&["README.md", "README.ja.md", "CONTRIBUTING.md", "CHANGELOG.md", "docs", "editors"]);
    assert_eq!(manual.status, 0, "{}", manual.all());
    assert_eq!(check(&["examples/post.md"]).status, 1);
}
