//! Requests and replies, as the endpoints see them.

use std::collections::BTreeMap;
use std::io::Write;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use wiremock::{Request, ResponseTemplate};

use super::REPOSITORY;

#[derive(Clone, Debug)]
pub struct Call {
    pub method: String,
    /// Decoded. Relative to the repository (`pulls/1`), or else from the root (`/user`).
    pub path: String,
    pub query: BTreeMap<String, String>,
    pub body: Value,
    url: reqwest::Url,
}

impl Call {
    pub(super) fn new(request: &Request) -> Self {
        let mut url = request.url.clone();
        let host = request.headers["host"].to_str().unwrap();
        url.set_port(host.rsplit(':').next().unwrap().parse().ok()).unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        let full = percent_decode_str(url.path()).decode_utf8_lossy().into_owned();
        let path = match full.strip_prefix(&format!("/repos/{REPOSITORY}")) {
            Some(rest) if !rest.ends_with('/') => rest.trim_start_matches('/'),
            _ => &full,
        };
        Self {
            method: request.method.to_string(),
            path: path.to_owned(),
            query: url.query_pairs().into_owned().collect(),
            body: serde_json::from_slice(&request.body).unwrap_or_default(),
            url,
        }
    }

    /// For `match (call.method.as_str(), &call.segments()[..])`. A path from the root starts
    /// with an empty segment.
    pub fn segments(&self) -> Vec<&str> {
        self.path.split('/').collect()
    }

    /// Decoded after the split, so an encoded slash is part of it.
    pub(super) fn last_segment(&self) -> Option<String> {
        let last = self.url.path_segments()?.next_back()?;
        Some(percent_decode_str(last).decode_utf8_lossy().into_owned())
    }

    pub fn is(&self, method: &str, path_end: &str) -> bool {
        self.method == method && self.path.ends_with(path_end)
    }

    pub fn is_write(&self) -> bool {
        self.method != "GET" && self.path != "/graphql"
    }

    /// A string in the body, or the empty string.
    pub fn text(&self, field: &str) -> &str {
        self.body[field].as_str().unwrap_or_default()
    }

    pub(super) fn link_to_page(&self, page: usize) -> String {
        let mut query = self.query.clone();
        query.insert("page".into(), page.to_string());
        let mut url = self.url.clone();
        url.query_pairs_mut().clear().extend_pairs(query);
        format!("<{url}>; rel=\"next\"")
    }

    /// `.ci/github.sh` validates the recorded requests against GitHub's own descriptions.
    pub(super) fn record(&self) {
        let Some(log) = std::env::var_os("PROOFREAD_TEST_REQUESTS") else { return };
        let Self { method, query, body, url, .. } = self;
        let line = json!({ "method": method, "path": url.path(), "query": query, "body": body });
        let mut file = std::fs::File::options().create(true).append(true).open(log).unwrap();
        file.write_all(format!("{line}\n").as_bytes()).unwrap();
    }
}

pub struct Reply {
    pub status: u16,
    pub body: Value,
    headers: Vec<(&'static str, String)>,
}

impl Reply {
    pub fn new(status: u16, body: Value) -> Self {
        Self { status, body, headers: Vec::new() }
    }

    pub fn ok(body: Value) -> Self {
        Self::new(200, body)
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::new(status, json!({ "message": message }))
    }

    pub fn invalid(reason: &str) -> Self {
        Self::new(422, json!({ "message": "Unprocessable Entity", "errors": [reason] }))
    }

    pub fn not_found() -> Self {
        Self::error(404, "Not Found")
    }

    pub fn forbidden() -> Self {
        Self::error(403, "Resource not accessible by integration")
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub(super) fn into_response(self) -> ResponseTemplate {
        ResponseTemplate::new(self.status).append_headers(self.headers).set_body_json(self.body)
    }
}

/// The refusal of a comment's body, if GitHub would refuse it.
pub fn refuse_body(body: &str) -> Option<Reply> {
    match body.chars().count() {
        0 => Some(Reply::invalid("Body cannot be blank")),
        65_537.. => Some(Reply::invalid("Body is too long (maximum is 65536 characters)")),
        _ => None,
    }
}
