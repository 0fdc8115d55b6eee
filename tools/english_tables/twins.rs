//! Lists the rare words that are an easy slip away from frequent ones.

use std::collections::BTreeMap;

use proofread::language::english::lexicon::Lexicon;
use proofread::language::english::typing;
use proofread::text::Table;

/// In binary digits of a word's count.
const RARE: u8 = 1;
const FREQUENT: u8 = 9;
const EASY_SLIP: f32 = 2.0;

pub fn table(lexicon: Lexicon) -> Vec<u8> {
    let frequency = |word: &str| lexicon.entry(word).map_or(0, |entry| entry.frequency);
    let is_frequent = |word: &str| frequency(word) >= FREQUENT && lexicon.is_ordinary(word);
    let mut twins = BTreeMap::<String, Vec<String>>::new();
    for meant in lexicon.alike("", is_frequent) {
        for typed in typing::neighbours(lexicon, &meant) {
            // `sharer` and `focussed` were meant as they stand.
            let is_form = meant.len() > 3
                && (typed.starts_with(&meant[..meant.len() - 1]) && typed.len() >= meant.len()
                    || typed.len() > meant.len() && typed.ends_with("ed"));
            let is_slip = typing::cost(&typed, &meant) <= EASY_SLIP && typed.len() > 2 && !is_form;
            if is_slip && frequency(&typed) <= RARE && !typed.contains('\'') {
                twins.entry(typed).or_default().push(meant.clone());
            }
        }
    }
    Table::build(&Vec::from_iter(twins.into_iter().map(|(typed, meant)| (typed, meant.join(" ")))))
}
