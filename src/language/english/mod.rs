//! English words and the slips made in them.

/// Whether `word` is an ordinary English word, in any inflection, spelling and case.
/// Names and jargon are not.
pub fn is_word(word: &str) -> bool {
    let words = fst::Set::new(&include_bytes!("../../../tables/english/words.fst")[..]);
    words.is_ok_and(|words| words.contains(word.replace('’', "'").to_ascii_lowercase()))
}
