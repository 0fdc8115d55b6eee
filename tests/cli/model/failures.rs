//! Whatever goes wrong is named, and is never taken as clean.

use std::time::Duration;

use serde_json::json;

use super::fake::{FakeModel, KEY, Reply, WIRES};
use super::{POST, TYPO_PASS, project, slip, using};
use crate::support::Sandbox;

#[test]
fn an_unusable_reply_is_not_reviewed_and_not_cached() {
    let replies = [
        (Reply::CutOff, "cut off"),
        (Reply::Refused, "refused"),
        (Reply::Text(String::new()), "empty"),
        (Reply::Text("Looks fine!".into()), "malformed"),
        (Reply::call("send_review", json!({})), "malformed"),
        (Reply::call("send_review", json!({"reviews": ["fine"]})), "malformed"),
        (Reply::Raw(200, json!("<html>")), "malformed"),
    ];
    for wire in WIRES {
        let script = replies.iter().map(|(reply, _)| reply.clone()).chain([Reply::reviews([])]);
        let fake = FakeModel::script(script.collect());
        let sandbox = using(Sandbox::new(&[("post.md", POST)]), &fake, wire);
        for (_, cause) in &replies {
            let output = sandbox.run(TYPO_PASS);
            output.assert_fails_with(cause);
            output.assert_fails_with("post.md: not reviewed by the model (typo; lines 1-3)");
        }
        assert_eq!(sandbox.run(TYPO_PASS).status, 0);
    }
}

#[test]
fn what_succeeded_is_reported_and_cached() {
    let fake = FakeModel::start(|asked| match asked.is_pass("typo") {
        true => Reply::reviews([slip()]),
        false => Reply::Refused,
    });
    let sandbox = project(&fake, "[llm]\nverify = false\npasses = ['typo', 'security']", POST);
    for cached in [0, 1] {
        let output = sandbox.run("check --llm --format json");
        output.assert_fails_with("(security; lines 1-3)");
        assert_eq!((output.quoted(), output.llm("cached")), (vec!["hold".into()], cached.into()));
    }
}

#[test]
fn a_busy_server_is_tried_again_a_few_times() {
    let busy = vec![
        Reply::error(429, "slow down"),
        Reply::error(529, "overloaded"),
        Reply::Raw(200, json!({"error": {"code": 502}})),
    ];
    let fake = FakeModel::script([busy.clone(), vec![Reply::reviews([])]].concat());
    assert_eq!(project(&fake, "", POST).run(TYPO_PASS).status, 0);
    let fake = FakeModel::script(busy);
    project(&fake, "", POST).run(TYPO_PASS).assert_fails_with("HTTP 502");
    assert_eq!(fake.requests().len(), 4);
}

#[test]
fn a_failure_that_would_repeat_stops_the_run() {
    for (reply, cause) in [
        (
            Reply::Raw(429, json!({"error": {"type": "insufficient_quota", "message": "Pay."}})),
            "quota",
        ),
        (
            Reply::Raw(
                429,
                json!({"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}),
            ),
            "quota",
        ),
        (
            Reply::Raw(404, json!([{"error": {"code": 404, "message": "No such model."}}])),
            "No such model.",
        ),
        (Reply::error(401, &format!("Incorrect key: {KEY}")), "key was refused"),
        (Reply::After(Duration::from_secs(30), Box::new(Reply::reviews([]))), "timed out"),
    ] {
        let fake = FakeModel::script(vec![reply]);
        let output = project(&fake, "", POST)
            .env("PROOFREAD_CONCURRENCY", "1")
            .env("PROOFREAD_TIMEOUT", "1")
            .run("check --llm");
        output.assert_fails_with(cause);
        output.assert_fails_with("compliance, facts, security, structure, typo");
        assert_eq!((fake.requests().len(), output.all().contains(KEY)), (1, false));
    }
}

#[test]
fn a_truncated_prompt_is_noticed() {
    let reply = json!({"choices": [{"message": {"content": "{\"reviews\": []}"}}], "usage": {"prompt_tokens": 128}});
    let fake = FakeModel::script(vec![Reply::Raw(200, reply)]);
    project(&fake, "", POST).run(TYPO_PASS).assert_fails_with("truncated the prompt");
}

#[test]
fn an_oversized_block_is_named_and_the_rest_is_reviewed() {
    let fake = FakeModel::reviewing(vec![("typo", slip())]);
    let output =
        project(&fake, "", &format!("{POST}\n{}\n", "On it goes. ".repeat(3000))).run(TYPO_PASS);
    output.assert_fails_with("(typo; lines 5): a block is too large");
    assert_eq!(output.quoted(), ["hold"]);
}

#[test]
fn a_verification_without_a_verdict_loses_nothing_and_fails_the_run() {
    for reply in [
        Reply::call("send_decision", json!({})),
        Reply::Text("ok".into()),
        Reply::reviews([slip()]),
        Reply::CutOff,
    ] {
        let fake = FakeModel::script(vec![Reply::reviews([slip()]), reply]);
        let output = project(&fake, "[llm]\nverify = true", POST).run(TYPO_PASS);
        output.assert_fails_with("not verified");
        assert_eq!(output.model_findings()[0]["message"], "A comment. (not verified)");
    }
}

#[test]
fn a_server_that_stays_down_is_not_asked_about_every_file() {
    let fake = FakeModel::script(vec![Reply::error(503, "down")]);
    let sandbox = project(&fake, "", "").env("PROOFREAD_CONCURRENCY", "1");
    (0..40).for_each(|index| sandbox.write(&format!("{index}.md"), POST));
    let output = sandbox.run(TYPO_PASS);
    output.assert_fails_with("busy or failing");
    assert_eq!(output.json()["errors"].as_array().unwrap().len(), 40);
    assert_eq!(fake.requests().len(), 24 * 4);
}
