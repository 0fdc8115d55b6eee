//! Secrets, names, terms, patterns and imported rules.

mod imports;
mod names;
mod patterns;
mod prh;
mod secrets;
mod terms;

use crate::support::Sandbox;

/// A project of these settings, one post and other files.
fn project(settings: &str, post: &str, others: &[(&str, &str)]) -> Sandbox {
    Sandbox::new(&[&[("proofread.toml", settings), ("post.md", post)], others].concat())
}

/// The findings of the rules that start with `rule`, each as `original` or `original → suggestion`.
fn slips(project: &Sandbox, rule: &str) -> Vec<String> {
    let output = project.run("check --format json");
    assert_ne!(output.status, 2, "{}", output.all());
    let findings = output.findings();
    let of_rule = findings.iter().filter(|found| found["rule"].as_str().unwrap().starts_with(rule));
    let sides = of_rule.map(|found| [&found["original"], &found["suggestion"]]);
    sides
        .map(|sides| sides.iter().filter_map(|side| side.as_str()).collect::<Vec<_>>().join(" → "))
        .collect()
}

fn fixed(project: &Sandbox) -> String {
    let output = project.run("check --fix");
    assert_ne!(output.status, 2, "{}", output.all());
    project.read("post.md")
}

#[track_caller]
fn assert_refused(project: &Sandbox, parts: &[&str]) {
    let output = project.run("check");
    assert_eq!(output.status, 2, "{}", output.all());
    for part in parts {
        assert!(output.all().contains(part), "no `{part}` in {}", output.all());
    }
}
