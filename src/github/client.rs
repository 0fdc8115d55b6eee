//! Requests: authentication, paging, and retries that never write twice.

use std::sync::Arc;
use std::thread::sleep;

use reqwest::{Method, Url};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::account::Account;
use super::retry::{self, ATTEMPTS, Pace, Reserve, SETTLE};
use super::{Error, Result, Site};
use crate::http::{self, Reply, variable};
use crate::message;

/// Every `path` is relative to the repository (`pulls/1`), or to the API's root if it starts with
/// a slash (`/user`). It may hold a query. Methods block, also in async code.
/// Clones share their state.
#[derive(Clone)]
pub struct Client {
    pub site: Site,
    token: Option<String>,
    http: reqwest::Client,
    runtime: Arc<tokio::runtime::Runtime>,
    pace: Arc<Pace>,
    pub(super) reserve: Arc<Reserve>,
    pub(super) account: Arc<Account>,
}

/// Whether a request may be sent again when we cannot tell if it arrived.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeat {
    Harmless,
    Never,
}

impl Client {
    pub fn new(site: Site) -> message::Result<Self> {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        Ok(Self {
            site,
            token: variable("GITHUB_TOKEN").or_else(|| variable("GH_TOKEN")),
            http: http::client()?,
            runtime: Arc::new(runtime.map_err(message::http_no_client)?),
            pace: Arc::default(),
            reserve: Arc::default(),
            account: Arc::default(),
        })
    }

    /// A public repository can be read without a token, but nothing can be written.
    pub fn require_token(&self) -> message::Result<()> {
        self.token.as_ref().map(drop).ok_or_else(message::github_no_token)
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.call(Method::GET, &self.url(path), None, Repeat::Harmless)
    }

    /// Every page of a list.
    pub fn list<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>> {
        const MAX_PAGES: usize = 100;
        let mut url = self.url(path);
        url.query_pairs_mut().append_pair("per_page", "100");
        let mut items = Vec::new();
        for _ in 0..MAX_PAGES {
            let reply = self.send(Method::GET, &url, None, Repeat::Harmless)?;
            items.extend(parse::<Vec<T>>(&Method::GET, &url, &reply)?);
            // Only the link's query is used, so no link can lead the token elsewhere.
            match next_page(&reply) {
                Some(query) if url.query() != Some(query) => url.set_query(Some(query)),
                _ => return Ok(items),
            }
        }
        let request = describe(&Method::GET, &url);
        Err(Error::without_reply(message::github_too_many_pages(request, MAX_PAGES), false))
    }

    pub fn patch<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<T> {
        self.call(Method::PATCH, &self.url(path), Some(body), Repeat::Harmless)
    }

    pub fn delete(&self, path: &str) -> Result<()> {
        self.send(Method::DELETE, &self.url(path), None, Repeat::Harmless).map(drop)
    }

    /// A POST that does no harm when it is repeated, such as a label, a reaction or a git object.
    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<T> {
        self.pace.before_creating();
        self.call(Method::POST, &self.url(path), Some(body), Repeat::Harmless)
    }

    /// A POST that must happen once. GitHub may fail after it has written, so after a server
    /// error or a lost reply, `find` looks for the result before the request is sent again.
    pub fn create<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &Value,
        find: impl Fn() -> Result<Option<T>>,
    ) -> Result<T> {
        let mut attempt = 1;
        loop {
            self.pace.before_creating();
            let error = match self.call(Method::POST, &self.url(path), Some(body), Repeat::Never) {
                Err(error) if error.uncertain => error,
                certain => return certain,
            };
            sleep(SETTLE);
            match find()? {
                Some(found) => return Ok(found),
                None if attempt == ATTEMPTS => return Err(error),
                None => attempt += 1,
            }
        }
    }

    /// The `data` of a GraphQL query.
    pub fn graphql(&self, query: &str, variables: Value) -> Result<Value> {
        self.query(query, variables, Repeat::Harmless)
    }

    /// For a query that may time out. It would only do so again, and GitHub takes extra points
    /// off the rate limit each time, so the caller should ask for less.
    pub(super) fn large_graphql(&self, query: &str, variables: Value) -> Result<Value> {
        self.query(query, variables, Repeat::Never)
    }

    fn query(&self, query: &str, variables: Value, repeat: Repeat) -> Result<Value> {
        let (url, body) = (&self.site.graphql, json!({ "query": query, "variables": variables }));
        let reply = self.send(Method::POST, url, Some(&body), repeat)?;
        let mut answer: Value = parse(&Method::POST, url, &reply)?;
        if answer["data"].is_null() || !answer["errors"][0].is_null() {
            return Err(Error::from_graphql(&reply, self.token.as_deref()));
        }
        Ok(answer["data"].take())
    }

    fn url(&self, path: &str) -> Url {
        let (path, query) = path.split_once('?').map_or((path, None), |(a, b)| (a, Some(b)));
        let root = self.site.api.path().trim_end_matches('/');
        let full = match path.strip_prefix('/') {
            Some(path) => format!("{root}/{path}"),
            None => format!("{root}/repos/{}/{path}", self.site.repository()),
        };
        let mut url = self.site.api.clone();
        url.set_path(full.trim_end_matches('/'));
        url.set_query(query);
        url
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        url: &Url,
        body: Option<&Value>,
        repeat: Repeat,
    ) -> Result<T> {
        parse(&method, url, &self.send(method.clone(), url, body, repeat)?)
    }

    fn send(
        &self,
        method: Method,
        url: &Url,
        body: Option<&Value>,
        repeat: Repeat,
    ) -> Result<Reply> {
        let request = describe(&method, url);
        let mut attempt = 1;
        loop {
            let backoff = |error: &Error| {
                (!error.uncertain || repeat == Repeat::Harmless).then(|| retry::backoff(attempt))
            };
            let (wait, error) = match self.send_once(method.clone(), url, body) {
                Ok(reply) if reply.status.is_success() => {
                    self.reserve.note(&reply);
                    return Ok(reply);
                }
                Ok(reply) => match Error::from_reply(&request, &reply, self.token.as_deref()) {
                    error if error.is_rate_limited() => {
                        (retry::rate_limit_wait(&reply, &error, attempt), error)
                    }
                    error if error.uncertain => (backoff(&error), error),
                    error => return Err(error),
                },
                Err(cause) => {
                    let message = message::github_no_reply(&request, cause.message());
                    let sent = !matches!(cause, http::Error::Unreachable(_));
                    let error = Error::without_reply(message, sent);
                    (backoff(&error).filter(|_| cause != http::Error::TooLarge), error)
                }
            };
            sleep(wait.filter(|_| attempt < ATTEMPTS).ok_or(error)?);
            attempt += 1;
        }
    }

    fn send_once(
        &self,
        method: Method,
        url: &Url,
        body: Option<&Value>,
    ) -> std::result::Result<Reply, http::Error> {
        let mut request = self
            .http
            .request(method, url.clone())
            .header("Accept", "application/vnd.github+json")
            .header("X-GitHub-Api-Version", "2022-11-28");
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        if let Some(body) = body {
            request = request.json(body);
        }
        // `block_on` would panic when async code reads a file through a snapshot.
        let (sender, receiver) = std::sync::mpsc::channel();
        self.runtime.spawn(async move { sender.send(http::send(request).await) });
        receiver.recv().expect("the runtime outlives its requests")
    }
}

/// Names a request in an error. A file's path is left out: encoded, it could not be masked.
fn describe(method: &Method, url: &Url) -> String {
    let path = url.path();
    format!(
        "{method} {}",
        path.find("/contents/").map_or(path, |at| &path[..at + "/contents".len()])
    )
}

fn parse<T: DeserializeOwned>(method: &Method, url: &Url, reply: &Reply) -> Result<T> {
    let body = if reply.body.is_empty() { b"null" } else { &reply.body[..] };
    serde_json::from_slice(body).map_err(|cause| {
        Error::without_reply(message::github_bad_reply(describe(method, url), cause), true)
    })
}

/// The query of the `rel="next"` link.
fn next_page(reply: &Reply) -> Option<&str> {
    let link = reply.header("link")?.split('<').find(|link| link.contains("rel=\"next\""))?;
    Some(link.split_once('>')?.0.split_once('?')?.1)
}

/// For a field that may be null.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> std::result::Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
