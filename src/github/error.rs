//! Why a request failed.

use serde_json::Value;

use crate::http::Reply;
use crate::message::{self, Message};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub struct Error {
    /// None when no reply came, or none that we could read.
    pub status: Option<u16>,
    /// GitHub's own words.
    pub reason: String,
    /// A write may have happened all the same.
    pub(super) uncertain: bool,
    rate_limited: bool,
    message: Message,
}

impl Error {
    pub(super) fn without_reply(message: Message, uncertain: bool) -> Self {
        Self { status: None, reason: String::new(), uncertain, rate_limited: false, message }
    }

    /// `request` is the method and the path. A proxy may repeat our `token` in its reply.
    pub(super) fn from_reply(request: &str, reply: &Reply, token: Option<&str>) -> Self {
        let status = reply.status.as_u16();
        let reason = reason(&reply.body, token);
        let words = reason.to_lowercase();
        let limit_named = reply.header("retry-after").is_some()
            || reply.header("x-ratelimit-remaining") == Some("0")
            || words.contains("rate limit");
        let rate_limited = status == 429
            || status == 403 && limit_named
            || status == 422 && words.contains("too quickly");
        let advice = match status {
            _ if rate_limited => message::github_advice_rate_limit(),
            300..=399 => message::github_advice_redirect(),
            401 => message::github_advice_token(),
            403 => match reply.header("x-accepted-github-permissions") {
                Some(permissions) => message::github_advice_grant(permissions),
                None => message::github_advice_permissions(),
            },
            404 => message::github_advice_not_found(),
            _ => message::github_advice_again(),
        };
        let message = message::github_refused(request, status, &reason, advice);
        // 501 says that the server, or a proxy, has no such thing.
        let uncertain = status >= 500 && status != 501;
        Self { status: Some(status), reason, uncertain, rate_limited, message }
    }

    /// GraphQL refuses with status 200 and a list of errors.
    pub(super) fn from_graphql(reply: &Reply, token: Option<&str>) -> Self {
        let reason = reason(&reply.body, token);
        let message = message::github_graphql_refused(&reason);
        Self { reason, ..Self::without_reply(message, false) }
    }

    pub fn is_not_found(&self) -> bool {
        self.status == Some(404)
    }

    /// The token may not do this. For what a token may not see, GitHub says "not found".
    pub fn is_denied(&self) -> bool {
        matches!(self.status, Some(403 | 404)) && !self.rate_limited
    }

    /// GitHub understood the request and will not have it.
    pub fn is_invalid(&self) -> bool {
        self.status == Some(422) && !self.rate_limited
    }

    /// A query ran out of time or of resources, and a smaller one may succeed.
    pub(super) fn is_too_costly(&self) -> bool {
        matches!(self.status, Some(502 | 504)) || self.reason.contains("Resource limits")
    }

    pub(super) fn is_rate_limited(&self) -> bool {
        self.rate_limited
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        error.message
    }
}

/// The `message` of an error reply and its `errors`, which are strings or objects.
fn reason(body: &[u8], token: Option<&str>) -> String {
    const MAX_CHARACTERS: usize = 300;
    /// A shorter one is a stand-in, and may be part of a word.
    const SHORTEST_TOKEN: usize = 8;
    let body: Value = serde_json::from_slice(body).unwrap_or_default();
    let details = body["errors"].as_array().into_iter().flatten();
    let parts: Vec<&str> = std::iter::once(&body["message"])
        .chain(details)
        .filter_map(|part| part.as_str().or(part["message"].as_str()).or(part["code"].as_str()))
        .collect();
    let words = parts.join(": ");
    let token = token.filter(|token| token.len() >= SHORTEST_TOKEN);
    let words = token.into_iter().fold(words, |words, token| words.replace(token, "***"));
    words.chars().filter(|c| !c.is_control()).take(MAX_CHARACTERS).collect()
}
