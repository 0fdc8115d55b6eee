//! Each service's own ways: its errors, its counts of tokens, and its address.

use std::time::Duration;

use serde_json::json;

use super::fake::{FakeModel, Reply, WIRES, Wire};
use super::service::{self, Service, gemini_rate_limit, openrouter_limit};
use super::{POST, TYPO_PASS, using};
use crate::support::Sandbox;

fn clean(service: Service) -> FakeModel {
    FakeModel::serving(service, vec![Reply::reviews([])])
}

/// This many posts, each of which takes one request, and a model with this name.
fn posts(count: usize, fake: &FakeModel, model: &str) -> Sandbox {
    let sandbox = using(Sandbox::new(&[]), fake, Wire::Chat).env("PROOFREAD_MODEL", model);
    for index in 0..count {
        sandbox.write(&format!("{index}.md"), format!("{POST}\nIt is number {index}.\n"));
    }
    sandbox
}

fn one_at_a_time(sandbox: Sandbox) -> Sandbox {
    sandbox.env("PROOFREAD_CONCURRENCY", "1")
}

#[test]
fn the_budget_holds_when_no_usage_is_reported() {
    for wire in WIRES {
        let fake = clean(Service::Gateway);
        let sandbox = using(posts(60, &fake, ""), &fake, wire);
        let output = sandbox.env("PROOFREAD_BUDGET_TOKENS", "20000").run(TYPO_PASS);
        output.assert_fails_with("budget of 20000 tokens");
        let sent: usize = fake.requests().iter().map(|it| it.body.to_string().len() / 4).sum();
        assert!((10_000..20_000).contains(&sent), "{wire:?}: {sent}");
        assert!(output.llm("input_tokens").as_u64() > Some(10_000));
    }
}

#[test]
fn a_reply_that_is_cut_off_counts_at_its_full_length() {
    let fake = FakeModel::serving(Service::Gateway, vec![Reply::CutOff]);
    let sandbox = one_at_a_time(posts(9, &fake, "openai/test"));
    let output = sandbox.env("PROOFREAD_BUDGET_TOKENS", "45000").run(TYPO_PASS);
    assert_eq!((fake.requests().len(), output.llm("output_tokens")), (2, 32_000.into()));
}

#[test]
fn a_request_that_times_out_is_counted() {
    let fake =
        FakeModel::script(vec![Reply::After(Duration::from_secs(30), Box::new(Reply::Refused))]);
    let output =
        posts(1, &fake, "openai/gpt-6.1-terra").env("PROOFREAD_TIMEOUT", "1").run(TYPO_PASS);
    assert!(output.llm("cost_usd").as_f64() > Some(0.0), "{}", output.all());
}

#[test]
fn requests_that_are_under_way_do_not_end_the_run_early() {
    let fake = clean(Service::Plain);
    let sandbox = posts(12, &fake, "openai/test");
    let free = sandbox.run(&format!("{TYPO_PASS} --no-cache"));
    // Room for what they take and one estimate, but not for twelve estimates.
    let budget = free.llm("input_tokens").as_u64().unwrap() + 12 * 20 + 400;
    let output = sandbox.env("PROOFREAD_BUDGET_TOKENS", &budget.to_string()).run(TYPO_PASS);
    assert_eq!(output.status, 0, "{}", output.all());
}

#[test]
fn gemini_s_thinking_is_paid_for() {
    let fake = clean(Service::Gemini);
    let sandbox = one_at_a_time(posts(9, &fake, "gemini")).env("PROOFREAD_BUDGET_USD", "0.11");
    let output = sandbox.run(TYPO_PASS);
    output.assert_fails_with("budget of $0.11");
    let written = 3 * (20 + service::GEMINI_THINKING_TOKENS);
    assert_eq!((fake.requests().len(), output.llm("output_tokens")), (3, written.into()));
    let cost = (output.llm("input_tokens").as_f64().unwrap() * 1.5 + written as f64 * 7.5) / 1e6;
    assert!((output.llm("cost_usd").as_f64().unwrap() - cost).abs() < 1e-9);
}

#[test]
fn gemini_s_400_for_a_bad_key_stops_the_run() {
    let fake = clean(Service::Gemini);
    let sandbox = one_at_a_time(posts(3, &fake, "gemini")).env("PROOFREAD_API_KEY", "wrong-key");
    let output = sandbox.run(TYPO_PASS);
    output.assert_fails_with("key was refused");
    assert_eq!(output.llm("requests"), 1);
}

#[test]
fn a_limit_that_passes_is_waited_out() {
    for reply in [
        gemini_rate_limit("Minute", "0s"),
        openrouter_limit(402, "openrouter_in_flight_budget", Some(0)),
        openrouter_limit(402, "another", Some(0)),
    ] {
        let fake = FakeModel::script(vec![reply, Reply::reviews([])]);
        let output = posts(1, &fake, "openai/test").run(TYPO_PASS);
        assert_eq!((output.status, fake.requests().len()), (0, 2), "{}", output.all());
    }
}

#[test]
fn a_limit_that_lasts_stops_the_run() {
    let location = json!([{"error": {"code": 400, "status": "FAILED_PRECONDITION"}}]);
    for (reply, cause) in [
        (gemini_rate_limit("Minute", "3600s"), "try again later"),
        (gemini_rate_limit("Day", "0s"), "quota or credit is exhausted"),
        (Reply::Raw(400, location), "account or country"),
        (openrouter_limit(402, "openrouter_credits", None), "quota or credit is exhausted"),
        (openrouter_limit(403, "openrouter_key_limit", None), "quota or credit is exhausted"),
        (Reply::error(404, "No endpoints found for a/function-tool."), "was not found"),
    ] {
        let fake = FakeModel::script(vec![reply]);
        one_at_a_time(posts(3, &fake, "openai/test")).run(TYPO_PASS).assert_fails_with(cause);
        assert_eq!(fake.requests().len(), 1, "{cause}");
    }
}

#[test]
fn openrouter_s_404_for_tools_is_stepped_around() {
    for (lacking, instead) in [("tool_choice", "tools"), ("tools", "response_format")] {
        let fake = clean(Service::OpenRouter(Some(lacking)));
        let output = one_at_a_time(posts(2, &fake, "openrouter/a/b")).run(TYPO_PASS);
        assert_eq!((output.status, output.llm("requests")), (0, 3.into()), "{}", output.all());
        assert!(fake.requests().iter().all(|asked| asked.body.get(instead).is_some()));
    }
}

#[test]
fn openrouter_s_own_charges_fill_the_budget() {
    let fake = clean(Service::OpenRouter(None));
    let sandbox = one_at_a_time(posts(9, &fake, "openrouter/a/unlisted"));
    let output = sandbox.env("PROOFREAD_BUDGET_USD", "0.99").run(TYPO_PASS);
    output.assert_fails_with("budget of $0.99");
    assert_eq!(output.llm("cost_usd"), 3.0 * service::OPENROUTER_COST);
}

#[test]
fn a_price_is_found_under_a_reseller_s_spelling() {
    let fake = clean(Service::Plain);
    let cost = |name: &str| {
        let sandbox = posts(1, &fake, &format!("openrouter/{name}"));
        let output = sandbox.run(TYPO_PASS);
        let [read, cost] = ["input_tokens", "cost_usd"].map(|field| output.llm(field).as_f64());
        cost.map(|cost| (cost * 1e6 - read.unwrap() * 2.0).round())
    };
    for name in [
        "anthropic/claude-sonnet-5.5",
        "anthropic/claude-sonnet-5.5:nitro",
        "us.anthropic.claude-sonnet-5-5-20261001-v1:0",
        "claude-sonnet-5-5@20261001",
        "GPT-6.2-sol-2026-10-01",
    ] {
        assert_eq!(cost(name), Some(20.0 * 10.0), "{name}");
    }
    for name in ["anthropic/claude-sonnet-5.5:free", "claude-sonnet-5", "gpt-6.2-sol-pro"] {
        assert_eq!(cost(name), None, "{name}");
    }
}

#[test]
fn an_anthropic_key_is_given_its_workspace() {
    let fake = clean(Service::UnscopedAnthropic);
    let sandbox = one_at_a_time(using(posts(3, &fake, ""), &fake, Wire::Messages));
    let output = sandbox.run(TYPO_PASS);
    output.assert_fails_with("set ANTHROPIC_WORKSPACE_ID");
    assert_eq!(output.llm("requests"), 1);
    assert_eq!(sandbox.env("ANTHROPIC_WORKSPACE_ID", service::WORKSPACE).run(TYPO_PASS).status, 0);
}

#[test]
#[ignore = "waits three minutes, as Anthropic may for a new schema"]
fn a_slow_first_reply_is_awaited() {
    let slow = Reply::After(Duration::from_secs(181), Box::new(Reply::reviews([])));
    let fake = FakeModel::script(vec![slow, Reply::reviews([])]);
    let output = using(posts(3, &fake, ""), &fake, Wire::Messages).run(TYPO_PASS);
    assert_eq!((output.status, fake.requests().len()), (0, 3), "{}", output.all());
}

#[test]
fn ollama_host_means_what_it_means_to_ollama() {
    for (host, base) in [
        ("myhost", "http://myhost:11434/v1"),
        ("0.0.0.0", "http://0.0.0.0:11434/v1"),
        (":11434", "http://127.0.0.1:11434/v1"),
        ("\"myhost:80\"", "http://myhost/v1"),
        ("myhost/llm", "http://myhost:11434/llm/v1"),
        ("::1", "http://[::1]:11434/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ("[::1]:7", "http://[::1]:7/v1"),
        ("https://myhost", "https://myhost/v1"),
        ("https://myhost/llm/v1", "https://myhost/llm/v1"),
        ("ollama.com", "https://ollama.com/v1"),
    ] {
        let sandbox = Sandbox::new(&[("post.md", POST)]).env("PROOFREAD_MODEL", "ollama/test");
        let planned = sandbox.env("OLLAMA_HOST", host).run("check --dry-run --format json").json();
        assert_eq!(planned["requests"][0]["url"], format!("{base}/chat/completions"));
    }
}

#[test]
fn a_prompt_that_ollama_has_halved_is_not_taken_as_reviewed() {
    // Long words make many tokens of few words, so only the length of the cut gives it away.
    let post = "Internationalization characteristically overcomplicates telecommunications.\n\n";
    for (model, window, is_cut) in
        [("ollama/test", 4096, true), ("openai/test", 5000, true), ("ollama/test", 32_768, false)]
    {
        let fake = clean(Service::Ollama(window));
        let sandbox = posts(0, &fake, model);
        sandbox.write("post.md", post.repeat(300));
        let output = sandbox.run("check --llm --passes structure");
        assert_eq!(output.stderr.contains("truncated the prompt"), is_cut, "{}", output.all());
    }
}

#[test]
fn a_whole_prompt_may_be_as_long_as_a_cut_one_in_another_window() {
    for tokens in [2048, 2051] {
        let message = json!({"content": "{\"reviews\": []}"});
        let reply = json!({"choices": [{"message": message}], "usage": {"prompt_tokens": tokens}});
        for (service, status) in [(Service::Ollama(32_768), 0), (Service::Plain, 2)] {
            let fake = FakeModel::serving(service, vec![Reply::Raw(200, reply.clone())]);
            assert_eq!(posts(1, &fake, "ollama/test").run(TYPO_PASS).status, status);
        }
    }
}
