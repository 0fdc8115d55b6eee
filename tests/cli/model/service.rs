//! Where each service departs from the wire format that it speaks, as its docs and source say.

use serde_json::{Value, json};
use wiremock::Request;

use super::fake::{Asked, Reply};
use super::strict;

pub const WORKSPACE: &str = "wrkspc_test";
/// For each reply.
pub const GEMINI_THINKING_TOKENS: u64 = 4000;
/// For each reply, in dollars.
pub const OPENROUTER_COST: f64 = 0.25;

#[derive(Clone, Copy)]
pub enum Service {
    Plain,
    /// Reports no usage.
    Gateway,
    Gemini,
    /// With a model that lacks this field of a request, if any.
    OpenRouter(Option<&'static str>),
    /// Anthropic, with a key that belongs to no workspace.
    UnscopedAnthropic,
    /// With a context window of this many tokens.
    Ollama(u64),
}

impl Service {
    /// The error for a request, if this service has one of its own.
    pub fn refusal(self, request: &Request, read: &strict::Checked<Asked>) -> Option<Reply> {
        let workspace = request.headers.get("anthropic-workspace-id");
        match (self, read) {
            (Service::Gemini, Err((401, _))) => {
                let details = json!([{"reason": "API_KEY_INVALID", "domain": "googleapis.com"}]);
                Some(gemini_error(400, "API key not valid. Please pass a valid API key.", details))
            }
            (Service::OpenRouter(Some(field)), Ok(asked)) if asked.body.get(field).is_some() => {
                let what =
                    if field == "tools" { "tool use" } else { "the provided 'tool_choice' value" };
                Some(Reply::error(404, &format!("No endpoints found that support {what}.")))
            }
            (Service::UnscopedAnthropic, Ok(_)) if workspace.is_none_or(|id| id != WORKSPACE) => {
                Some(Reply::error(400, "anthropic-workspace-id is required for this key"))
            }
            _ => None,
        }
    }

    /// Turns a plain successful reply into this service's.
    pub fn amend(self, reply: &mut Value) {
        let prompt = reply["usage"]["prompt_tokens"].as_u64().unwrap_or_default();
        let completion = reply["usage"]["completion_tokens"].as_u64().unwrap_or_default();
        match self {
            Service::Plain | Service::UnscopedAnthropic => {}
            Service::Gateway => _ = reply.as_object_mut().unwrap().remove("usage"),
            Service::Gemini => {
                reply["usage"]["total_tokens"] =
                    (prompt + completion + GEMINI_THINKING_TOKENS).into();
            }
            Service::OpenRouter(_) => reply["usage"]["cost"] = OPENROUTER_COST.into(),
            Service::Ollama(window) => {
                reply["system_fingerprint"] = "fp_ollama".into();
                if prompt >= window {
                    reply["usage"]["prompt_tokens"] = (window - (window - 5) / 2).into();
                }
            }
        }
    }

    /// The reply to `GET /api/ps`.
    pub fn loaded_models(self) -> Option<Value> {
        let Service::Ollama(window) = self else { return None };
        let model = |name, window| json!({"name": name, "model": name, "context_length": window});
        Some(json!({"models": [model("other:8b", 131_072), model("test:latest", window)]}))
    }
}

/// Gemini's 429, which has no `Retry-After`. `period` is `Minute` or `Day`.
pub fn gemini_rate_limit(period: &str, delay: &str) -> Reply {
    let quota = format!("GenerateRequestsPer{period}PerProjectPerModel-FreeTier");
    let details = json!([
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]);
    gemini_error(429, "You exceeded your current quota.", details)
}

fn gemini_error(code: u16, message: &str, details: Value) -> Reply {
    let error = json!({"code": code, "message": message, "details": details});
    Reply::Error { status: code, body: json!([{"error": error}]), retry_after: None }
}

pub fn openrouter_limit(status: u16, source: &str, retry_after: Option<u32>) -> Reply {
    let error = json!({"code": status, "message": "Limit.", "metadata": {"limit_source": source}});
    Reply::Error { status, body: json!({"error": error}), retry_after }
}
