//! What tokens cost, and which entry of a price list a model's name means.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::Usage;

/// US dollars per million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    input: f64,
    cached: Option<f64>,
    output: f64,
}

impl Price {
    /// What OpenAI and Anthropic charge for writing to the prompt cache, relative to plain input.
    const CACHE_WRITE: f64 = 1.25;

    pub fn of(&self, usage: Usage) -> f64 {
        let (read, written) = (usage.cache_read_tokens, usage.cache_write_tokens);
        let plain = usage.input_tokens.saturating_sub(read + written);
        let input = (plain as f64 + written as f64 * Self::CACHE_WRITE) * self.input;
        let cached = read as f64 * self.cached.unwrap_or(self.input);
        (input + cached + usage.output_tokens as f64 * self.output) / 1e6
    }

    /// The price of a provider's model, under that very name or else under another spelling.
    pub(super) fn find(list: &BTreeMap<String, Price>, provider: &str, name: &str) -> Option<Self> {
        let without_vendor = name.rsplit('/').next().unwrap_or(name);
        let names = [&format!("{provider}/{name}"), name, without_vendor];
        let exact = names.iter().find_map(|&name| list.get(name));
        let respelt =
            || list.iter().find(|(listed, _)| plain_name(listed) == plain_name(without_vendor));
        exact.or_else(|| Some(respelt()?.1)).copied()
    }
}

/// A name without what resellers and snapshots add: `claude-sonnet-5.5:nitro` and
/// `us.anthropic.claude-sonnet-5-5-20261001-v1:0` are both `claude-sonnet-5-5`.
fn plain_name(name: &str) -> String {
    static ADDITIONS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"^([a-z]+\.)+|(-20\d\d-?\d\d-?\d\d)?(-v\d:\d|@.*|:(nitro|floor|exacto|online))?$";
        Regex::new(pattern).expect("the pattern is valid")
    });
    ADDITIONS.replace_all(&name.to_lowercase(), "").replace('.', "-")
}
