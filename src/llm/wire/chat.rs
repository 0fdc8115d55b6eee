//! Chat Completions, as OpenAI, Azure, Gemini, OpenRouter, Ollama, llama.cpp and vLLM speak it.

use serde_json::{Value, json};

use super::{Dialect, Output, Results, history, items, plain, text_of};
use crate::llm::{Answer, Call, Model, Request, Tool};
use crate::message::{self, Result};

pub fn body(model: &Model, dialect: Dialect, request: &Request) -> Value {
    let system = json!({"role": "system", "content": plain::system(request, dialect.output)});
    let messages = [vec![system], history(request, tool_turn)].concat();
    let mut body = json!({"model": model.name, "messages": messages});
    if let Some(limit) = dialect.limit {
        body[limit] = model.max_output_tokens.into();
    }
    if dialect.output == Output::Schema {
        let schema = plain::named_schema(&request.tools);
        body["response_format"] = json!({"type": "json_schema", "json_schema": schema});
    } else {
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    if dialect.output == Output::Forced {
        // llama.cpp silently ignores the form that names the function.
        body["tool_choice"] = "required".into();
    }
    if let Some(effort) = &model.effort {
        body["reasoning_effort"] = effort.as_str().into();
    }
    body
}

fn tool(Tool { name, description, parameters }: &Tool) -> Value {
    let function =
        json!({"name": name, "description": description, "parameters": parameters, "strict": true});
    json!({"type": "function", "function": function})
}

fn tool_turn(answer: &Answer, results: Results) -> Vec<Value> {
    let text = Some(&answer.text).filter(|text| !text.is_empty());
    let said = json!({"role": "assistant", "content": text, "tool_calls": answer.echo});
    let results = results
        .into_iter()
        .map(|(call, result)| json!({"role": "tool", "tool_call_id": call.id, "content": result}));
    std::iter::once(said).chain(results).collect()
}

pub fn answer(reply: &Value) -> Result<Answer> {
    let choice = &reply["choices"][0];
    let said = &choice["message"];
    let refused = said["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty());
    match choice["finish_reason"].as_str().unwrap_or_default() {
        "length" => return Err(message::llm_cut_off()),
        reason if refused || reason == "content_filter" => return Err(message::llm_refused()),
        "error" | "MALFORMED_FUNCTION_CALL" => return Err(message::llm_malformed()),
        _ => {}
    }
    let content = &said["content"];
    let text = content.as_str().map_or_else(|| text_of(items(content), "text"), str::to_owned);
    let (calls, echo) = items(&said["tool_calls"]).iter().enumerate().map(call).unzip();
    Ok(Answer { calls, echo, text, ..Answer::default() })
}

fn call((index, given): (usize, &Value)) -> (Call, Value) {
    let function = &given["function"];
    let call = Call::new(index, &given["id"], &function["name"], &function["arguments"]);
    let function = json!({"name": call.name, "arguments": call.arguments_to_echo()});
    let mut echo = json!({"id": call.id, "type": "function", "function": function});
    // Gemini refuses a history without the signature that it keeps here.
    if let Some(extra) = given.get("extra_content") {
        echo["extra_content"] = extra.clone();
    }
    (call, echo)
}
