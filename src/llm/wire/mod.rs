//! The three wire formats: requests into JSON, and JSON into answers.

mod chat;
mod messages;
mod plain;
mod responses;

use serde::Deserialize;
use serde_json::{Value, json};

pub use messages::is_thinking;

use super::{Answer, Call, Model, Request, Turn, Usage};
use crate::message::{self, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Api {
    Chat,
    Responses,
    Messages,
}

/// How the model is made to answer in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Output {
    /// It must call a tool.
    Forced,
    /// It is offered tools, and the prompt says to call one.
    Offered,
    /// There are no tools, and its text must fit a schema.
    Schema,
}

/// The parts of a request on which servers differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub output: Output,
    /// The field that limits the reply in Chat Completions, if one is sent.
    pub limit: Option<&'static str>,
    /// Whether Claude's thinking is sent back in later turns.
    pub keeps_thinking: bool,
}

impl Dialect {
    pub const OLD_LIMIT: &str = "max_tokens";
    pub const NEW_LIMIT: &str = "max_completion_tokens";
}

impl Api {
    pub fn path(self, base: &str) -> String {
        match self {
            Api::Chat => format!("{}/chat/completions", base.trim_end_matches("/chat/completions")),
            Api::Responses => format!("{}/responses", base.trim_end_matches("/responses")),
            Api::Messages => {
                format!(
                    "{}/v1/messages",
                    base.trim_end_matches("/messages").trim_end_matches("/v1")
                )
            }
        }
    }

    pub fn body(self, model: &Model, dialect: Dialect, request: &Request) -> Value {
        match self {
            Api::Chat => chat::body(model, dialect, request),
            Api::Responses => responses::body(model, dialect.output, request),
            Api::Messages => messages::body(model, dialect, request),
        }
    }

    /// What the reply reports. A count that is missing is zero.
    pub fn usage(self, model: &Model, reply: &Value) -> Usage {
        let usage = &reply["usage"];
        let tokens = match self {
            Api::Chat => openai_usage(usage, "prompt_tokens", "completion_tokens"),
            Api::Responses => openai_usage(usage, "input_tokens", "output_tokens"),
            Api::Messages => messages::usage(usage),
        };
        Usage {
            cost_usd: openrouter_cost(usage).filter(|_| model.provider == "openrouter"),
            ..tokens
        }
    }

    pub fn answer(self, reply: &Value, request: &Request) -> Result<Answer> {
        let mut answer = match self {
            _ if !reply.is_object() => Err(message::llm_malformed()),
            Api::Chat => chat::answer(reply),
            Api::Responses => responses::answer(reply),
            Api::Messages => messages::answer(reply),
        }?;
        if answer.calls.is_empty() {
            if answer.text.trim().is_empty() {
                return Err(message::llm_empty());
            }
            answer.echo.clear();
            answer.calls.extend(plain::call(&answer.text, &request.tools));
        }
        for call in &mut answer.calls {
            let tool = request.tools.iter().find(|tool| tool.name == call.name);
            tool.inspect(|tool| tool.decode_nested(&mut call.arguments));
        }
        Ok(answer)
    }
}

/// Calls, each with its result.
type Results<'a> = Vec<(&'a Call, &'a String)>;

/// The conversation as a list of messages. `tool_turn` writes a turn with real tool calls.
fn history(request: &Request, tool_turn: impl Fn(&Answer, Results) -> Vec<Value>) -> Vec<Value> {
    let said = |role: &str, text: &str| json!({"role": role, "content": text});
    let mut messages = Vec::new();
    for turn in &request.turns {
        match turn {
            Turn::User(text) => messages.push(said("user", text)),
            Turn::Answered(answer, results) if answer.echo.is_empty() => {
                messages.push(said("assistant", &answer.text));
                messages.extend(results.iter().map(|result| said("user", result)));
            }
            Turn::Answered(answer, results) => {
                messages.extend(tool_turn(answer, answer.calls.iter().zip(results).collect()));
            }
        }
    }
    messages
}

fn openai_usage(usage: &Value, input: &str, output: &str) -> Usage {
    let details = &usage[format!("{input}_details")];
    let input_tokens = count(&usage[input]);
    // Gemini counts its thinking, which is billed as output, only in the total.
    let rest = count(&usage["total_tokens"]).saturating_sub(input_tokens);
    Usage {
        requests: 1,
        input_tokens,
        cache_read_tokens: count(&details["cached_tokens"]),
        cache_write_tokens: count(&details["cache_write_tokens"]),
        output_tokens: count(&usage[output]).max(if input_tokens > 0 { rest } else { 0 }),
        cost_usd: None,
    }
}

/// OpenRouter says what it charged. With the user's own key for the provider, that is only its fee.
fn openrouter_cost(usage: &Value) -> Option<f64> {
    let upstream = usage["cost_details"]["upstream_inference_cost"].as_f64();
    Some(usage["cost"].as_f64()? + upstream.filter(|_| usage["is_byok"] == true).unwrap_or(0.0))
}

/// Capped, so that no sum of a server's figures overflows.
fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0).min(u32::MAX.into())
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The text of all content blocks of one type.
fn text_of<'a>(blocks: impl IntoIterator<Item = &'a Value>, kind: &str) -> String {
    let blocks = blocks.into_iter().filter(|block| block["type"] == kind);
    blocks.filter_map(|block| block["text"].as_str()).collect()
}
