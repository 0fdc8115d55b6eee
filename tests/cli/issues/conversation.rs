//! Long conversations, and what they cost.

use serde_json::json;

use super::rig::{Rig, search, verdict};
use crate::model::fake::{Asked, FakeModel, Reply, Wire};
use crate::model::service::Service;

/// One search whose result is dropped to save room, many long ones, and a verdict.
fn long_triage() -> (Rig, Vec<Reply>) {
    let rig = Rig::with_issue(&[], "Wrong.");
    rig.open("The needle page is gone", "Only here: haystack.");
    for _ in 0..8 {
        rig.open("Filler", &"埋め草です。".repeat(100));
    }
    let mut script = vec![search("needle")];
    script.extend(std::iter::repeat_n(search("filler"), 6));
    script.extend([Reply::call("list_labels", json!({})), verdict(json!({}))]);
    (rig, script)
}

fn has(asked: &Asked, text: &str) -> bool {
    asked.body.to_string().contains(text)
}

#[test]
fn claude_s_thinking_goes_back_until_the_history_is_trimmed() {
    let (rig, script) = long_triage();
    let model = FakeModel::script(script);
    let output = rig.run_with("triage 1 --format json", model.env_for(Wire::Messages));
    let requests = model.requests();
    assert_eq!((output.status, model.refused()), (0, 0), "{}", output.all());
    assert!(has(&requests[1], "signature") && has(&requests[1], "haystack"));
    assert!(!has(requests.last().unwrap(), "haystack"));
}

#[test]
fn thinking_that_the_server_rejects_is_left_out() {
    let model = FakeModel::start(|asked| match asked.results.len() {
        0 => search("anything"),
        _ if has(asked, "signature") => {
            Reply::error(400, "Invalid `signature` in `thinking` block. The `tools` list differs.")
        }
        _ => verdict(json!({})),
    });
    let output = Rig::with_issue(&[], "Wrong.").run_with("triage 1", model.env_for(Wire::Messages));
    assert_eq!((output.status, model.requests().len()), (0, 3), "{}", output.all());
}

#[test]
fn a_conversation_that_outgrows_ollama_s_window_is_stopped() {
    let (rig, script) = long_triage();
    // Ollama would drop the issue itself, and report a prompt that fits.
    let fitting = |reply| {
        let Reply::Calls(calls) = reply else { unreachable!() };
        let call = json!({ "name": calls[0].0, "arguments": calls[0].1 });
        let choice = json!({ "message": { "content": call.to_string() } });
        let usage = json!({ "prompt_tokens": 3900, "completion_tokens": 20 });
        Reply::Raw(
            200,
            json!({ "choices": [choice], "usage": usage, "system_fingerprint": "fp_ollama" }),
        )
    };
    let model =
        FakeModel::serving(Service::Ollama(4096), script.into_iter().map(fitting).collect());
    let output = rig.run("triage 1 --post", &model);
    assert!(output.stderr.contains("truncated the prompt"), "{}", output.all());
    assert!(rig.writes().is_empty());
}

#[test]
fn a_sweep_pays_for_unusable_replies_and_stops_at_the_budget() {
    let rig = Rig::new(&[]);
    for _ in 0..6 {
        rig.open("A mistake", "Wrong.");
    }
    let usage = json!({ "prompt_tokens": 2000, "completion_tokens": 16_000 });
    let reply =
        json!({ "choices": [{ "message": {}, "finish_reason": "length" }], "usage": usage });
    let model = FakeModel::script(vec![Reply::Raw(200, reply)]);
    let budget = vec![("PROOFREAD_BUDGET_TOKENS", "40000".to_owned())];
    let output = rig.run_with("triage", [model.env(), budget].concat());
    assert_eq!((output.status, model.requests().len()), (2, 2), "{}", output.all());
    assert_eq!(output.stderr.matches("budget of 40000 tokens").count(), 1, "{}", output.all());
    assert!(output.all().contains("36000"), "{}", output.all());
}
