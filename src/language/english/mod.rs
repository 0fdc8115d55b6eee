//! English words and the slips made in them.
//!
//! `misspelling`, `grammar`, `confusion` and `marks` each find one sort of slip in a [`Text`]. The public
//! modules are those that the table generator shares.

pub mod article;
mod coinage;
mod confusion;
mod correction;
pub mod edit;
pub mod forms;
pub mod gate;
mod grammar;
pub mod judge;
pub mod lexicon;
mod lists;
mod marks;
mod misspelling;
pub mod phrases;
mod suggestion;
mod surroundings;
pub mod tokens;
pub mod typing;
pub mod window;

use super::Suspect;
use crate::text::{Language, Word};
use lexicon::LEXICON;
use tokens::Text;

/// Whether `word` is an ordinary English word, in any inflection, spelling and case.
/// Names and jargon are not.
pub fn is_word(word: &str) -> bool {
    let word = word.replace('’', "'").to_ascii_lowercase();
    LEXICON.is_ordinary(&word) || word.strip_suffix("'s").is_some_and(|w| LEXICON.is_ordinary(w))
}

/// Whether the word with this hash is known at all, as a word, a name or jargon. Takes one read.
#[inline]
pub fn is_familiar(hash: u64) -> bool {
    LEXICON.row(hash).is_some()
}

/// The probable slips in `prose`, whose words are `words`. The more certain kinds come first.
pub fn suspects(prose: &str, words: &[Word]) -> Vec<Suspect> {
    let text = Text::new(LEXICON, prose, words);
    let language_at = surroundings::languages(&text);
    let mut corrections = misspelling::find(&text, &language_at);
    corrections.extend(grammar::find(&text, &language_at));
    let confused = confusion::find(&text);
    corrections.extend(confused.filter(|c| language_at(c.at) == Some(Language::English)));
    let worded = corrections.iter().filter_map(|correction| suggestion::suspect(&text, correction));
    worded.chain(marks::find(&text, &language_at)).collect()
}
