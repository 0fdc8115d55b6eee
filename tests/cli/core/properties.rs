//! What must hold for any document. Each run draws the same ones, from a fixed seed.

use std::collections::BTreeSet;

use fastrand::Rng;
use proofread::document::structure;
use serde_json::Value;

use crate::support::Sandbox;

const DOCUMENTS: u64 = 150;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "teh", "recieve", "github", "Java Script", "the the", "to", "to", "a", "word", "日本語", "をを", "見れる", "🎉", "e\u{301}",
    " ", " ", " ", " ", " ", " ", " ", " ", ". ", "。", "\n", "\n", "\n\n", "\n\n", "  \n", "\t", "\n    ",
    "\n# ", "\n- ", "\n> ", "\n1. ", "\n```\n", "\n---\n", "\n| a | b |\n|-|-|\n| ", " | ", "\n:::note ", "\n!!! note\n    ",
    "*", "**", "_", "`", "[", "](x)", "][r]", "\n[r]: x\n", "![", "[^1]", "[[", "]]", "<b>", "</b>", "<Note>", "</Note>",
    "<!--", "-->", "{{", "}}", "{", "}", "$", "\\", "&amp;", "&#116;", "https://example.com/", "<img alt=\"", "\">",
];

fn document(rng: &mut Rng) -> String {
    (0..rng.usize(1..60)).map(|_| *rng.choice(PIECES).unwrap()).collect()
}

fn name(seed: u64) -> String {
    format!("{seed}.{}", if seed.is_multiple_of(3) { "mdx" } else { "md" })
}

fn write_all(sandbox: &Sandbox, text: impl Fn(&mut Rng) -> String) {
    (0..DOCUMENTS).for_each(|seed| sandbox.write(&name(seed), text(&mut Rng::with_seed(seed))));
}

fn findings(sandbox: &Sandbox, command: &str) -> Vec<Value> {
    let output = sandbox.run(&format!("{command} --format json"));
    assert_eq!(output.status, 1, "{}", output.stderr);
    output.findings()
}

fn number(finding: &Value, key: &str) -> usize {
    finding[key].as_u64().unwrap() as usize
}

#[test]
fn a_range_holds_exactly_its_original() {
    let sandbox = Sandbox::new(&[]);
    write_all(&sandbox, document);
    for finding in findings(&sandbox, "check") {
        let text = sandbox.read(finding["path"].as_str().unwrap());
        let offset = |line, column| {
            let before = text.split_inclusive('\n').take(number(&finding, line) - 1);
            before.map(|line| line.chars().count()).sum::<usize>() + number(&finding, column) - 1
        };
        let held: String = text
            .chars()
            .take(offset("end_line", "end_column"))
            .skip(offset("line", "column"))
            .collect();
        assert_eq!(finding["original"], held, "{finding} in {text:?}");
    }
}

#[test]
fn fixes_settle_and_keep_the_structure() {
    let sandbox = Sandbox::new(&[]);
    write_all(&sandbox, document);
    let fixed =
        || sandbox.run("check --fix --format json").json()["summary"]["fixed"].as_u64().unwrap();
    assert!(fixed() > 50);
    assert_eq!(fixed(), 0);
    for seed in 0..DOCUMENTS {
        let before = document(&mut Rng::with_seed(seed));
        assert_eq!(structure(&sandbox.read(&name(seed))), structure(&before), "{before:?}");
    }
}

#[test]
fn line_endings_and_a_bom_change_no_finding() {
    let saved_as = |bom: &str, ending: &str| {
        let sandbox = Sandbox::new(&[]);
        write_all(&sandbox, |rng| bom.to_owned() + &document(rng).replace('\n', ending));
        let place = |found: &Value| {
            ["path", "rule", "line", "column", "end_line", "end_column", "safe"]
                .map(|key| found[key].to_string())
        };
        findings(&sandbox, "check").iter().map(place).collect::<BTreeSet<_>>()
    };
    let clean = saved_as("", "\n");
    for (bom, ending) in [("\u{FEFF}", "\r\n"), ("", "\r")] {
        let different: Vec<_> =
            clean.symmetric_difference(&saved_as(bom, ending)).cloned().collect();
        assert!(different.is_empty(), "with {ending:?}: {different:?}");
    }
}

#[test]
fn a_banned_term_survives_no_disguise() {
    let disguise = |rng: &mut Rng, c: char| match (c, rng.u8(..14)) {
        (' ', _) => {
            rng.choice(["", " ", "_", "-", "\n", "\n> ", "&nbsp;", "%20", "　"]).unwrap().to_owned()
        }
        (_, 0) => c.to_uppercase().to_string(),
        (_, 1) => char::from_u32(c as u32 + 0xFEE0).unwrap().to_string(),
        (_, 2) => format!("&#{};", c as u32),
        (_, 3) => format!("%{:02X}", c as u32),
        (_, 4) => format!("{c}\u{200B}"),
        (_, 5) => format!("{c}\u{301}"),
        (_, 6) => format!("**{c}**"),
        (_, 7) => format!("<i>{c}</i>"),
        _ => c.to_string(),
    };
    let sandbox = Sandbox::new(&[]).env("PROOFREAD_BANNED", "Blue Falcon");
    write_all(&sandbox, |rng| {
        let term: String = "blue falcon".chars().map(|c| disguise(rng, c)).collect();
        format!("{} {term} {}", document(rng), document(rng))
    });
    let findings = findings(&sandbox, "check");
    for name in (0..DOCUMENTS).map(name) {
        let leaks: Vec<_> = findings
            .iter()
            .filter(|found| found["path"] == name && found["rule"] == "banned")
            .collect();
        assert_eq!(leaks.len(), 1, "{:?}", sandbox.read(&name));
        assert!(leaks[0]["original"].as_str().unwrap().chars().all(|c| c == '*' || c == '\n'));
    }
}

#[test]
fn diff_reports_all_that_check_finds_on_the_changed_lines() {
    // A number makes each line unique, so that there is only one way to compare the versions.
    let lines = |rng: &mut Rng| {
        let text = document(rng);
        text.lines()
            .enumerate()
            .map(|(index, line)| (format!("{line} {index}\n"), rng.bool()))
            .collect::<Vec<_>>()
    };
    let sandbox = Sandbox::repository(&[]);
    write_all(&sandbox, |rng| {
        lines(rng).into_iter().filter(|(_, is_new)| !is_new).map(|(line, _)| line).collect()
    });
    sandbox.commit();
    write_all(&sandbox, |rng| lines(rng).into_iter().map(|(line, _)| line).collect());
    let all = findings(&sandbox, "check");
    let place =
        |found: &Value| ["path", "line", "column", "rule"].map(|key| found[key].to_string());
    let is_on_new_line = |found: &&Value| {
        let seed = found["path"].as_str().unwrap().split('.').next().unwrap().parse().unwrap();
        lines(&mut Rng::with_seed(seed))[number(found, "line") - 1..number(found, "end_line")]
            .iter()
            .any(|(_, is_new)| *is_new)
    };
    let reported = findings(&sandbox, "diff");
    let places: BTreeSet<_> = reported.iter().map(place).collect();
    assert!(places.is_superset(&all.iter().filter(is_on_new_line).map(place).collect()));
    assert!(places.is_subset(&all.iter().map(place).collect()));
    sandbox.git(&["add", "-A"]);
    assert_eq!(findings(&sandbox, "diff --staged"), reported);
}
