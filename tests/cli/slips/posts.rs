//! Whole posts with seeded problems, each marked `⟦rule|text⟧`. All are found, and nothing else.

use crate::support::Sandbox;

const SETTINGS: &str = r#"
internal_domains = ["corp.example.com"]

[[banned]]
term = "Blue Falcon"
aliases = ["青い隼"]

[[term]]
use = "allowlist"
instead_of = ["whitelist"]
"#;

/// A rule and the line and column at which its text starts and ends.
type Seed = (String, (u64, u64), (u64, u64));

fn unmark(marked: &str) -> (String, Vec<Seed>) {
    let end_of = |text: &str| {
        let last = text.rsplit('\n').next().unwrap();
        (text.split('\n').count() as u64, last.chars().count() as u64 + 1)
    };
    let mut parts = marked.split('⟦');
    let (mut text, mut seeds) = (parts.next().unwrap().to_owned(), Vec::new());
    for part in parts {
        let (rule, rest) = part.split_once('|').unwrap();
        let (problem, rest) = rest.split_once('⟧').unwrap();
        let start = end_of(&text);
        text += &problem.replace("<ZWSP>", "\u{200B}");
        seeds.push((rule.to_owned(), start, end_of(&text)));
        text += rest;
    }
    (text, seeds)
}

fn check(marked: &str) {
    let (text, seeds) = unmark(marked);
    let files = [
        ("post.md", &*text),
        ("proofread.toml", SETTINGS),
        ("setup.md", "# Install\n"),
        ("images/graph.png", ""),
    ];
    let mut findings = Sandbox::new(&files).findings("check post.md");
    let mut missed = Vec::new();
    for (rule, start, end) in &seeds {
        let place = |finding: &serde_json::Value, line: &str, column: &str| {
            (finding[line].as_u64().unwrap(), finding[column].as_u64().unwrap())
        };
        let index = findings.iter().position(|finding| {
            finding["rule"] == **rule
                && place(finding, "line", "column") < *end
                && *start < place(finding, "end_line", "end_column")
        });
        match index {
            Some(index) => _ = findings.remove(index),
            None => missed.push((rule, start)),
        }
    }
    assert!(missed.is_empty() && findings.is_empty(), "missed {missed:?}\nunwanted {findings:?}");
}

#[test]
fn english_post() {
    check(include_str!("english.seeded"));
}

#[test]
fn japanese_post() {
    check(include_str!("japanese.seeded"));
}
