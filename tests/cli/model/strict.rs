//! What the real services demand of a request.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;
use wiremock::Request;

use super::fake::{Asked, KEY, Wire};

/// Stands for Gemini's `extra_content`, which must come back.
pub const SIGNATURE: &str = "signed";

pub type Checked<T = ()> = Result<T, (u16, String)>;

pub fn read(request: &Request) -> Checked<Asked> {
    let wire = match request.url.path() {
        "/v1/chat/completions" => Wire::Chat,
        "/v1/responses" => Wire::Responses,
        "/v1/messages" => Wire::Messages,
        _ => return Err((404, "no such route".into())),
    };
    check_headers(wire, request)?;
    let body: Value = request.body_json().map_err(|error| (400, error.to_string()))?;
    check_fields(wire, &body)?;
    let tools = list(&body["tools"]).iter().map(|tool| read_tool(wire, tool));
    let tools = tools.collect::<Checked<_>>()?;
    let system = match wire {
        Wire::Chat => &body["messages"][0]["content"],
        Wire::Responses => &body["instructions"],
        Wire::Messages => &body["system"][0]["text"],
    };
    let turns = list(&body[if wire == Wire::Responses { "input" } else { "messages" }]);
    let users = turns.iter().filter(|turn| turn["role"] == "user");
    let user = users.filter_map(|turn| turn["content"].as_str()).collect::<Vec<_>>().join("\n");
    let (system, results) = (text(system), read_results(turns)?);
    check_thinking(&body)?;
    Ok(Asked { wire, body, system, user, tools, results })
}

fn require(holds: bool, why: &str) -> Checked {
    if holds { Ok(()) } else { Err((400, why.to_owned())) }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn check_headers(wire: Wire, request: &Request) -> Checked {
    let header = |name| request.headers.get(name).and_then(|value| value.to_str().ok());
    let bearer = header("authorization").and_then(|value| value.strip_prefix("Bearer "));
    let key =
        if wire == Wire::Messages { header("x-api-key") } else { bearer.or(header("api-key")) };
    if key != Some(KEY) {
        return Err((401, format!("Incorrect API key provided: {}", key.unwrap_or_default())));
    }
    require(wire != Wire::Messages || header("anthropic-version").is_some(), "no API version")
}

fn check_fields(wire: Wire, body: &Value) -> Checked {
    let known = match wire {
        Wire::Chat => "messages max_tokens max_completion_tokens response_format reasoning_effort",
        Wire::Responses => "instructions input max_output_tokens store text reasoning",
        Wire::Messages => "system messages max_tokens output_config",
    };
    for (name, value) in body.as_object().into_iter().flatten() {
        let mut known = known.split(' ').chain(["model", "tools", "tool_choice"]);
        require(known.any(|field| field == name), &format!("unsupported parameter: {name}"))?;
        require(!value.is_null(), &format!("{name} is null"))?;
    }
    require(body["model"].is_string(), "model is required")?;
    let choice = &body["tool_choice"];
    match wire {
        Wire::Chat => require(!choice.is_object(), "a named tool_choice would be ignored")?,
        Wire::Responses => require(body["store"] == false, "the draft would be stored")?,
        Wire::Messages => {
            require(body["max_tokens"].is_u64(), "max_tokens is required")?;
            let why = "tool_choice: type \"tool\" and \"any\" are not supported for this model.";
            require(choice.is_null() || choice["type"] == "auto", why)?;
        }
    }
    let formats = ["/response_format/json_schema", "/text/format", "/output_config/format"];
    let mut formats = formats.iter().filter_map(|path| body.pointer(path));
    formats.try_for_each(|format| check_schema(&format["schema"]))
}

fn read_tool(wire: Wire, tool: &Value) -> Checked<String> {
    let tool = if wire == Wire::Chat { &tool["function"] } else { tool };
    let schema = &tool[if wire == Wire::Messages { "input_schema" } else { "parameters" }];
    let name = text(&tool["name"]);
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    require((1..=64).contains(&name.len()) && name.chars().all(allowed), "invalid name")?;
    require(schema["type"] == "object", "the root must be an object")?;
    check_schema(schema).map(|()| name)
}

fn check_schema(schema: &Value) -> Checked {
    let allowed = "type description enum items properties required additionalProperties anyOf";
    for keyword in schema.as_object().into_iter().flat_map(|object| object.keys()) {
        require(
            allowed.split(' ').any(|known| known == keyword),
            &format!("{keyword} is not allowed"),
        )?;
    }
    require(schema["enum"] != serde_json::json!([]), "enum must not be empty")?;
    let closed = schema["type"] != "object" || schema["additionalProperties"] == false;
    require(closed, "additionalProperties must be false")?;
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        require(
            list(&schema["required"]).iter().any(|given| given == name),
            "all must be required",
        )?;
        check_schema(property)?;
    }
    schema.get("items").into_iter().chain(list(&schema["anyOf"])).try_for_each(check_schema)
}

/// What Claude signs its thinking with: a digest of the prompt, the tools and the first `turns`.
pub fn thinking_signature(body: &Value, turns: usize) -> String {
    let mut earlier = list(&body["messages"]).to_vec();
    earlier.truncate(turns);
    for blocks in earlier.iter_mut().filter_map(|turn| turn["content"].as_array_mut()) {
        blocks.retain(|block| block["type"] != "thinking");
    }
    let mut hasher = DefaultHasher::new();
    (&body["system"], &body["tools"], earlier).hash(&mut hasher);
    hasher.finish().to_string()
}

/// Thinking may be left out, but is valid only after the very conversation that led to it.
fn check_thinking(body: &Value) -> Checked {
    let why =
        "Invalid `signature` in `thinking` block. The block is bound to a different conversation.";
    for (index, turn) in list(&body["messages"]).iter().enumerate() {
        for block in list(&turn["content"]).iter().filter(|block| block["type"] == "thinking") {
            require(block["signature"] == thinking_signature(body, index), why)?;
        }
    }
    Ok(())
}

/// Every call must come back intact and have exactly one result.
fn read_results(turns: &[Value]) -> Checked<Vec<String>> {
    require(turns.last().is_some_and(|last| last["role"] != "assistant"), "prefill is refused")?;
    let (mut calls, mut results) = (Vec::new(), Vec::new());
    for turn in turns {
        require(turn["content"] != "" && turn.get("id").is_none(), "an empty or unknown item")?;
        let parts = list(&turn["content"]).iter().chain(list(&turn["tool_calls"]));
        for item in std::iter::once(turn).chain(parts) {
            match item["type"].as_str().or(item["role"].as_str()).unwrap_or_default() {
                "function" => {
                    require(item["extra_content"] == SIGNATURE, "the signature is missing")?;
                    let arguments =
                        serde_json::from_str::<Value>(&text(&item["function"]["arguments"]));
                    require(arguments.is_ok_and(|value| value.is_object()), "broken arguments")?;
                    calls.push(&item["id"]);
                }
                "tool_use" => calls.push(&item["id"]),
                "function_call" => calls.push(&item["call_id"]),
                "tool" => results.push((&item["tool_call_id"], &item["content"])),
                "tool_result" => results.push((&item["tool_use_id"], &item["content"])),
                "function_call_output" => results.push((&item["call_id"], &item["output"])),
                _ => {}
            }
        }
    }
    require(results.iter().map(|(id, _)| id).eq(&calls), "calls and results do not match")?;
    Ok(results.iter().map(|(_, content)| text(content)).collect())
}
