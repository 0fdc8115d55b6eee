//! The list of known misspellings, and which of them could be nothing else.

use super::{is_common, is_function_word, typing};
use crate::embedded_table;
use crate::text::Table;

/// Each misspelling with its corrections, separated by commas.
pub const TYPOS: Table = embedded_table!("typos");
/// Shorter words are near too many names, abbreviations and foreign words.
pub const LONG: usize = 7;

/// `teh`, `recieve` and `seperate` are no names, and no words of another language.
/// Both words are in lower case.
pub fn is_unmistakable(word: &str, right: &str) -> bool {
    let is_long = |shortest| right.len() >= shortest && is_common(right);
    typing::is_swap(word, right) && (is_function_word(right) || is_long(LONG))
        || typing::differ_in_one_vowel(word, right) && is_long(LONG + 1)
}

pub fn has_english_ending(word: &str) -> bool {
    word.len() >= LONG && ["ed", "ing", "ly"].iter().any(|ending| word.ends_with(ending))
}

/// Whether a word is on the list, and English for all that.
pub fn is_misspelt_english(word: &str) -> bool {
    TYPOS.get(word).is_some_and(|corrections| {
        let word = word.to_ascii_lowercase();
        word.ends_with("ed") || corrections.split(',').any(|right| is_unmistakable(&word, right))
    })
}
