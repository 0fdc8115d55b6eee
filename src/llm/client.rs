//! Sends requests to one model: retries, timeouts, and what it learns about the server on the way.

use std::pin::pin;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use reqwest::{RequestBuilder, StatusCode};
use serde_json::Value;
use tokio::sync::OnceCell;
use tokio::time::{Instant, timeout_at};

use super::ledger::Ledger;
use super::rejection::{Rejection, Remedy};
use super::usage::likely_tokens;
use super::wire::{Api, Dialect};
use super::{Answer, Model, Request, Usage, ollama};
use crate::http::{self, Reply};
use crate::message::{self, Message, Result};

const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(500))
    .with_max_times(3)
    .with_jitter();
/// How long a request may wait in the queue of a server that is answering others.
const LONGEST_EXCHANGE: Duration = Duration::from_secs(3600);
/// After this many timeouts in a row, the server is taken to be hung.
const MAX_TIMEOUTS: u32 = 3;
/// After this many requests in a row have used up their retries, the server is taken to be down.
const MAX_GIVEN_UP: u32 = 24;
/// A shorter key, such as `test` for a local server, may well be a word of the document.
const SHORTEST_REAL_KEY: usize = 16;

/// One run's connection to a model. After a failure that no other request would escape, such as
/// a refused key, it sends nothing more, so make a new one for each run.
pub struct Client {
    model: Model,
    http: reqwest::Client,
    ledger: Ledger,
    state: Mutex<State>,
    stopped: OnceLock<Message>,
    ollama_window: OnceCell<Option<u64>>,
}

struct State {
    dialect: Dialect,
    refused: Vec<Dialect>,
    last_reply: Option<Instant>,
    timeouts: u32,
    given_up: u32,
    /// The estimated tokens of the shortest request that did not fit the context.
    too_long: u64,
}

impl Client {
    pub fn new(model: Model) -> Result<Self> {
        if model.needs_key && model.key.is_none() {
            return Err(model.missing_key());
        }
        let state = Mutex::new(State {
            dialect: model.first_dialect(),
            refused: Vec::new(),
            last_reply: None,
            timeouts: 0,
            given_up: 0,
            too_long: u64::MAX,
        });
        let ledger = Ledger::new(model.budget(), model.price);
        Ok(Self {
            model,
            http: http::client()?,
            ledger,
            state,
            stopped: OnceLock::new(),
            ollama_window: OnceCell::new(),
        })
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Everything so far, including retries and replies that were billed but unusable.
    pub fn usage(&self) -> Usage {
        self.ledger.spent()
    }

    /// What `request` is expected to take, going by the replies so far.
    pub fn forecast(&self, request: &Request) -> Usage {
        self.ledger.forecast(request.estimated_usage())
    }

    /// Whether the budget has held a request back. A smaller one may still fit.
    pub fn is_over_budget(&self) -> bool {
        self.ledger.has_refused()
    }

    /// Whether a request as long as this one has been too long for the model.
    pub fn is_too_long(&self, request: &Request) -> bool {
        request.estimated_tokens() >= self.state().too_long
    }

    /// Why no more requests are sent, if that is so.
    pub fn stopped(&self) -> Option<&Message> {
        self.stopped.get()
    }

    pub async fn ask(&self, request: &Request) -> Result<Answer> {
        loop {
            let dialect = self.state().dialect;
            let attempts = (|| self.attempt(request, dialect))
                .retry(BACKOFF)
                .when(|rejection| matches!(rejection.remedy, Remedy::Retry(_)))
                .adjust(|rejection, delay| match rejection.remedy {
                    Remedy::Retry(Some(asked)) => delay.and(Some(asked)),
                    _ => delay,
                });
            match attempts.await {
                Ok(answer) => {
                    self.state().given_up = 0;
                    return Ok(answer);
                }
                Err(Rejection { remedy: Remedy::Speak(next), .. }) if self.step(dialect, next) => {}
                Err(rejection) => return Err(self.give_up(request, rejection)),
            }
        }
    }

    /// Ends one request, and with it the run if no other would fare better.
    fn give_up(
        &self,
        request: &Request,
        Rejection { message, remedy, is_fatal }: Rejection,
    ) -> Message {
        let mut state = self.state();
        state.given_up += u32::from(matches!(remedy, Remedy::Retry(_)));
        if remedy == Remedy::Shorten {
            state.too_long = state.too_long.min(request.estimated_tokens());
        }
        if is_fatal || state.given_up >= MAX_GIVEN_UP {
            return self.stopped.get_or_init(|| message).clone();
        }
        message
    }

    /// Leaves a dialect for the rest of the run. False if there is none left to try.
    fn step(&self, from: Dialect, to: Dialect) -> bool {
        let mut state = self.state();
        if state.dialect == from && !state.refused.contains(&to) {
            state.refused.push(from);
            state.dialect = to;
        }
        state.dialect != from
    }

    async fn attempt(&self, request: &Request, dialect: Dialect) -> Result<Answer, Rejection> {
        let reservation = self.ledger.reserve(request.estimated_usage()).await;
        if let Some(reason) = self.stopped() {
            return Err(Rejection::of_run(reason.clone()));
        }
        let reservation =
            reservation.map_err(|overrun| Rejection::of_request(overrun.message()))?;
        let api = self.model.api;
        let post = self.post().json(&api.body(&self.model, dialect, request));
        let reply = match self.exchange(post).await {
            Ok(reply) => reply,
            Err(error) => {
                if !matches!(error, http::Error::Unreachable(_)) {
                    reservation.settle_unanswered();
                }
                return Err(self.without_reply(&error));
            }
        };
        self.note_reply();
        let text = self.model.without_key(&String::from_utf8_lossy(&reply.body), SHORTEST_REAL_KEY);
        let body: Value = serde_json::from_str(&text).unwrap_or_default();
        let (reported, answer) = (api.usage(&self.model, &body), api.answer(&body, request));
        let is_cut_off = answer.as_ref().is_err_and(|cause| *cause == message::llm_cut_off());
        let written =
            if is_cut_off { self.model.max_output_tokens.into() } else { likely_tokens(&text) };
        let usage = reservation.settle(billed(reply.status, reported, request, written));
        if let Some(rejection) = Rejection::find(&self.model, dialect, &reply, &body) {
            return Err(rejection);
        }
        if self.was_truncated(request, &body, reported.input_tokens).await {
            let message = message::llm_truncated(reported.input_tokens, request.estimated_tokens());
            return Err(Rejection::of_request(message).with(Remedy::Shorten));
        }
        answer.map(|answer| Answer { usage, ..answer }).map_err(Rejection::of_request)
    }

    fn post(&self) -> RequestBuilder {
        let mut post = self.http.post(self.model.url.clone()).timeout(LONGEST_EXCHANGE);
        if self.model.api == Api::Messages {
            // The version that gateways know. Our requests are valid under later ones too.
            post = post.header("anthropic-version", "2023-06-01");
            if let Some(id) = &self.model.workspace_id {
                post = post.header("anthropic-workspace-id", id);
            }
        }
        self.with_key(post)
    }

    fn with_key(&self, request: RequestBuilder) -> RequestBuilder {
        match &self.model.key {
            None => request,
            Some(key) if self.model.api == Api::Messages => request.header("x-api-key", key),
            Some(key) if self.model.provider == "azure" => request.header("api-key", key),
            Some(key) => request.bearer_auth(key),
        }
    }

    /// The timeout runs from the server's last reply to anyone: a local server works through a queue.
    async fn exchange(&self, post: RequestBuilder) -> Result<Reply, http::Error> {
        let mut sending = pin!(http::send(post));
        let mut since = Instant::now();
        loop {
            if let Ok(result) = timeout_at(since + self.model.timeout, &mut sending).await {
                return result;
            }
            let last_reply = self.state().last_reply;
            since = last_reply.filter(|&last| last > since).ok_or(http::Error::TimedOut)?;
        }
    }

    fn note_reply(&self) {
        let mut state = self.state();
        state.last_reply = Some(Instant::now());
        state.timeouts = 0;
    }

    fn without_reply(&self, error: &http::Error) -> Rejection {
        let message = message::llm_no_reply(self.model.address(), error.message());
        let mut state = self.state();
        match error {
            http::Error::Unreachable(_) => Rejection::of_run(message).with(Remedy::Retry(None)),
            http::Error::Interrupted(_) => Rejection::of_request(message).with(Remedy::Retry(None)),
            http::Error::TooLarge => Rejection::of_request(message),
            http::Error::TimedOut => {
                state.timeouts += 1;
                let seconds = self.model.timeout.as_secs();
                Rejection {
                    message: message::llm_timed_out(self.model.address(), seconds),
                    remedy: Remedy::None,
                    is_fatal: state.last_reply.is_none() || state.timeouts >= MAX_TIMEOUTS,
                }
            }
        }
    }

    /// Some servers cut a prompt that is too long, and only their count of its tokens shows it.
    async fn was_truncated(&self, request: &Request, reply: &Value, tokens_read: u64) -> bool {
        let is_ollama = self.model.provider == "ollama" || ollama::is_author(reply);
        (1..request.fewest_tokens()).contains(&tokens_read)
            || is_ollama && ollama::was_truncated(request, tokens_read, self.ollama_window().await)
    }

    /// Asked for once, after a reply: until then the model may not be loaded.
    async fn ollama_window(&self) -> Option<u64> {
        let ask = async || {
            let get = self.with_key(self.http.get(ollama::loaded_models_url(&self.model.url)));
            let loaded = serde_json::from_slice(&http::send(get).await.ok()?.body).ok()?;
            ollama::window(&loaded, &self.model.name)
        };
        *self.ollama_window.get_or_init(ask).await
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a reply reports, with estimates for the counts that gateways leave out or set to zero.
fn billed(status: StatusCode, reported: Usage, request: &Request, written_tokens: u64) -> Usage {
    // Behind a gateway that has timed out, the model is still at work.
    if !status.is_success() && status != StatusCode::GATEWAY_TIMEOUT {
        return reported;
    }
    let usual = request.estimated_usage();
    let or_estimate = |count, estimate| if count == 0 { estimate } else { count };
    Usage {
        input_tokens: or_estimate(reported.input_tokens, usual.input_tokens),
        output_tokens: or_estimate(reported.output_tokens, written_tokens.max(usual.output_tokens)),
        ..reported
    }
}

impl Model {
    /// The JSON that is sent for `request`, unless the server turns a part of it down.
    pub fn body(&self, request: &Request) -> Value {
        self.api.body(self, self.first_dialect(), request)
    }

    /// Anthropic caches a prompt only once it has begun to answer a request with it.
    pub fn caches_after_first_reply(&self) -> bool {
        self.api == Api::Messages
    }

    pub(super) fn missing_key(&self) -> Message {
        message::llm_no_key(self.label(), &self.key_variables)
    }

    fn first_dialect(&self) -> Dialect {
        let limit = if matches!(self.provider, "openai" | "azure") {
            Dialect::NEW_LIMIT
        } else {
            Dialect::OLD_LIMIT
        };
        let limit = (self.api == Api::Chat).then_some(limit);
        Dialect { output: self.output, limit, keeps_thinking: true }
    }
}
