//! Finds misspellings that are on no list, and words that were run together.
//!
//! An unknown word is a slip when a known one explains it better than a name or jargon does.
//! Scores are rough natural log odds.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::correction::Correction;
use super::edit::Edit;
use super::lexicon::{self, FIRST_WORD, LEXICON, Mark, Row};
use super::phrases;
use super::tokens::{Case, Text, Token};
use super::{coinage, lists, typing};
use crate::text::{Language, OPAQUE, word_hash};

const THRESHOLD: f32 = 6.9;
/// Nothing longer is one slip away from a known word.
const LONGEST: usize = 24;
/// Only in a word this long are two slips told from a different word.
const LONG: usize = 8;

/// What counts against a reading.
const TWO_SLIPS: f32 = 4.5;
const HARDLY_USED: f32 = 1.5;
const CAPITAL: f32 = 2.0;
const COULD_BE_COINED: f32 = 2.5;

pub fn find(text: &Text, language_at: impl Fn(usize) -> Option<Language>) -> Vec<Correction> {
    let unknown = (0..text.tokens.len()).filter(|&at| lexicon::is_unknown(text.tokens[at].row));
    let unknown: Vec<_> = unknown.map(|at| (at, word_hash(owner(text.spelling(at))))).collect();
    let mut uses = FxHashMap::<u64, usize>::default();
    unknown.iter().for_each(|&(_, hash)| *uses.entry(hash).or_default() += 1);
    let lone = unknown.iter().filter(|(_, hash)| uses[hash] == 1 && LEXICON.row(*hash).is_none());
    lone.filter_map(|&(at, _)| correction(text, at, language_at(at)?)).collect()
}

fn correction(text: &Text, at: usize, language: Language) -> Option<Correction> {
    // The rest of a word that starts as code, such as `impl`ements.
    let is_tail = text.prose[..text.span(at).start].ends_with(OPAQUE);
    let whole = text.plain_word(at).filter(|_| !is_tail || language == Language::Japanese)?;
    let joined =
        [at - 1, at].into_iter().find_map(|at| Correction::all(text, at, Edit::Join).pop());
    joined.or_else(|| {
        // After a hyphen, a few letters are an ending: `n-ary`.
        let shortest = if text.tokens[at - 1] == Token::mark(Mark::Hyphen) { 5 } else { 3 };
        let word = Some(owner(&whole)).filter(|word| (shortest..=LONGEST).contains(&word.len()))?;
        let mut words = Unknown { text, at, word, language }.meant()?;
        words.last_mut()?.push_str(&whole[word.len()..]);
        let edit = if words.len() == 1 { Edit::Respell } else { Edit::Split };
        Some(Correction { edit, at, removed: 1, words })
    })
}

/// The word without its possessive ending.
fn owner(word: &str) -> &str {
    word.strip_suffix("'s").or(word.strip_suffix("’s")).unwrap_or(word)
}

struct Unknown<'a> {
    text: &'a Text<'a>,
    at: usize,
    word: &'a str,
    language: Language,
}

impl Unknown<'_> {
    /// The word or two that were meant, if this is a slip.
    fn meant(&self) -> Option<Vec<String>> {
        // The longer a word is, the less likely that it resembles another by chance.
        let length = 0.9 * self.word.len().min(10) as f32 - f32::from(self.word.len() == 3);
        let needed = THRESHOLD + self.name_doubt()? - length;
        let stem = LazyCell::new(|| coinage::stem(self.word));
        let respelt = self.spellings().into_iter().filter_map(|(cost, meant)| {
            let score = Some(self.word_score(&meant)? - cost).filter(|&score| score > needed)?;
            let doubt = match &*stem {
                _ if coinage::has_letter_prefix(self.word, &meant) => return None,
                // `conformances` is no slip for `conformance`.
                Some(stem) if meant.contains(stem.trim_end_matches('e')) => return None,
                None if !coinage::is_compound(self.word) => 0.0,
                _ => COULD_BE_COINED,
            };
            Some((score - doubt, vec![meant]))
        });
        let split = typing::halves(self.word).filter_map(|halves| {
            let score = self.split_score(halves)? - stem.as_ref().map_or(0.0, |_| COULD_BE_COINED);
            Some((score, halves.map(str::to_owned).to_vec()))
        });
        let (score, words) = respelt.chain(split).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (score > needed && !coinage::is_british(self.word)).then_some(words)
    }

    /// The known words that it resembles, and the cost of the slip from each.
    fn spellings(&self) -> Vec<(f32, String)> {
        let word = self.word;
        let near = typing::neighbours(LEXICON, word);
        let is_coined = || coinage::is_compound(word) || coinage::stem(word).is_some();
        let is_lower = self.text.tokens[self.at].case == Case::Lower;
        if near.is_empty() && word.len() >= LONG && is_lower && !is_coined() {
            let mut far = LEXICON.alike(&word[..3], |other| typing::are_within(2, word, other));
            if far.is_empty() {
                // A letter too many among the first three, and one more slip.
                let shorter = (1..3).map(|at| [&word[..at], &word[at + 1..]].concat());
                far.extend(shorter.flat_map(|shorter| typing::neighbours(LEXICON, &shorter)));
            }
            return far.into_iter().map(|other| (TWO_SLIPS, other)).collect();
        }
        near.into_iter().map(|other| (typing::cost(word, &other), other)).collect()
    }

    fn word_score(&self, meant: &str) -> Option<f32> {
        let entry =
            LEXICON.entry(meant).filter(|entry| entry.is_ordinary || entry.frequency > 4)?;
        let row = LEXICON.row_of(meant);
        let is_used = row >= FIRST_WORD && self.text.uses(row) > 0;
        let doubt = if entry.frequency < 2 { HARDLY_USED } else { 0.0 };
        let familiarity = 0.55 * f32::from(entry.frequency.min(14)) + f32::from(is_used);
        Some(familiarity + self.fit(row, row) - doubt)
    }

    fn split_score(&self, halves: [&str; 2]) -> Option<f32> {
        let [first, second] = halves.map(|half| LEXICON.common_row(half));
        let (first, second) = (first?, second?);
        // Two nouns make jargon (`styleguide`), but a small word is only joined on by accident.
        let has_small_word = halves.iter().any(|half| lists::SMALL.has(half));
        let doubt = if has_small_word { 3.0 } else { 8.0 };
        Some(f32::from(phrases::level(&[first, second])) + self.fit(first, second) - doubt)
    }

    /// How well words from `first` to `last` suit the neighbours.
    fn fit(&self, first: Row, last: Row) -> f32 {
        let [before, after] = [self.at - 1, self.at + 1].map(|at| self.text.tokens[at].row);
        let levels = phrases::level(&[before, first]) + phrases::level(&[last, after]);
        match self.language {
            Language::English => 0.25 * f32::from(levels) - 1.0,
            Language::Japanese => 1.5,
        }
    }

    /// How strongly its capital says that it is a name. `None` if it is short, or beside another.
    fn name_doubt(&self) -> Option<f32> {
        let is_capital = |at: usize| self.text.tokens[at].case == Case::Capital;
        let is_name = |at| {
            is_capital(at)
                && self.text.span(at).len() > 1
                && LEXICON.common_row(&self.text.spelling(at).to_ascii_lowercase()).is_none()
        };
        match self.language {
            // No English neighbours can speak for so short a word.
            Language::Japanese if self.word.len() < 5 => None,
            _ if !is_capital(self.at) => Some(0.0),
            _ if is_name(self.at - 1) || is_name(self.at + 1) => None,
            Language::English if self.word.len() < 5 => None,
            Language::English => Some(CAPITAL),
            // Any English word may take a capital in a Japanese sentence.
            Language::Japanese => Some(CAPITAL / 2.0),
        }
    }
}
