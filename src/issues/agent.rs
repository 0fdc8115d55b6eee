//! The tool loop: asks the model, runs its calls, and stops at a result or at a limit.

use serde_json::Value;

use super::{Desk, Spent};
use crate::llm::{self, Answer, Budget, Call, Overrun, Request, Tool, Turn, Usage, UserSettings};
use crate::message::{self, Message, Result};

const MAX_CALLS_IN_A_STEP: usize = 20;
const TRIMMED: &str = "This result was dropped to save room. Call the tool again if you need it.";

/// A job that a model does with tools.
pub(super) trait Task {
    type Outcome;
    const PROMPT: &str;
    const LIMITS: Limits;

    fn tools() -> Vec<Tool>;

    /// The first message. It is asked for again whenever the history is trimmed, so it can hold
    /// what must outlive that.
    fn brief(&self) -> String;

    /// `after_refusal` says that an earlier call of the same reply was refused.
    fn call(&mut self, call: &Call, after_refusal: bool) -> Result<Step<Self::Outcome>, Stop>;

    /// Takes a reply without a call.
    fn hear(&mut self, text: &str) -> Step<Self::Outcome>;
}

/// For one task. The budget of the whole run holds too.
pub(super) struct Limits {
    pub steps: usize,
    pub usd: f64,
    /// Stands in for `usd` where the model's price is unknown.
    pub tokens: u64,
    /// The size of a request, in tokens, past which old results are dropped.
    pub history: u64,
}

pub(super) enum Step<T> {
    /// What the model is told.
    Continue(String),
    Done(T),
}

/// Why a call did nothing.
pub(super) enum Stop {
    /// The model is told the reason, and the loop goes on.
    Refused(String),
    /// The run ends.
    Failed(Message),
}

impl<T: Into<Message>> From<T> for Stop {
    fn from(cause: T) -> Self {
        Stop::Failed(cause.into())
    }
}

pub(super) fn refuse<T>(reason: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Refused(reason.into()))
}

pub(super) struct Agent {
    client: llm::Client,
    runtime: tokio::runtime::Runtime,
}

impl Agent {
    pub fn new(desk: &Desk) -> Result<Self> {
        let user = UserSettings::load()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(message::http_no_client)?;
        Ok(Self { client: desk.model(&user)?, runtime })
    }

    /// Whether a failure, such as a refused key, would meet every further request.
    pub fn has_stopped(&self) -> bool {
        self.client.stopped().is_some() || self.client.is_over_budget()
    }

    /// Also gives what was spent, whatever the result.
    pub fn run<T: Task>(&self, task: &mut T) -> (Result<T::Outcome>, Spent) {
        let before = self.client.usage();
        let outcome = self.converse(task, before);
        let usage = self.client.usage().minus(before);
        let cost_usd = self.client.model().cost(usage);
        (outcome, Spent { requests: usage.requests, tokens: usage.tokens(), cost_usd })
    }

    fn converse<T: Task>(&self, task: &mut T, before: Usage) -> Result<T::Outcome> {
        let turns = vec![Turn::User(task.brief())];
        let mut request = Request { system: T::PROMPT.to_owned(), turns, tools: T::tools() };
        for _ in 0..T::LIMITS.steps {
            if trim(&mut request, T::LIMITS.history) {
                request.turns[0] = Turn::User(task.brief());
                request.drop_thinking();
            }
            T::LIMITS.check(self.client.usage().minus(before) + self.client.forecast(&request))?;
            let answer = self.runtime.block_on(self.client.ask(&request))?;
            let mut results = Vec::new();
            if let Some(outcome) = act(task, &answer, &mut results)? {
                return Ok(outcome);
            }
            request.turns.push(Turn::Answered(answer, results));
        }
        Err(message::issues_out_of_steps(T::LIMITS.steps))
    }
}

impl Limits {
    fn check(&self, usage: Usage) -> Result<()> {
        let tokens = if usage.cost_usd.is_some() { u64::MAX } else { self.tokens };
        let budget = Budget { dollars: self.usd, tokens };
        budget.check(usage.tokens(), usage.cost_usd).map_err(|overrun| match overrun {
            Overrun::Dollars(usd) => message::issues_out_of_money(format!("{usd:.2}")),
            Overrun::Tokens(tokens) => message::issues_out_of_tokens(tokens),
        })
    }
}

/// Runs the calls of a reply, and gives the outcome if one of them ends the task.
fn act<T: Task>(
    task: &mut T,
    answer: &Answer,
    results: &mut Vec<String>,
) -> Result<Option<T::Outcome>> {
    if answer.calls.is_empty() {
        match task.hear(&answer.text) {
            Step::Continue(result) => results.push(result),
            Step::Done(outcome) => return Ok(Some(outcome)),
        }
    }
    let mut after_refusal = false;
    for (index, call) in answer.calls.iter().enumerate() {
        let step = match call.arguments {
            _ if index >= MAX_CALLS_IN_A_STEP => refuse("too many calls in one reply."),
            Value::Array(_) | Value::Bool(_) | Value::Number(_) => {
                refuse("the arguments must be a JSON object.")
            }
            _ => task.call(call, after_refusal),
        };
        match step {
            Ok(Step::Continue(result)) => results.push(result),
            Ok(Step::Done(outcome)) => return Ok(Some(outcome)),
            Err(Stop::Failed(cause)) => return Err(cause),
            Err(Stop::Refused(reason)) => {
                after_refusal = true;
                results.push(format!("Refused: {reason}"));
            }
        }
    }
    Ok(None)
}

/// Drops the oldest results until the request fits, but never the newest turn's.
/// Returns whether it dropped any.
fn trim(request: &mut Request, limit: u64) -> bool {
    let mut trimmed = false;
    for index in 1..request.turns.len().saturating_sub(1) {
        if request.estimated_tokens() <= limit {
            break;
        }
        let Turn::Answered(_, results) = &mut request.turns[index] else { continue };
        for result in results.iter_mut().filter(|result| result.len() > TRIMMED.len()) {
            TRIMMED.clone_into(result);
            trimmed = true;
        }
    }
    trimmed
}

/// A text argument. One that is missing or null is empty.
pub(super) fn text<'a>(call: &'a Call, name: &str) -> &'a str {
    call.arguments[name].as_str().unwrap_or_default()
}

/// A text argument that has to be there, though it may be empty.
pub(super) fn required<'a>(call: &'a Call, name: &str) -> Result<&'a str, Stop> {
    call.arguments[name].as_str().map_or_else(|| refuse(format!("`{name}` must be a string.")), Ok)
}

/// A number, also where it is written as `"12"` or `"#12"`.
pub(super) fn number(call: &Call, name: &str) -> Option<f64> {
    let value = &call.arguments[name];
    value.as_f64().or_else(|| value.as_str()?.trim().trim_start_matches('#').parse().ok())
}
