//! Reads a server's error: what to tell the user, and whether anything is worth trying again.

use std::time::Duration;

use serde_json::Value;

use super::Model;
use super::wire::{Dialect, Output};
use crate::http::Reply;
use crate::message::{self, Message};

const LONGEST_WAIT: Duration = Duration::from_secs(120);
const LONGEST_DETAIL: usize = 300;
const OUT_OF_MONEY: [&str; 5] =
    ["insufficient_quota", "spend_limit", "credit_balance", "credit balance", "usage limits"];
const TOO_LONG: [&str; 5] =
    ["context_length", "context_size", "context length", "is too long", "is too large"];

#[derive(Debug)]
pub struct Rejection {
    pub message: Message,
    pub remedy: Remedy,
    /// No other request will fare better.
    pub is_fatal: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Remedy {
    None,
    /// After the time that the server named, if it did.
    Retry(Option<Duration>),
    Speak(Dialect),
}

impl Rejection {
    pub fn of_request(message: Message) -> Self {
        Self { message, remedy: Remedy::None, is_fatal: false }
    }

    pub fn of_run(message: Message) -> Self {
        Self { is_fatal: true, ..Self::of_request(message) }
    }

    pub fn with(self, remedy: Remedy) -> Self {
        Self { remedy, ..self }
    }

    /// The error in `reply`, if it is one. OpenRouter sends some with status 200.
    pub fn find(model: &Model, dialect: Dialect, reply: &Reply, body: &Value) -> Option<Self> {
        let body = body.get(0).unwrap_or(body);
        let error = body.get("error").filter(|error| !error.is_null());
        let status = match (reply.status.is_success(), error) {
            (true, None) => return None,
            (true, Some(error)) => error["code"].as_u64().unwrap_or(500),
            (false, _) => reply.status.as_u16().into(),
        };
        let error = error.unwrap_or(body);
        let detail = detail(model, status, error, reply);
        let said = error.to_string().to_lowercase();
        let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
        let rejection = match status {
            _ if status == 402 || mentions(&OUT_OF_MONEY) => {
                Self::of_run(message::llm_quota(detail))
            }
            _ if mentions(&["content_filter", "moderation"]) => {
                Self::of_request(message::llm_refused())
            }
            401 | 403 if model.key.is_none() => Self::of_run(model.missing_key()),
            401 | 403 => Self::of_run(message::llm_key_refused(detail, &model.key_variables)),
            _ if status == 404
                || (300..400).contains(&status)
                || mentions(&["model_not_found"]) =>
            {
                Self::of_run(message::llm_not_found(model.label(), model.address(), detail))
            }
            _ if status == 413 || mentions(&TOO_LONG) => {
                // vLLM counts the longest allowed reply against the context.
                let is_reply_too_long =
                    dialect.limit.is_some() && mentions(&["completion", Dialect::OLD_LIMIT]);
                let unlimited = Remedy::Speak(Dialect { limit: None, ..dialect });
                Self::of_request(message::llm_too_long(detail)).with(if is_reply_too_long {
                    unlimited
                } else {
                    Remedy::None
                })
            }
            408 | 409 | 429 | 500.. => {
                Self::of_request(message::llm_unavailable(detail)).with(retry(reply))
            }
            _ => {
                let remedy = other_dialect(dialect, &said).map_or(Remedy::None, Remedy::Speak);
                Self::of_request(message::llm_rejected(detail)).with(remedy)
            }
        };
        Some(rejection)
    }
}

fn retry(reply: &Reply) -> Remedy {
    let wait = reply.retry_after();
    let hopeless = reply.header("x-should-retry") == Some("false") || wait > Some(LONGEST_WAIT);
    if hopeless { Remedy::None } else { Remedy::Retry(wait) }
}

/// The next thing to try, if the error names a part of the request that we can do without.
fn other_dialect(dialect: Dialect, said: &str) -> Option<Dialect> {
    let names = |parts: &[&str]| parts.iter().any(|part| said.contains(part));
    // A gateway can break the signature too, by changing the prompt or the account.
    if names(&["signature"]) && names(&["thinking"]) {
        return Some(Dialect { keeps_thinking: false, ..dialect });
    }
    let output = match dialect.output {
        Output::Forced if names(&["tool_choice", "tool choice"]) => Output::Offered,
        Output::Forced | Output::Offered if names(&["tool", "function", "strict"]) => {
            Output::Schema
        }
        Output::Schema if names(&["format", "schema"]) => Output::Offered,
        _ => {
            let refused = dialect.limit.filter(|limit| said.contains(limit))?;
            let limit = [Dialect::OLD_LIMIT, Dialect::NEW_LIMIT]
                .into_iter()
                .find(|&limit| limit != refused);
            return Some(Dialect { limit, ..dialect });
        }
    };
    Some(Dialect { output, ..dialect })
}

/// The server's own words, on one short line.
fn detail(model: &Model, status: u64, error: &Value, reply: &Reply) -> String {
    let words = error["message"].as_str().or(error.as_str());
    let words = words.map_or_else(|| String::from_utf8_lossy(&reply.body), Into::into);
    let words = model.without_key(&words, 1);
    let line = words.chars().map(|c| if c.is_control() { ' ' } else { c }).take(LONGEST_DETAIL);
    format!("HTTP {status}: {}", line.collect::<String>().trim())
}
