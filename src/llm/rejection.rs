//! Reads a server's error: what to tell the user, and whether anything is worth trying again.

use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::Model;
use super::wire::{Dialect, Output};
use crate::http::Reply;
use crate::message::{self, Message};

const LONGEST_WAIT: Duration = Duration::from_secs(120);
const LONGEST_DETAIL: usize = 300;

static PHRASES: LazyLock<Phrases> =
    LazyLock::new(|| toml::from_str(include_str!("phrases.toml")).expect("the phrases are valid"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Phrases {
    out_of_money: Vec<String>,
    credit_is_held: Vec<String>,
    bad_key: Vec<String>,
    not_offered: Vec<String>,
    no_workspace: Vec<String>,
    filtered: Vec<String>,
    unknown_model: Vec<String>,
    unsupported: Vec<String>,
    too_long: Vec<String>,
}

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
    /// The request does not fit the model's context, so the caller has to divide it.
    Shorten,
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
        let error = error.or(body.pointer("/choices/0/error").filter(|error| error.is_object()));
        let status = match (reply.status.is_success(), error) {
            (true, None) => return None,
            (true, Some(error)) => error["code"].as_u64().unwrap_or(500),
            (false, _) => reply.status.as_u16().into(),
        };
        let error = error.unwrap_or(body);
        let detail = detail(model, status, error, reply);
        let said = error.to_string().to_lowercase();
        let mentions = |phrases: &[String]| phrases.iter().any(|phrase| said.contains(phrase));
        let other_dialect = other_dialect(dialect, &said).map_or(Remedy::None, Remedy::Speak);
        let rejection = match status {
            402 if reply.retry_after().is_some() || mentions(&PHRASES.credit_is_held) => {
                Self::busy(message::llm_credit_held(detail), reply, error)
            }
            _ if status == 402 || mentions(&PHRASES.out_of_money) => {
                Self::of_run(message::llm_quota(detail))
            }
            _ if mentions(&PHRASES.filtered) => Self::of_request(message::llm_refused()),
            _ if mentions(&PHRASES.no_workspace) => Self::of_run(message::llm_no_workspace(detail)),
            _ if matches!(status, 401 | 403) || mentions(&PHRASES.bad_key) => {
                Self::of_run(match model.key {
                    None => model.missing_key(),
                    Some(_) => message::llm_key_refused(detail, &model.key_variables),
                })
            }
            407 => Self::of_run(message::llm_proxy_refused(detail)),
            400 if mentions(&PHRASES.not_offered) => Self::of_run(message::llm_not_offered(detail)),
            404 if mentions(&PHRASES.unsupported) => {
                Self::of_run(message::llm_rejected(detail)).with(other_dialect)
            }
            _ if matches!(status, 300..400 | 404) || mentions(&PHRASES.unknown_model) => {
                Self::of_run(message::llm_not_found(model.label(), model.address(), detail))
            }
            _ if status == 413 || mentions(&PHRASES.too_long) => {
                // vLLM counts the longest allowed reply against the context.
                let is_reply_too_long = dialect.limit.is_some()
                    && (said.contains("completion") || said.contains(Dialect::OLD_LIMIT));
                let unlimited = Remedy::Speak(Dialect { limit: None, ..dialect });
                Self::of_request(message::llm_too_long(detail)).with(if is_reply_too_long {
                    unlimited
                } else {
                    Remedy::Shorten
                })
            }
            408 | 409 | 429 | 500.. => Self::busy(message::llm_unavailable(detail), reply, error),
            _ => Self::of_request(message::llm_rejected(detail)).with(other_dialect),
        };
        Some(rejection)
    }

    /// A wait that is too long for one request is too long for the others as well.
    fn busy(message: Message, reply: &Reply, error: &Value) -> Self {
        match reply.retry_after().or_else(|| retry_delay(error)) {
            Some(wait) if wait > LONGEST_WAIT => Self::of_run(message),
            _ if reply.header("x-should-retry") == Some("false") => Self::of_request(message),
            wait => Self::of_request(message).with(Remedy::Retry(wait)),
        }
    }
}

/// Gemini names the wait in the error's details, as `"34s"`.
fn retry_delay(error: &Value) -> Option<Duration> {
    let delay = error["details"].as_array()?.iter().find_map(|it| it["retryDelay"].as_str())?;
    let seconds: f64 = delay.strip_suffix('s')?.parse().ok()?;
    // It drops the fraction of a second.
    Duration::try_from_secs_f64(seconds + 1.0).ok()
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
    // OpenRouter's own message only says that the provider behind it has failed.
    let words = error["metadata"]["raw"].as_str().or(error["message"].as_str()).or(error.as_str());
    let words = words.map_or_else(|| String::from_utf8_lossy(&reply.body), Into::into);
    let words = model.without_key(&words, 1);
    let line = words.chars().map(|c| if c.is_control() { ' ' } else { c }).take(LONGEST_DETAIL);
    format!("HTTP {status}: {}", line.collect::<String>().trim())
}
