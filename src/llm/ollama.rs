//! Where Ollama differs from other servers: the form of its address, and how it cuts a prompt.

use std::net::Ipv6Addr;

use reqwest::Url;
use serde_json::Value;

use super::Request;

const PORT: u16 = 11434;

/// The base of the OpenAI-style API, from a value of `OLLAMA_HOST`.
pub fn base_url(value: &str) -> String {
    let root = root_url(value.trim_matches(['"', '\'']));
    if format!("{root}/").contains("/v1/") {
        return root;
    }
    format!("{}/v1", root.trim_end_matches('/'))
}

/// The server's root, as Ollama's own client reads it.
fn root_url(value: &str) -> String {
    if value.contains("://") {
        return value.to_owned();
    }
    if value == "ollama.com" {
        return format!("https://{value}");
    }
    let (authority, path) = value.split_once('/').unwrap_or((value, ""));
    let authority = match authority.rsplit_once(':') {
        _ if authority.parse::<Ipv6Addr>().is_ok() => format!("[{authority}]:{PORT}"),
        Some(("", port)) => format!("127.0.0.1:{port}"),
        Some(_) if !authority.ends_with(']') => authority.to_owned(),
        _ => format!("{authority}:{PORT}"),
    };
    format!("http://{authority}/{path}")
}

/// Ollama marks its replies, so it is known under any provider's name.
pub fn is_author(reply: &Value) -> bool {
    reply["system_fingerprint"] == "fp_ollama"
}

/// Where the server behind `endpoint` lists its loaded models.
pub fn loaded_models_url(endpoint: &Url) -> Url {
    let root = endpoint.path().rsplit_once("/v1/").map_or("", |(root, _)| root);
    let mut url = endpoint.clone();
    url.set_path(&format!("{root}/api/ps"));
    url
}

/// The context window of a model in that list, in tokens.
pub fn window(loaded_models: &Value, name: &str) -> Option<u64> {
    let name = if name.contains(':') { name.to_owned() } else { format!("{name}:latest") };
    let is_ours =
        |model: &&Value| model["name"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(&name));
    let model = loaded_models["models"].as_array()?.iter().find(is_ours)?;
    model["context_length"].as_u64().filter(|&window| window > 0)
}

/// Whether the model saw only a part of the request. Ollama tells only its own log.
pub fn was_truncated(request: &Request, tokens_read: u64, window: Option<u64>) -> bool {
    let Some(window) = window else {
        return (11..=20).any(|power| is_length_after_cut(tokens_read, 1 << power));
    };
    // A conversation loses whole messages, the first one first, until the rest fits.
    let lost_messages = request.turns.len() > 1 && request.estimated_tokens() > window;
    lost_messages || is_length_after_cut(tokens_read, window)
}

/// Ollama keeps the first four or five tokens, and frees half the rest of the window.
/// Older versions fill the window instead.
fn is_length_after_cut(tokens: u64, window: u64) -> bool {
    let halved = [4, 5].map(|kept| window - window.saturating_sub(kept) / 2);
    halved.contains(&tokens) || (window - 1..=window).contains(&tokens)
}
