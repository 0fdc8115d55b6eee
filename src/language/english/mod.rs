//! English words and the slips made in them.
//!
//! `misspelling`, `rare_word`, `patterns`, `grammar`, `confusion` and `marks` each find one sort of
//! slip in a [`Text`]. The public modules are those that the table generator shares.

pub mod article;
mod coinage;
pub mod company;
mod confusion;
mod correction;
mod doubling;
pub mod edit;
pub mod forms;
pub mod gate;
mod grammar;
pub mod judge;
pub mod lexicon;
pub mod lists;
mod marks;
mod misspelling;
mod patterns;
pub mod phrases;
mod rare_word;
mod sieve;
mod slot;
mod suggestion;
mod surroundings;
pub mod tokens;
pub mod typing;
pub mod typos;
pub mod window;

pub use doubling::reads_best_once;

use super::Suspect;
use crate::embedded_table;
use crate::text::{Language, Table, Word};
use correction::Correction;
use lexicon::LEXICON;
use tokens::Text;

/// Whether `word` is an ordinary English word, in any inflection, spelling and case.
/// Names and jargon are not.
pub fn is_word(word: &str) -> bool {
    let word = word.replace('’', "'").to_ascii_lowercase();
    LEXICON.is_ordinary(&word) || word.strip_suffix("'s").is_some_and(|w| LEXICON.is_ordinary(w))
}

/// Whether technical writing uses `word` widely.
pub fn is_common(word: &str) -> bool {
    LEXICON.row_of(word) >= lexicon::FIRST_WORD
}

/// Whether `word` only joins others, as "the" and "with" do.
pub fn is_function_word(word: &str) -> bool {
    const FUNCTION_WORDS: Table = embedded_table!("function-words");
    FUNCTION_WORDS.contains(word)
}

/// Whether `word`, which looks like a slip for `meant`, is also well made from a known word:
/// `xdescribe`, `trialers`. Both are in lower case.
pub fn is_coined(word: &str, meant: &str) -> bool {
    // `contributer` has the stem of `contributor` and is a slip for it, but `scaleable` is a variant.
    let is_other_word = |stem: String| {
        let stem = stem.trim_end_matches('e');
        stem.len() > 3
            && word.starts_with(stem)
            && (!meant.starts_with(stem) || word.ends_with("eable"))
    };
    let has_prefix = word[1..] == *meant && !meant.starts_with(&word[..1]);
    has_prefix || coinage::stem(word).is_some_and(is_other_word)
}

/// Whether `word` is a common verb, and hardly ever a noun or a name.
pub fn is_only_verb(word: &str) -> bool {
    company::Bounds::parse("object>25").is_some_and(|verb| verb.hold_for(LEXICON.row_of(word)))
}

/// The probable slips in `prose`, whose words are `words`. The more certain kinds come first.
pub fn suspects(prose: &str, words: &[Word]) -> Vec<Suspect> {
    let text = Text::new(LEXICON, prose, words);
    let language_at = surroundings::languages(&text);
    let mut corrections = misspelling::find(&text, &language_at);
    let is_english = |found: &Correction| language_at(found.at) == Some(Language::English);
    corrections.extend(patterns::find(&text).into_iter().filter(is_english));
    corrections.extend(rare_word::find(&text).filter(is_english));
    corrections.extend(grammar::find(&text, &language_at));
    corrections.extend(confusion::find(&text).filter(is_english));
    corrections.retain(|correction| !patterns::is_right(&text, correction.at));
    let worded = corrections.iter().filter_map(|correction| suggestion::suspect(&text, correction));
    worded.chain(marks::find(&text, &language_at)).collect()
}
