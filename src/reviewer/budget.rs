//! The most that one run may spend.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::llm::{Client, Request, Usage, UserSettings};
use crate::message::{self, Result};

const DOLLARS: f64 = 2.0;
const TOKENS: u64 = 2_000_000;
/// Most replies are an empty list, after some thinking.
const EXPECTED_OUTPUT_TOKENS: u64 = 300;

pub struct Budget {
    dollars: f64,
    tokens: u64,
    /// Of the requests that are under way.
    pending_requests: AtomicU64,
    pending_input_tokens: AtomicU64,
}

/// A request's share of the budget, until its true usage is known.
pub struct Reserved<'a> {
    budget: &'a Budget,
    input_tokens: u64,
}

impl Budget {
    pub fn new(user: &UserSettings) -> Self {
        Self {
            dollars: user.budget_usd.unwrap_or(DOLLARS),
            tokens: user.budget_tokens.unwrap_or(TOKENS),
            pending_requests: AtomicU64::new(0),
            pending_input_tokens: AtomicU64::new(0),
        }
    }

    pub fn reserve(&self, client: &Client, request: &Request) -> Result<Reserved<'_>> {
        let reserved = Reserved { budget: self, input_tokens: request.estimated_tokens() };
        let requests = 1 + self.pending_requests.fetch_add(1, Ordering::Relaxed);
        let pending = self.pending_input_tokens.fetch_add(reserved.input_tokens, Ordering::Relaxed);
        let mut total = client.usage();
        total += expected(requests, pending + reserved.input_tokens);
        if total.tokens() > self.tokens {
            Err(message::review_token_budget(self.tokens))
        } else if client.model().cost(total).is_some_and(|cost| cost > self.dollars) {
            Err(message::review_dollar_budget(self.dollars))
        } else {
            Ok(reserved)
        }
    }
}

impl Drop for Reserved<'_> {
    fn drop(&mut self) {
        self.budget.pending_requests.fetch_sub(1, Ordering::Relaxed);
        self.budget.pending_input_tokens.fetch_sub(self.input_tokens, Ordering::Relaxed);
    }
}

pub fn estimate(request: &Request) -> Usage {
    expected(1, request.estimated_tokens())
}

fn expected(requests: u64, input_tokens: u64) -> Usage {
    Usage {
        requests,
        input_tokens,
        output_tokens: requests * EXPECTED_OUTPUT_TOKENS,
        ..Usage::default()
    }
}
