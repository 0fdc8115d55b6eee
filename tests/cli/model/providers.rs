//! The wire formats, the choice of a model, and stepping down.

use serde_json::json;

use super::fake::{FakeModel, KEY, Reply, WIRES, Wire};
use super::{POST, TYPO_PASS, project, slip, using};
use crate::support::Sandbox;

fn post() -> Sandbox {
    Sandbox::new(&[("post.md", POST)])
}

fn write_user_settings(sandbox: &Sandbox, text: &str) {
    sandbox.write("../.config/proofread/config.toml", text);
}

#[test]
fn every_wire_format_serves_every_output_mode() {
    for (wire, mode) in WIRES
        .into_iter()
        .flat_map(|wire| ["", "forced", "offered", "schema"].map(|mode| (wire, mode)))
    {
        let fake = FakeModel::reviewing(vec![("typo", slip())]);
        let output = using(post(), &fake, wire)
            .env("PROOFREAD_OUTPUT", mode)
            .env("PROOFREAD_EFFORT", "low")
            .run("check --llm --format json");
        assert_eq!(
            (output.status, output.quoted()),
            (0, vec!["hold".into()]),
            "{wire:?} {mode}: {}",
            output.all()
        );
        let tokens: usize =
            fake.requests().iter().map(|asked| asked.body.to_string().len() / 4).sum();
        assert_eq!(
            (output.llm("input_tokens"), output.llm("output_tokens")),
            (tokens.into(), 120.into())
        );
        assert_eq!(
            fake.requests()[0].tools.first().map(String::as_str),
            (mode != "schema").then_some("send_review")
        );
    }
}

#[test]
fn a_refused_part_is_left_out_for_the_rest_of_the_run() {
    for (field, complaint) in [
        ("tool_choice", "tool_choice 'required' is not supported"),
        ("tools", "tiny does not support tools"),
        (
            "max_completion_tokens",
            "The maximum context length is 8192 tokens, but 16000 are in the completion",
        ),
        ("max_completion_tokens", "Unrecognized request argument: max_completion_tokens"),
    ] {
        let fake = FakeModel::start(move |asked| match asked.body.get(field) {
            Some(_) => Reply::error(400, complaint),
            None => Reply::reviews([]),
        });
        let output = project(&fake, "", POST).env("PROOFREAD_CONCURRENCY", "1").run("check --llm");
        assert_eq!((output.status, fake.requests().len()), (0, 7), "{}", output.all());
    }
}

#[test]
fn stepping_down_ends() {
    let fake = FakeModel::script(vec![Reply::error(
        400,
        "neither tools nor response_format are supported",
    )]);
    project(&fake, "", POST).run(TYPO_PASS).assert_fails_with("neither tools nor");
    assert_eq!(fake.requests().len(), 3);
}

#[test]
fn calls_are_read_in_the_shapes_that_models_give_them() {
    let reviews = json!([slip()]);
    let call = json!({"name": "send_review", "arguments": {"reviews": reviews}});
    for reply in [
        Reply::call("send_review", json!({"reviews": reviews.to_string()})),
        Reply::Calls(vec![
            ("send_review".into(), json!({"reviews": []})),
            ("send_review".into(), json!({"reviews": reviews})),
        ]),
        Reply::Text(format!("<think>{{hm}}</think>\n<tool_call>{call}</tool_call>")),
        Reply::Text(format!("```json\n{}\n```", call["arguments"])),
        Reply::Raw(200, json!({"choices": [{"message": {"tool_calls": [{"function": call}]}}]})),
    ] {
        let fake = FakeModel::script(vec![reply]);
        assert_eq!(project(&fake, "[llm]\nverify = false", POST).run(TYPO_PASS).quoted(), ["hold"]);
    }
}

#[test]
fn the_user_chooses_the_provider_and_a_repository_only_a_name() {
    for (variables, wish, model, url) in [
        (
            &[("OPENAI_API_KEY", "k")][..],
            "",
            "openai/gpt-6.1-terra",
            "https://api.openai.com/v1/responses",
        ),
        (
            &[("ANTHROPIC_API_KEY", "k"), ("OPENAI_API_KEY", "")],
            "",
            "anthropic/claude-sonnet-5-5",
            "https://api.anthropic.com/v1/messages",
        ),
        (
            &[("GEMINI_API_KEY", "k")],
            "gemini/other",
            "gemini/other",
            "https://generativelanguage.googleapis.com/v1beta/openai/chat/completions",
        ),
        (
            &[("OPENAI_API_KEY", "k"), ("ANTHROPIC_API_KEY", "k")],
            "anthropic/x",
            "openai/gpt-6.1-terra",
            "https://api.openai.com/v1/responses",
        ),
        (
            &[("PROOFREAD_MODEL", "openrouter/a/b")],
            "c",
            "openrouter/a/b",
            "https://openrouter.ai/api/v1/chat/completions",
        ),
        (
            &[("PROOFREAD_MODEL", "ollama"), ("OLLAMA_HOST", "box.example:1")],
            "c",
            "ollama/c",
            "http://box.example:1/v1/chat/completions",
        ),
        (
            &[("PROOFREAD_MODEL", "azure/d"), ("AZURE_OPENAI_ENDPOINT", "https://r.example/")],
            "",
            "azure/d",
            "https://r.example/openai/v1/chat/completions",
        ),
    ] {
        let sandbox =
            variables.iter().fold(post(), |sandbox, (name, value)| sandbox.env(name, value));
        sandbox.write(
            "proofread.toml",
            if wish.is_empty() { String::new() } else { format!("[llm]\nmodel = {wish:?}") },
        );
        let output = sandbox.run("check --dry-run --format json");
        assert_eq!(
            (output.llm("model"), &output.json()["requests"][0]["url"]),
            (model.into(), &url.into())
        );
    }
}

#[test]
fn the_other_providers_speak_chat_completions() {
    for provider in ["azure", "gemini", "openrouter", "ollama"] {
        let fake = FakeModel::reviewing(vec![("typo", slip())]);
        let output = project(&fake, "", POST)
            .env("PROOFREAD_MODEL", &format!("{provider}/m"))
            .run(TYPO_PASS);
        assert_eq!(output.quoted(), ["hold"], "{}", output.all());
        assert!(output.stderr.contains(&format!("{provider}/m")));
    }
}

#[test]
fn only_the_user_can_switch_the_model_on() {
    let fake = FakeModel::script(vec![Reply::reviews([])]);
    for key in ["enabled = true", "base_url = 'http://x.example'", "api_key_env = 'HOME'"] {
        project(&fake, &format!("[llm]\n{key}"), POST)
            .run("check")
            .assert_fails_with("unknown key");
    }
    let sandbox = using(post(), &fake, Wire::Chat);
    assert_eq!(sandbox.run("check").status, 0);
    write_user_settings(&sandbox, "[llm]\nenabled = true");
    assert_eq!((sandbox.run("check --no-llm").status, fake.requests().len()), (0, 0));
    assert_eq!((sandbox.run("check").status, fake.requests().len()), (0, 6));
}

#[test]
fn the_users_file_names_the_endpoint_the_key_and_the_prices() {
    let usage = json!({"prompt_tokens": 3000, "prompt_tokens_details": {"cached_tokens": 1000}, "completion_tokens": 500});
    let fake = FakeModel::script(vec![Reply::Raw(
        200,
        json!({"choices": [{"message": {"content": "{\"reviews\": []}"}}], "usage": usage}),
    )]);
    let (sandbox, url) = (post().env("MY_KEY", KEY), &fake.env()[1].1);
    let settings =
        format!("[llm]\nmodel = 'openai/own'\nbase_url = '{url}'\napi_key_env = 'MY_KEY'\n");
    write_user_settings(&sandbox, &settings);
    assert_eq!(sandbox.run(&format!("{TYPO_PASS} --no-cache")).llm("cost_usd"), json!(null));
    write_user_settings(
        &sandbox,
        &format!("{settings}prices.own = {{ input = 100, cached = 50, output = 1000 }}"),
    );
    assert_eq!(sandbox.run(TYPO_PASS).llm("cost_usd"), 0.75);
}

#[test]
fn a_wrong_set_up_is_named_and_the_rules_still_run() {
    for (name, value, cause) in [
        ("PROOFREAD_MODEL", "", "no model is set up"),
        ("PROOFREAD_MODEL", "anthropic", "ANTHROPIC_API_KEY"),
        ("PROOFREAD_MODEL", "gpt-6-luna", "provider/name"),
        ("PROOFREAD_MODEL", "azure/d", "PROOFREAD_BASE_URL"),
        ("PROOFREAD_API", "grpc", "PROOFREAD_API is not valid"),
        ("PROOFREAD_CONCURRENCY", "0", "PROOFREAD_CONCURRENCY"),
    ] {
        let output =
            Sandbox::new(&[("post.md", "We recieve it.\n")]).env(name, value).run(TYPO_PASS);
        output.assert_fails_with(cause);
        assert_eq!(output.findings()[0]["rule"], "typo");
    }
    let sandbox = post();
    write_user_settings(&sandbox, &format!("[llm]\n\napi_key = '{KEY}'"));
    let output = sandbox.run(TYPO_PASS);
    output.assert_fails_with("config.toml, line 3");
    assert!(!output.all().contains(KEY));
}
