//! OpenAI's Responses API.

use serde_json::{Value, json};

use super::{Output, Results, history, items, plain, text_of};
use crate::llm::{Answer, Call, Model, Request, Tool};
use crate::message::{self, Result};

pub fn body(model: &Model, output: Output, request: &Request) -> Value {
    let mut body = json!({
        "model": model.name,
        "instructions": plain::system(request, output),
        "input": history(request, tool_turn),
        "max_output_tokens": model.max_output_tokens,
        // Drafts are private, and the default is to keep them for 30 days.
        "store": false,
    });
    if output == Output::Schema {
        body["text"]["format"] = plain::named_schema(&request.tools);
        body["text"]["format"]["type"] = "json_schema".into();
    } else {
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    if output == Output::Forced {
        body["tool_choice"] = "required".into();
    }
    if let Some(effort) = &model.effort {
        body["reasoning"] = json!({"effort": effort});
    }
    body
}

fn tool(Tool { name, description, parameters }: &Tool) -> Value {
    json!({"type": "function", "name": name, "description": description, "parameters": parameters, "strict": true})
}

fn tool_turn(answer: &Answer, results: Results) -> Vec<Value> {
    let results = results.into_iter().map(
        |(call, result)| json!({"type": "function_call_output", "call_id": call.id, "output": result}),
    );
    answer.echo.iter().cloned().chain(results).collect()
}

pub fn answer(reply: &Value) -> Result<Answer> {
    let output = items(&reply["output"]);
    let parts = || output.iter().flat_map(|item| items(&item["content"]));
    if reply["incomplete_details"]["reason"] == "content_filter"
        || parts().any(|part| part["type"] == "refusal")
    {
        return Err(message::llm_refused());
    }
    match reply["status"].as_str() {
        None | Some("completed") => {}
        Some("incomplete") => return Err(message::llm_cut_off()),
        Some(_) => return Err(message::llm_malformed()),
    }
    let given = output.iter().filter(|item| item["type"] == "function_call");
    let (calls, echo) = given.enumerate().map(call).unzip();
    Ok(Answer { calls, echo, text: text_of(parts(), "output_text"), ..Answer::default() })
}

/// The echo has no item id: nothing was stored that one could refer to.
fn call((index, given): (usize, &Value)) -> (Call, Value) {
    let call = Call::new(index, &given["call_id"], &given["name"], &given["arguments"]);
    let arguments = call.arguments_to_echo();
    let echo = json!({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments});
    (call, echo)
}
