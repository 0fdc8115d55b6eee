//! How sure a finding is, by the place where it stands.

mod advice;
mod patches;
mod places;
mod secrets;

use crate::support::Sandbox;

/// Each finding of one file, as `fix`, or else its level, and its text.
fn verdicts(files: &[(&str, &str)]) -> Vec<String> {
    let findings = Sandbox::new(files).findings(&format!("check {}", files[0].0));
    let describe = |finding: &serde_json::Value| {
        let verdict =
            if finding["safe"] == true { "fix" } else { finding["severity"].as_str().unwrap() };
        format!("{verdict} {}", finding["original"].as_str().unwrap())
    };
    findings.iter().map(describe).collect()
}

#[track_caller]
fn expect(cases: &[(&str, &[&str])]) {
    for (text, expected) in cases {
        assert_eq!(verdicts(&[("a.md", text)]), *expected, "{text}");
    }
}

#[track_caller]
fn expect_silence(texts: &[&str]) {
    texts.iter().for_each(|text| expect(&[(text, &[])]));
}

#[track_caller]
fn expect_at_most_infos(texts: &[&str]) {
    for text in texts {
        let found = verdicts(&[("a.md", text)]);
        assert!(found.iter().all(|one| one.starts_with("info")), "{text}: {found:?}");
    }
}

fn fixed(files: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::new(files);
    sandbox.run(&format!("check --fix {}", files[0].0));
    sandbox.read(files[0].0)
}
