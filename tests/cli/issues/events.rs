//! Triage and resolve in `proofread ci`.

use serde_json::json;

use super::rig::{READER, Rig, edit, propose, sent, verdict};
use crate::model::fake::FakeModel;
use crate::pull::fake::MAINTAINER;

const BOTH: &str = "--triage --resolve";
const TRIGGERS: &str = "[resolve]\nlabel = 'fix it'\nassignee = 'docs-helper'";

fn rig() -> Rig {
    Rig::with_issue(&[("a.md", "A dog.\n"), ("proofread.toml", TRIGGERS)], "It is a fox.")
}

fn fixer() -> FakeModel {
    FakeModel::script(vec![edit("a.md", "dog", "fox"), propose()])
}

#[test]
fn both_are_off_until_the_workflow_asks() {
    let (rig, model) = (rig(), fixer());
    let opened = rig.issue_event(1, "opened", READER);
    let command = rig.comment_event(1, MAINTAINER, "/resolve");
    for (flags, event) in
        [("", &opened), ("", &command), ("--resolve", &opened), ("--triage", &command)]
    {
        assert_eq!(rig.ci(flags, event, &model).status, 0);
    }
    assert!(rig.github.state().calls.is_empty() && model.requests().is_empty());
}

#[test]
fn a_new_issue_is_triaged_and_only_a_maintainer_approves() {
    let mut rig = rig();
    rig.sandbox = rig.sandbox.env("PROOFREAD_TRIAGE", "true").env("PROOFREAD_RESOLVE", "");
    let model = FakeModel::script(vec![verdict(json!({ "confidence": 0.5 }))]);
    assert_eq!(rig.ci("", &rig.issue_event(1, "opened", READER), &model).status, 0);
    rig.ci("", &rig.comment_event(1, READER, "/approve"), &model);
    assert!(rig.labels(1).is_empty());
    rig.ci("", &rig.comment_event(1, MAINTAINER, "/triage approve"), &model);
    assert!(rig.labels(1) == ["bug"] && rig.comment(1).contains("approved"));
}

#[test]
fn a_schedule_sweeps() {
    let (rig, model) = (rig(), FakeModel::script(vec![verdict(json!({}))]));
    assert_eq!(rig.ci(BOTH, &("schedule", json!({})), &model).status, 0);
    assert_eq!(rig.labels(1), ["bug"]);
}

#[test]
fn resolve_sees_the_issue_as_it_was_at_the_command() {
    let (rig, model) = (rig(), fixer());
    rig.github.state().comment(1, READER, "Edited later.");
    rig.github.state().comment(1, READER, "Before the command.");
    let command = rig.comment_event(1, MAINTAINER, "/resolve Keep it short.");
    rig.board().issues.get_mut(&1).unwrap().body = "LATE".into();
    let late = rig.github.state().comment(1, READER, "LATE");
    let mut state = rig.github.state();
    (state.comments[0].body, state.comments[0].updated_at) = (late.body, late.updated_at);
    drop(state);

    assert_eq!(rig.ci(BOTH, &command, &model).status, 0);
    let sent = sent(&model);
    assert!(
        ["It is a fox.", "Before the command.", "Keep it short."]
            .iter()
            .all(|it| sent.contains(it))
    );
    assert!(!sent.contains("LATE"));
    assert_eq!(rig.github.state().comments[2].reactions, ["eyes"]);
    assert!(rig.writes().iter().any(|write| write.contains("Reading the issue")));
    assert!(rig.comment(1).contains("/pull/2"));
}

#[test]
fn only_a_person_with_write_permission_starts_resolve() {
    let (rig, model) = (rig(), fixer());
    for author in [READER, "some[bot]", "Copilot"] {
        let mut labelled = rig.issue_event(1, "labeled", author);
        labelled.1["label"] = json!({ "name": "fix it" });
        for event in [rig.comment_event(1, author, "/resolve"), labelled] {
            assert!(rig.ci(BOTH, &event, &model).stderr.contains("write permission"));
        }
    }
    assert!(rig.writes().is_empty() && model.requests().is_empty());
}

#[test]
fn the_configured_label_or_assignee_starts_resolve() {
    let triggers =
        [("labeled", "label", "name", "Fix it"), ("assigned", "assignee", "login", "docs-helper")];
    for (action, object, field, wanted) in triggers {
        let (rig, model) = (rig(), fixer());
        for (value, pulls) in [("other", 0), (wanted, 1)] {
            let mut event = rig.issue_event(1, action, MAINTAINER);
            event.1[object] = json!({ field: value });
            assert_eq!((rig.ci(BOTH, &event, &model).status, rig.pulls().len()), (0, pulls));
        }
    }
}

#[test]
fn broken_settings_are_the_reason_in_the_tracking_comment() {
    let rig = Rig::with_issue(&[("proofread.toml", "[resolve]\nlable = 'x'")], "Wrong.");
    for _ in 0..2 {
        let output = rig.ci(BOTH, &rig.comment_event(1, MAINTAINER, "/resolve"), &fixer());
        assert!(output.status == 2 && rig.comment(1).contains("proofread.toml:2"));
    }
}
