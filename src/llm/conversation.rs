//! Requests and answers, the same in every wire format.

use serde_json::{Value, json};

use super::Usage;
use super::usage::{fewest_tokens, likely_tokens};
use super::wire::is_thinking;

/// Most replies are an empty list, after some thinking.
const USUAL_OUTPUT_TOKENS: u64 = 300;

/// A function that the model may call.
#[derive(Clone, Debug)]
pub struct Tool {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) parameters: Value,
}

impl Tool {
    /// `properties` maps each argument to its JSON schema. Use plain types and `enum` only, and
    /// check bounds in code: providers refuse the rest. Every argument is required.
    pub fn new(name: &str, description: &str, properties: Value) -> Self {
        Self { name: name.into(), description: description.into(), parameters: object(properties) }
    }

    /// Arguments as the schema describes them: an array can arrive as a string that holds JSON.
    pub(super) fn decode_nested(&self, arguments: &mut Value) {
        for (name, value) in arguments.as_object_mut().into_iter().flatten() {
            if self.parameters["properties"][name]["type"] == "array" {
                *value = decoded(value);
            }
        }
    }
}

/// The schema of an object in the strict form that every provider accepts.
pub(super) fn object(mut properties: Value) -> Value {
    let mut required = Vec::new();
    for (name, schema) in properties.as_object_mut().into_iter().flatten() {
        required.push(name.clone());
        if let Some(items) = schema.get_mut("items").filter(|items| items["type"] == "object") {
            *items = object(items["properties"].take());
        }
    }
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// The JSON that a string holds; any other value as it is.
pub(super) fn decoded(value: &Value) -> Value {
    let inner = value.as_str().and_then(|text| serde_json::from_str(text).ok());
    inner.unwrap_or_else(|| value.clone())
}

/// A conversation so far. The model is asked to go on by calling one of `tools`.
#[derive(Clone, Debug)]
pub struct Request {
    /// Keep it the same across requests: providers cache it.
    pub system: String,
    pub turns: Vec<Turn>,
    pub tools: Vec<Tool>,
}

#[derive(Clone, Debug)]
pub enum Turn {
    User(String),
    /// What the model answered, and the result of each of its calls, in their order.
    Answered(Answer, Vec<String>),
}

impl Request {
    /// About how many input tokens the request takes.
    pub fn estimated_tokens(&self) -> u64 {
        let tool = |tool: &Tool| likely_tokens(&format!("{}{}", tool.description, tool.parameters));
        let answers = self.turns.iter().map(|turn| match turn {
            Turn::User(_) => 0,
            Turn::Answered(answer, _) => answer.estimated_tokens(),
        });
        self.texts().map(likely_tokens).chain(self.tools.iter().map(tool)).chain(answers).sum()
    }

    /// About what the request and its reply take.
    pub fn estimated_usage(&self) -> Usage {
        Usage {
            requests: 1,
            input_tokens: self.estimated_tokens(),
            output_tokens: USUAL_OUTPUT_TOKENS,
            ..Usage::default()
        }
    }

    /// Call this after changing any earlier turn. Claude signs its thinking together with all
    /// that came before it, and rejects a conversation in which the two no longer match.
    pub fn drop_thinking(&mut self) {
        for turn in &mut self.turns {
            if let Turn::Answered(answer, _) = turn {
                answer.echo.retain(|block| !is_thinking(block));
            }
        }
    }

    pub(super) fn fewest_tokens(&self) -> u64 {
        self.texts().map(fewest_tokens).sum()
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let turns = self.turns.iter().flat_map(|turn| match turn {
            Turn::User(text) => std::slice::from_ref(text),
            Turn::Answered(_, results) => results,
        });
        std::iter::once(&self.system).chain(turns).map(String::as_str)
    }
}

/// A reply that is neither cut off, refused nor empty.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// Empty if the model only talked.
    pub calls: Vec<Call>,
    pub text: String,
    pub usage: Usage,
    /// The calls in the wire's own form, to be sent back in later turns.
    /// Empty if there were none, or if they were written in `text`.
    pub(super) echo: Vec<Value>,
}

impl Answer {
    fn estimated_tokens(&self) -> u64 {
        let calls = self.calls.iter().map(|call| likely_tokens(&call.arguments.to_string()));
        // A call without an echo is a part of the text.
        likely_tokens(&self.text) + if self.echo.is_empty() { 0 } else { calls.sum() }
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: String,
    /// An object, unless the model wrote something else.
    pub arguments: Value,
    pub(super) id: String,
}

impl Call {
    /// `index` makes an id for servers that give none.
    pub(super) fn new(index: usize, id: &Value, name: &Value, arguments: &Value) -> Self {
        let id = id.as_str().filter(|id| !id.is_empty());
        Self {
            name: name.as_str().unwrap_or_default().to_owned(),
            arguments: decoded(arguments),
            id: id.map_or_else(|| format!("call_{index}"), str::to_owned),
        }
    }

    /// Servers fail on a history with malformed arguments.
    pub(super) fn arguments_to_echo(&self) -> String {
        if self.arguments.is_object() { self.arguments.to_string() } else { "{}".to_owned() }
    }
}
