//! The `facts` pass: evidence, memory, and which facts are sent.

use serde_json::{Value, json};

use super::fake::FakeModel;
use super::project;

const POST: &str =
    "# Quillbox\n\nIt came out in 2019.\n\nIt has 4 plans.\n\nAll 3 plans are free.\n";
const FACTS_PASS: &str = "check --llm --format json --passes facts post.md";

fn finding(original: &str, suggestion: &str, evidence: &str) -> Option<Value> {
    let fake = FakeModel::reviewing(vec![(
        "facts",
        json!({"original": original, "suggestion": suggestion, "evidence": evidence}),
    )]);
    let sandbox = project(&fake, "[llm]\nfacts = ['facts.md']", POST);
    sandbox.write("facts.md", "Quillbox was **released** in 2017.\n");
    let finding = sandbox.run(FACTS_PASS).model_findings().pop()?;
    Some(json!([finding["message"], finding["suggestion"]]))
}

#[test]
fn evidence_is_anchored_and_shown() {
    let in_document = json!(["A comment. Line 7 says: “All 3 plans”", "3"]);
    assert_eq!(finding("has 4 plans", "has 3 plans", "All 3 plans"), Some(in_document));
    let in_facts = json!(["A comment. facts.md says: “released in 2017”", "2017"]);
    assert_eq!(finding("in 2019", "in 2017", "released in 2017"), Some(in_facts));
}

#[test]
fn invented_or_circular_evidence_drops_the_finding() {
    assert_eq!(finding("in 2019", "in 2015", "released in 2015"), None);
    assert_eq!(finding("in 2019", "in 2015", "It came out in 2019."), None);
}

#[test]
fn memory_alone_gives_a_question_without_a_suggestion() {
    let found = finding("in 2019", "in 2015", "").unwrap();
    let message = found[0].as_str().unwrap();
    assert!(message.contains("memory") && message.ends_with('?') && found[1].is_null(), "{found}");
}

#[test]
fn only_the_relevant_parts_of_large_files_are_sent() {
    let fake = FakeModel::reviewing(Vec::new());
    let sandbox = project(&fake, "[llm]\nfacts = ['facts.md']", POST);
    let others: String = (0..400)
        .map(|n| format!("## Widget{n}\n\nIt came out in spring, in size {n}.\n\n"))
        .collect();
    sandbox.write("facts.md", format!("{others}## Quillbox\n\nFirst sold: 2017.\n\n{others}"));
    sandbox.run(FACTS_PASS);
    let user = &fake.requests()[0].user;
    assert!(user.contains("## Quillbox\nFirst sold: 2017.") && user.len() < 10_000, "{user}");
}
