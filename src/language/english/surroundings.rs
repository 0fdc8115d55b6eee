//! Tells which language a token stands in, from the tokens around it.

use std::cell::LazyCell;

use super::lexicon::FIRST_WORD;
use super::tokens::{Case, Text, Token};
use crate::text::Language;
use crate::text::script::{is_kana, is_kanji};

/// How many tokens on either side are taken to be the sentence.
const REACH: usize = 10;
/// In English nine words in ten are common ones, and in French or German one in three looks so.
const ENGLISH_SHARE: f32 = 0.65;
/// The whole document counts as this many words of the sentence, and so decides for short ones.
const DOCUMENT_WEIGHT: f32 = 4.0;

/// Returns a function that gives the language around a token, if it is one of ours.
pub fn languages<'a>(text: &'a Text) -> impl Fn(usize) -> Option<Language> + 'a {
    let has_kana = LazyCell::new(|| text.prose.chars().any(is_kana));
    let document = LazyCell::new(|| {
        let (common, all) = count_words(&text.tokens);
        // The benefit of the doubt for a document of a few words.
        (common + 2.0) / (all + 2.0)
    });
    move |at| {
        let is_inside = |at: &usize| text.tokens[*at] != Token::EDGE;
        let start = (0..at).rev().take(REACH).take_while(is_inside).last().unwrap_or(at);
        let end = (at + 1..).take(REACH).take_while(is_inside).last().unwrap_or(at);
        let sentence = &text.prose[text.span(start).cover(text.span(end))];
        // From Armenian on, words are not ours to read.
        let mut letters = sentence.chars().filter(|&c| c >= '\u{530}' && c.is_alphabetic());
        if let Some(letter) = letters.next() {
            let is_japanese = is_kana(letter) || is_kanji(letter) && *has_kana;
            return is_japanese.then_some(Language::Japanese);
        }
        let before = count_words(&text.tokens[start..at]);
        let after = count_words(&text.tokens[at + 1..=end]);
        let common = before.0 + after.0 + DOCUMENT_WEIGHT * *document;
        let all = before.1 + after.1 + DOCUMENT_WEIGHT;
        (common / all >= ENGLISH_SHARE).then_some(Language::English)
    }
}

/// How many of the lower-case words are common in English, and how many there are.
fn count_words(tokens: &[Token]) -> (f32, f32) {
    let (mut common, mut all) = (0_u32, 0_u32);
    for token in tokens {
        let counts = token.is_word() & (token.case == Case::Lower);
        all += u32::from(counts);
        common += u32::from(counts & (token.row >= FIRST_WORD));
    }
    (common as f32, all as f32)
}
