//! A stateful GitHub, backed by a real git repository, that rejects what GitHub rejects.

mod conversation;
mod git_data;
mod graphql;
mod permissions;
mod pulls;
mod repository;
mod reviews;
mod wire;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use wiremock::{Mock, MockServer, Request, matchers};

pub use self::conversation::Comment;
pub use self::permissions::Permissions;
pub use self::pulls::Pull;
pub use self::repository::Repository;
pub use self::reviews::{Thread, apply_suggestions};
pub use self::wire::{Call, Reply};

pub const REPOSITORY: &str = "acme/docs";
pub const TOKEN: &str = "fake-github-token";
/// The account of [`TOKEN`].
pub const BOT: &str = "github-actions[bot]";
/// Has write permission. Everyone else can only read.
pub const MAINTAINER: &str = "maintainer";

/// Sees a request before the usual endpoints do, and may answer it: a fault, or more endpoints.
type Hook = Box<dyn FnMut(&mut State, &Call) -> Option<Reply> + Send>;

pub struct Fake {
    server: MockServer,
    state: Arc<Mutex<State>>,
}

pub struct State {
    pub git: Repository,
    pub pulls: BTreeMap<u64, Pull>,
    pub comments: Vec<Comment>,
    pub threads: Vec<Thread>,
    /// The bodies of the submitted reviews.
    pub reviews: Vec<String>,
    pub calls: Vec<Call>,
    /// The account of the token.
    pub login: String,
    pub read_only: bool,
    /// None for a token that may do everything.
    pub permissions: Option<Permissions>,
    /// How many requests those refused.
    pub refused: usize,
    /// The most items on a page, whatever was asked for.
    pub page_size: usize,
    hooks: Vec<Hook>,
    last_id: u64,
    last_number: u64,
}

impl Fake {
    /// A repository whose default branch, `main`, holds `files`.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let state = Arc::new(Mutex::new(State::new(files)));
        let shared = Arc::clone(&state);
        let respond = move |request: &Request| lock(&shared).receive(request).into_response();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let server = runtime.block_on(async {
            let server = MockServer::builder().disable_request_recording().start().await;
            Mock::given(matchers::any()).respond_with(respond).mount(&server).await;
            server
        });
        Self { server, state }
    }

    /// Drop it before running the binary: the server needs it too.
    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn url(&self) -> String {
        self.server.uri()
    }

    /// What GitHub Actions would set, apart from the event.
    pub fn environment(&self) -> [(&'static str, String); 6] {
        [
            ("GITHUB_TOKEN", TOKEN.into()),
            ("GITHUB_REPOSITORY", REPOSITORY.into()),
            ("GITHUB_API_URL", self.url()),
            ("GITHUB_GRAPHQL_URL", format!("{}/graphql", self.url())),
            ("GITHUB_SERVER_URL", "https://github.test".into()),
            ("GITHUB_RUN_ID", "77".into()),
        ]
    }

    /// The newest hook is asked first. To let a request through and then spoil the reply, a hook
    /// calls [`State::answer`] itself.
    pub fn hook(&self, hook: impl FnMut(&mut State, &Call) -> Option<Reply> + Send + 'static) {
        self.state().hooks.push(Box::new(hook));
    }

    /// A hook for the next request with this method whose path ends in `path`.
    pub fn once(
        &self,
        method: &'static str,
        path: &'static str,
        hook: impl FnOnce(&mut State, &Call) -> Reply + Send + 'static,
    ) {
        let mut hook = Some(hook);
        self.hook(move |state, call| Some(hook.take_if(|_| call.is(method, path))?(state, call)));
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn new(files: &[(&str, &str)]) -> Self {
        Self {
            git: Repository::new(files),
            pulls: BTreeMap::new(),
            comments: Vec::new(),
            threads: Vec::new(),
            reviews: Vec::new(),
            calls: Vec::new(),
            login: BOT.into(),
            read_only: false,
            permissions: None,
            refused: 0,
            page_size: 100,
            hooks: Vec::new(),
            last_id: 5_000_000_000,
            last_number: 0,
        }
    }

    pub fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// Issues and pull requests share their numbers.
    pub fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    fn receive(&mut self, request: &Request) -> Reply {
        let call = Call::new(request);
        call.record();
        self.calls.push(call.clone());
        let header = |name: &str| request.headers.get(name).and_then(|value| value.to_str().ok());
        match (header("user-agent"), header("x-github-api-version"), header("authorization")) {
            (None, ..) => Reply::error(403, "Request forbidden by administrative rules"),
            (_, Some(version), _) if version != "2022-11-28" => Reply::error(400, "Bad version"),
            (.., Some(token)) if token != format!("Bearer {TOKEN}") => {
                Reply::error(401, "Bad credentials")
            }
            (.., None) if call.method != "GET" => Reply::error(401, "Requires authentication"),
            _ if self.read_only && call.is_write() => Reply::forbidden(),
            _ if let Some(refusal) = permissions::refusal(self, &call) => {
                self.refused += 1;
                refusal
            }
            _ => self.ask_hooks(&call).unwrap_or_else(|| self.answer(&call)),
        }
    }

    fn ask_hooks(&mut self, call: &Call) -> Option<Reply> {
        let mut hooks = std::mem::take(&mut self.hooks);
        let reply = hooks.iter_mut().rev().find_map(|hook| hook(self, call));
        self.hooks = hooks;
        reply
    }

    /// What the usual endpoints say.
    pub fn answer(&mut self, call: &Call) -> Reply {
        let routes =
            [conversation::route, git_data::route, graphql::route, pulls::route, reviews::route];
        routes.iter().find_map(|route| route(self, call)).unwrap_or_else(Reply::not_found)
    }

    /// One page of a list, with its `Link` header.
    pub fn page(&self, call: &Call, items: Vec<Value>) -> Reply {
        let number = |name| call.query.get(name).and_then(|value| value.parse::<usize>().ok());
        let size = number("per_page").unwrap_or(30).min(self.page_size);
        let page = number("page").unwrap_or(1);
        let more = items.len() > page * size;
        let reply = Reply::ok(items.into_iter().skip((page - 1) * size).take(size).collect());
        if more { reply.header("link", &call.link_to_page(page + 1)) } else { reply }
    }
}

pub fn user(login: &str) -> Value {
    let is_bot = login.ends_with("[bot]") || login == "Copilot";
    json!({ "login": login, "type": if is_bot { "Bot" } else { "User" } })
}
