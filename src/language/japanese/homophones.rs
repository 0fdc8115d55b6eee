//! Finds a rare word among strangers, where a common word of the same sound would be among friends.

use super::phrases::{Familiarity, Key};
use super::repair::Edit;
use super::symbols::is_japanese;
use super::{Line, Model};
use crate::text::script::{is_hiragana, is_kanji};

/// By how many levels, in all, the other word and its phrases have to be more familiar.
const MARGIN: u16 = 22;

/// The edit that mends the word at `index`, if it needs one.
pub fn misconversion(model: &Model, line: &Line, index: usize) -> Option<Edit> {
    let (text, tokens, token) = (line.text, line.tokens, line.tokens[index]);
    let word = &text[token.range()];
    // The kanji of a verb is often a matter of taste, and one kanji alone is a word of its own.
    let is_suffix = text[..token.start].last().is_some_and(|&c| is_japanese(c) && !is_hiragana(c));
    let is_bound = word.len() > 1 || is_suffix;
    if !(line.least_pair(index) == 0
        && is_bound
        && word.iter().all(|&c| is_kanji(c))
        && line.has_homophone(index))
    {
        return None;
    }
    let near = |step| tokens.get(index.wrapping_add_signed(step)).map_or(Key::default(), |t| t.key);
    let [a, b, c, d] = [-2, -1, 1, 2].map(near);
    let level = |key| model.phrases.level(key);
    let support = |word: Key| {
        let pairs = [b.then(word), word.then(c)].map(level);
        let triples = [a.then(b).then(word), b.then(word).then(c), word.then(c).then(d)].map(level);
        (pairs[0], pairs.iter().chain(&triples).sum::<u16>())
    };
    let (left, typed) = support(token.key);
    let gain = |other: &Vec<char>| {
        let (other_left, meant) = support(Key::word(other));
        let is_plausible = word.len() > 1 || (left == 0 && other_left > 3);
        let gain = (level(Key::word(other)) + meant).saturating_sub(level(token.key) + 2 * typed);
        if is_plausible { gain } else { 0 }
    };
    let with = model.homophones.of(word).max_by_key(gain).filter(|best| gain(best) >= MARGIN)?;
    Some(Edit { range: token.range(), with })
}
