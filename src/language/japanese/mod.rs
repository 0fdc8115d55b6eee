//! Finds probable slips in Japanese prose.
//!
//! A line becomes [`symbols`], and the [`analyser`] splits them into words. The [`networks`] pick
//! out suspicious words and name repairs, [`candidates`] tries the repairs, and a linear ranker
//! keeps the few that help enough. The rules of [`grammar`], and the checks of [`katakana`] and
//! [`homophones`], find what the networks do not. `tools/japanese_tables` builds the tables with the same code.

mod accepted;
pub mod analyser;
pub mod candidates;
pub mod classes;
mod clean_lines;
pub mod evidence;
mod gate;
mod grammar;
mod homophones;
mod katakana;
pub mod lexicon;
mod networks;
mod notation;
pub mod patterns;
pub mod phrases;
pub mod repair;
mod repeats;
mod slips;
mod suspects;
pub mod symbols;

pub use repeats::{is_never_repeated, repeats};
pub use suspects::suspects;

use std::iter::once;

use proofread_japanese_tables as tables;

use crate::text::{Span, Table};
use analyser::Token;
use classes::Classes;
use evidence::{Evidence, Homophones};
use lexicon::Lexicon;
use networks::Networks;
use phrases::{Familiarity, Key, Phrases};
use symbols::Symbols;

/// Views of the tables. Making one reads nothing but a header.
pub struct Model<'a> {
    lexicon: Lexicon<'a>,
    classes: Classes<'a>,
    homophones: Homophones<'a>,
    phrases: Phrases<'a>,
    /// The keys of [`patterns`], and of the loanwords that the lexicon lacks.
    patterns: Phrases<'a>,
    networks: Networks<'a>,
    /// A weight (`f32`) for each measure of a candidate.
    ranker: &'a [u8],
}

impl Model<'static> {
    pub fn embedded() -> Self {
        Model {
            lexicon: Lexicon::new(tables::LEXICON),
            classes: Classes(tables::CLASSES),
            homophones: Homophones(Table(tables::HOMOPHONES)),
            phrases: Phrases(tables::PHRASES),
            patterns: Phrases(tables::PATTERNS),
            networks: Networks::new(tables::NETWORKS),
            ranker: tables::RANKER,
        }
    }
}

impl Model<'_> {
    pub fn analyse(&self, text: &[char]) -> Vec<Token> {
        analyser::analyse(&self.lexicon, text)
    }

    pub fn evidence<'a>(&'a self, text: &'a [char], tokens: &'a [Token]) -> Line<'a> {
        Evidence::new(text, tokens, &self.phrases, self.homophones)
    }
}

/// The words of a line, with what the embedded tables know of them.
pub type Line<'a> = Evidence<'a, Phrases<'a>>;

/// The lines that may hold kana. English text is passed over at the speed of `memchr`.
fn japanese_lines(prose: &str) -> impl Iterator<Item = Span> {
    const FIRST_BYTE_OF_KANA: u8 = 0xE3;
    let (bytes, mut end) = (prose.as_bytes(), 0);
    std::iter::from_fn(move || {
        let kana = end + memchr::memchr(FIRST_BYTE_OF_KANA, &bytes[end..])?;
        let start = memchr::memrchr(b'\n', &bytes[..kana]).map_or(0, |at| at + 1);
        end = memchr::memchr(b'\n', &bytes[kana..]).map_or(bytes.len(), |at| kana + at);
        Some(Span::new(start, end))
    })
}

/// Whether a word starts or ends at this byte of `text`. A run of katakana is one word.
pub fn is_word_edge(text: &str, at: usize) -> bool {
    const REACH: usize = 36;
    let start = text.floor_char_boundary(at.saturating_sub(REACH));
    let symbols = Symbols::of(&text[start..text.floor_char_boundary(at + REACH)]);
    let edge = symbols.starts.partition_point(|&offset| start + offset < at);
    let tokens = analyser::analyse(&Model::embedded().lexicon, &symbols.chars);
    tokens.iter().any(|token| token.start == edge)
}

/// `span` widened so that it cuts no word of `text` in two. A stem that ends in っ is half a word.
pub fn whole_words(text: &str, span: Span) -> Span {
    const REACH: usize = 24;
    let is_inside = |at: usize| {
        let (before, after) = text.split_at(at);
        before.ends_with(symbols::is_japanese)
            && after.starts_with(symbols::is_japanese)
            && (before.ends_with('っ') || !is_word_edge(text, at))
    };
    let earlier = text[..span.start].char_indices().rev().map(|(at, _)| at);
    let later = text[span.end..].char_indices().map(|(at, c)| span.end + at + c.len_utf8());
    let start = once(span.start).chain(earlier).take(REACH).find(|&at| !is_inside(at));
    let end = once(span.end).chain(later).take(REACH).find(|&at| !is_inside(at));
    Span::new(start.unwrap_or(span.start), end.unwrap_or(span.end))
}

/// How widely technical writing uses a word, from 0 for never.
pub fn familiarity(word: &str) -> u16 {
    Model::embedded().phrases.level(Key::word(&Vec::from_iter(word.chars())))
}

/// Whether the lexicon lists `text` as a word.
pub fn is_word(text: &str) -> bool {
    let (lexicon, chars) = (Model::embedded().lexicon, Vec::from_iter(text.chars()));
    chars.iter().all(|&c| symbols::is_japanese(c))
        && lexicon.walk(&chars).zip(1..).any(|(node, len)| len == chars.len() && node.is_word())
}
