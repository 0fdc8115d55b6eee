//! Short runs of characters, and of parts of speech. A repair that makes them more familiar is
//! likelier to be needed.

use super::analyser::Token;
use super::phrases::{Familiarity, Key, LEVELS};
use crate::text::script::is_hiragana;

/// Kana words above this rank are particles and endings, which count as themselves.
const GRAMMAR_RANKS: u16 = 300;

/// Each run of four characters.
pub fn spellings(text: &[char]) -> impl Iterator<Item = Key> {
    text.windows(4).map(|run| Key::run(run.iter().map(|&c| Key::number(c.into()))))
}

/// Each run of three and of four words, with content words reduced to their class.
pub fn constructions(text: &[char], tokens: &[Token]) -> Vec<Key> {
    let roles = Vec::from_iter(tokens.iter().map(|token| {
        let class = Key::number(token.entry.class.into());
        let is_grammar =
            (1..GRAMMAR_RANKS).contains(&token.entry.rank) && is_hiragana(text[token.start]);
        if is_grammar { class.then(token.key) } else { class }
    }));
    roles.windows(3).chain(roles.windows(4)).map(|run| Key::run(run.iter().copied())).collect()
}

/// How many levels these patterns fall short of the most familiar, in all.
pub fn strangeness(patterns: &impl Familiarity, keys: impl IntoIterator<Item = Key>) -> f32 {
    keys.into_iter().map(|key| f32::from(LEVELS - 1 - patterns.level(key).max(1))).sum()
}
