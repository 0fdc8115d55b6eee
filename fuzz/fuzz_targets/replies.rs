//! Any reply of a model is read or refused: as a whole body, as a message's text, and as the
//! arguments of a call.
#![no_main]

use proofread::llm::{Api, Request, Tool};
use proofread::review::{decision, remarks};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tool = Tool::new("send_review", "", json!({"reviews": {"type": "array"}}));
    let request = Request { system: String::new(), turns: Vec::new(), tools: vec![tool] };
    let call = json!({"function": {"name": "send_review", "arguments": text}});
    let bodies = [
        serde_json::from_str(text).unwrap_or_default(),
        json!({"choices": [{"message": {"content": text}}]}),
        json!({"choices": [{"message": {"tool_calls": [call]}}]}),
    ];
    for api in [Api::Chat, Api::Responses, Api::Messages] {
        for answer in bodies.iter().filter_map(|body| api.answer(body, &request).ok()) {
            let arguments: Vec<Value> =
                answer.calls.into_iter().map(|call| call.arguments).collect();
            _ = (remarks(&arguments), decision(&arguments));
        }
    }
});
