//! What a model's work on issues has cost.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::message::{self, Message};
use crate::report;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Spent {
    pub requests: u64,
    pub tokens: u64,
    /// None if the price is unknown.
    pub cost_usd: Option<f64>,
}

impl Spent {
    pub fn describe(&self) -> Message {
        message::issues_spent(self.requests, self.tokens, report::cost(self.cost_usd))
    }
}

/// One unknown price makes the total unknown.
impl AddAssign for Spent {
    fn add_assign(&mut self, other: Spent) {
        self.cost_usd = match (self.requests, other.requests) {
            (0, _) => other.cost_usd,
            (_, 0) => self.cost_usd,
            _ => self.cost_usd.zip(other.cost_usd).map(|(a, b)| a + b),
        };
        self.requests += other.requests;
        self.tokens += other.tokens;
    }
}
