//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Dialect, Output, Results, count, history, items, plain, text_of};
use crate::llm::{Answer, Call, Model, Request, Tool, Usage};
use crate::message::{self, Result};

pub fn body(model: &Model, dialect: Dialect, request: &Request) -> Value {
    let Dialect { output, keeps_thinking, .. } = dialect;
    let system = plain::system(request, output);
    let mut body = json!({
        "model": model.name,
        "max_tokens": model.max_output_tokens,
        "system": [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
        "messages": history(request, |answer, results| tool_turn(answer, results, keeps_thinking)),
    });
    if output == Output::Schema {
        let schema = plain::schema(&request.tools);
        body["output_config"]["format"] = json!({"type": "json_schema", "schema": schema});
    } else {
        body["tools"] = request.tools.iter().map(tool).collect();
        body["tool_choice"]["type"] = if output == Output::Forced { "any" } else { "auto" }.into();
    }
    if let Some(effort) = &model.effort {
        body["output_config"]["effort"] = effort.as_str().into();
    }
    body
}

fn tool(Tool { name, description, parameters }: &Tool) -> Value {
    json!({"name": name, "description": description, "input_schema": parameters, "strict": true})
}

fn tool_turn(answer: &Answer, results: Results, keeps_thinking: bool) -> Vec<Value> {
    let said = answer.echo.iter().filter(|block| keeps_thinking || !is_thinking(block));
    let results: Value = results
        .into_iter()
        .map(|(call, result)| json!({"type": "tool_result", "tool_use_id": call.id, "content": result}))
        .collect();
    vec![
        json!({"role": "assistant", "content": said.collect::<Vec<_>>()}),
        json!({"role": "user", "content": results}),
    ]
}

pub fn is_thinking(block: &Value) -> bool {
    block["type"] == "thinking" || block["type"] == "redacted_thinking"
}

pub fn answer(reply: &Value) -> Result<Answer> {
    match reply["stop_reason"].as_str().unwrap_or_default() {
        "max_tokens" | "model_context_window_exceeded" => return Err(message::llm_cut_off()),
        "refusal" => return Err(message::llm_refused()),
        "schema_enforcement_failed" => return Err(message::llm_malformed()),
        _ => {}
    }
    let blocks = items(&reply["content"]);
    let given = blocks.iter().filter(|block| block["type"] == "tool_use").enumerate();
    let calls =
        given.map(|(index, call)| Call::new(index, &call["id"], &call["name"], &call["input"]));
    // Thinking blocks are signed, and must go back unchanged.
    let echo = blocks.to_vec();
    Ok(Answer { calls: calls.collect(), echo, text: text_of(blocks, "text"), ..Answer::default() })
}

/// Here the cache's tokens come on top of `input_tokens`.
pub fn usage(usage: &Value) -> Usage {
    let cache_read_tokens = count(&usage["cache_read_input_tokens"]);
    let cache_write_tokens = count(&usage["cache_creation_input_tokens"]);
    Usage {
        requests: 1,
        input_tokens: count(&usage["input_tokens"]) + cache_read_tokens + cache_write_tokens,
        cache_read_tokens,
        cache_write_tokens,
        output_tokens: count(&usage["output_tokens"]),
        cost_usd: None,
    }
}
