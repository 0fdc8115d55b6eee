//! The most that may be spent.

use crate::message::{self, Message};

/// [`Model::budget`](super::Model::budget) gives that of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    pub dollars: f64,
    pub tokens: u64,
}

/// The limit that would be passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overrun {
    Dollars(f64),
    Tokens(u64),
}

impl Budget {
    pub(super) const DEFAULT: Self = Self { dollars: 2.0, tokens: 2_000_000 };

    /// A cost that is unknown passes no limit.
    pub fn check(&self, tokens: u64, cost_usd: Option<f64>) -> Result<(), Overrun> {
        if tokens > self.tokens {
            Err(Overrun::Tokens(self.tokens))
        } else if cost_usd > Some(self.dollars) {
            Err(Overrun::Dollars(self.dollars))
        } else {
            Ok(())
        }
    }
}

impl Overrun {
    pub fn message(self) -> Message {
        match self {
            Overrun::Dollars(dollars) => message::llm_dollar_budget(dollars),
            Overrun::Tokens(tokens) => message::llm_token_budget(tokens),
        }
    }
}
