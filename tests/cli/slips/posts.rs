//! Whole posts with seeded problems, each marked `⟦rule|text⟧`.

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
        text += &problem.replace("<ZWSP>", "\u{200B}").replace("<JOIN>", "");
        seeds.push((rule.to_owned(), start, end_of(&text)));
        text += rest;
    }
    (text, seeds)
}

/// The seeds that are missed, and the findings that are on no seed.
fn score(marked: &str, settings: &str) -> (Vec<Seed>, Vec<serde_json::Value>) {
    let (text, seeds) = unmark(marked);
    let files = [
        ("post.md", &*text),
        ("proofread.toml", settings),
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
            None => missed.push((rule.clone(), *start, *end)),
        }
    }
    (missed, findings)
}

fn check(marked: &str) {
    let (missed, findings) = score(marked, SETTINGS);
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

/// These were written from the list of rules alone, and hold slips that no offline rule finds yet.
#[test]
fn four_in_five_problems_of_the_blind_posts_are_found() {
    let posts = [include_str!("blind-english.seeded"), include_str!("blind-japanese.seeded")];
    let [(mut missed, mut unwanted), (more_missed, more_unwanted)] =
        posts.map(|post| score(post, include_str!("blind.toml")));
    missed.extend(more_missed);
    unwanted.extend(more_unwanted);
    assert!(missed.iter().all(|(rule, ..)| rule == "likely-typo"), "{missed:?}");
    assert!(missed.len() * 5 <= posts.concat().matches('⟦').count(), "{missed:?}");
    assert!(unwanted.len() <= 3, "{unwanted:?}");
}
