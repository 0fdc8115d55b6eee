//! Counts of tokens, as reported or as estimated.

use std::ops::{Add, AddAssign};

use crate::text::script::is_cjk;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub requests: u64,
    /// All input, including what the provider's prompt cache read or wrote.
    pub input_tokens: u64,
    pub cache_read_tokens: u64,
    pub cache_write_tokens: u64,
    /// Thinking included.
    pub output_tokens: u64,
    /// Set by the service or by the ledger. [`Model::cost`](super::Model::cost) needs neither.
    pub cost_usd: Option<f64>,
}

impl Usage {
    pub fn tokens(&self) -> u64 {
        self.input_tokens + self.output_tokens
    }

    /// No count goes below zero.
    pub fn minus(self, other: Usage) -> Usage {
        Usage {
            requests: self.requests.saturating_sub(other.requests),
            input_tokens: self.input_tokens.saturating_sub(other.input_tokens),
            cache_read_tokens: self.cache_read_tokens.saturating_sub(other.cache_read_tokens),
            cache_write_tokens: self.cache_write_tokens.saturating_sub(other.cache_write_tokens),
            output_tokens: self.output_tokens.saturating_sub(other.output_tokens),
            cost_usd: self.cost_usd.map(|cost| cost - other.cost_usd.unwrap_or(0.0)),
        }
    }
}

impl Add for Usage {
    type Output = Usage;

    fn add(self, other: Usage) -> Usage {
        Usage {
            requests: self.requests + other.requests,
            input_tokens: self.input_tokens + other.input_tokens,
            cache_read_tokens: self.cache_read_tokens + other.cache_read_tokens,
            cache_write_tokens: self.cache_write_tokens + other.cache_write_tokens,
            output_tokens: self.output_tokens + other.output_tokens,
            cost_usd: self.cost_usd.into_iter().chain(other.cost_usd).reduce(f64::add),
        }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Usage) {
        *self = *self + other;
    }
}

/// About how many tokens current tokenizers make of `text`.
pub(super) fn likely_tokens(text: &str) -> u64 {
    let quarters: u64 = text.chars().map(|c| if c.is_ascii() { 1 } else { 3 }).sum();
    quarters.div_ceil(4)
}

/// No tokenizer makes fewer tokens of `text` than this.
pub(super) fn fewest_tokens(text: &str) -> u64 {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let japanese = text.chars().filter(|&c| is_cjk(c)).count();
    (words.count() + japanese / 3).min(text.len() / 5) as u64
}
