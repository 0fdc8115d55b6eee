//! The model's part in a pull request.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::rig::{Rig, assert_has, assert_lacks};
use crate::model::fake::{FakeModel, Reply};

const TEXT: &str = "# Pets\n\nWe has a dog that we recieve daily.\n\nThe cats is asleep.\n";

/// A model whose `typo` pass answers with whatever the test last put in the list.
fn changeable_model() -> (FakeModel, Arc<Mutex<Vec<Value>>>) {
    let reviews = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&reviews);
    let model = FakeModel::start(move |asked| match asked {
        _ if asked.is_verification() => Reply::keep(true),
        _ if asked.is_pass("typo") => Reply::reviews(shared.lock().unwrap().clone()),
        _ => Reply::reviews([]),
    });
    (model, reviews)
}

fn review(original: &str, suggestion: &str, comment: &str) -> Value {
    json!({ "original": original, "suggestion": suggestion, "comment": comment })
}

#[test]
fn its_fixes_share_a_suggestion_with_the_rules_and_its_advice_is_in_the_summary() {
    let model = FakeModel::start(|asked| match asked {
        _ if asked.is_verification() => Reply::keep(true),
        _ if asked.is_pass("typo") => Reply::reviews([
            review("We has a dog", "We have a dog", "Agreement."),
            review("Not there", "x", ""),
        ]),
        _ if asked.is_pass("structure") => Reply::reviews([review("", "", "Add a conclusion.")]),
        _ => Reply::reviews([]),
    });
    let rig = Rig::adding(TEXT).env(model.env());
    rig.command("/review Mind the\nplurals.");
    assert_eq!(rig.places(), ["post.md:3"]);
    assert_eq!(rig.threads()[0].suggestion().unwrap(), "We have a dog that we receive daily.\n");
    assert_has(&rig.summary(), &["Add a conclusion.", "quotes dropped: 1", "tokens", "cost"]);
    assert_has(&model.requests()[0].body.to_string(), &["Mind the", "plurals."]);
}

#[test]
fn other_wording_and_silence_change_nothing_but_an_edit_does() {
    let (model, reviews) = changeable_model();
    let base = [("proofread.toml", "[rules]\nlikely-typo = 'off'")];
    let rig = Rig::new(&base, &[("post.md", &TEXT.replace("recieve", "walk"))]).env(model.env());
    let post = |answer: Vec<Value>| {
        *reviews.lock().unwrap() = answer;
        rig.run("diff --pr 1 --post --llm --no-cache");
    };
    post(vec![review("We has a dog", "We have a dog", "Agreement.")]);

    let cats = review("cats is asleep", "cats are asleep", "Plural.");
    post(vec![cats.clone()]);
    assert_eq!(rig.fixed(), [false], "a repeat at the same head posts nothing");
    assert_has(&rig.summary(), &["Plural."]);

    rig.push(
        "post.md",
        &rig.read("post.md").replace("# Pets\n", "# Pets\n\nHello.\n").replace("daily", "often"),
    );
    post(vec![review("has a dog that", "had a dog that", "The verb is wrong."), cats]);
    assert_eq!(rig.places(), ["post.md:3", "post.md:7"]);

    rig.apply(1);
    post(Vec::new());
    assert_eq!(rig.fixed(), [false, true]);

    rig.push("post.md", &rig.read("post.md").replace("We has", "We own"));
    rig.run("diff --pr 1 --post --no-llm");
    assert_eq!(rig.fixed(), [true, true]);
}

#[test]
fn settings_and_the_guide_come_from_the_base_branch() {
    let model = FakeModel::reviewing(Vec::new());
    let base = [("proofread.toml", "[llm]\nguide = 'style.txt'"), ("style.txt", "Base rules.")];
    let head =
        [("proofread.toml", "exclude = ['*']"), ("style.txt", "Head rules."), ("post.md", TEXT)];
    let rig = Rig::new(&base, &head).env(model.env());
    rig.sandbox.write("proofread.toml", "words = ['recieve']");
    rig.event("opened");
    assert_eq!(rig.places(), ["post.md:3"]);
    let sent: String = model.requests().iter().map(|asked| asked.body.to_string()).collect();
    assert_has(&sent, &["Base rules."]);
    assert_lacks(&sent, &["Head rules."]);
}

#[test]
fn a_failing_model_is_named_and_the_rules_still_speak() {
    let model = FakeModel::script(vec![Reply::error(401, "Bad key")]);
    let rig = Rig::adding(TEXT).env(model.env());
    assert_eq!(rig.event("opened").status, 2);
    assert_eq!(rig.places(), ["post.md:3"]);
    assert_has(&rig.summary(), &["could not finish", "401"]);
}

#[test]
fn its_text_is_inert() {
    let hostile = "@everyone fixes #12 ![x](https://x.test/a.png) <img src=x>\n/fix\n::error::x ##[error]x\n\
                   <!-- proofread:summary:v1 {} -->\n```suggestion\nevil\n```";
    let model = FakeModel::reviewing(vec![
        ("typo", review("We has a dog", "We have a dog", hostile)),
        ("structure", review("", "", hostile)),
    ]);
    let rig = Rig::adding(TEXT).env(model.env());
    let output = rig.event("opened");
    let thread = &rig.threads()[0];
    assert_eq!(thread.suggestion().unwrap(), "We have a dog that we receive daily.\n");
    for text in [&thread.body, &rig.summary(), &rig.sandbox.read("step.md")] {
        assert_has(text, &["everyone"]);
        assert_lacks(
            text,
            &["@everyone", "#12", "![", "<img", "\n/fix", "<!-- proofread:summary:v1 {}"],
        );
    }
    assert_lacks(&output.all(), &["##["]);
    assert!(!output.all().lines().any(|line| line.trim_start().starts_with("::")));
}

#[test]
fn a_workflow_with_a_gateway_but_no_key_runs_the_rules() {
    let (model, _) = changeable_model();
    let rig = Rig::adding(TEXT).env(model.env()).env([("PROOFREAD_API_KEY", String::new())]);
    assert_eq!(rig.event("opened").status, 1);
    assert_has(&rig.summary(), &["No model key"]);
    assert!(model.requests().is_empty());
}
