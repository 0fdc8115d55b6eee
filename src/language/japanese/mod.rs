//! Finds probable slips in Japanese prose.
//!
//! A line becomes [`symbols`], and the [`analyser`] splits them into words. The [`networks`] pick
//! out suspicious words and name repairs, [`candidates`] tries the repairs, and a linear ranker
//! keeps the few that help enough. `tools/japanese_tables` builds the tables with the same code.

mod accepted;
pub mod analyser;
pub mod candidates;
pub mod evidence;
mod katakana;
pub mod lexicon;
mod networks;
pub mod patterns;
pub mod phrases;
pub mod repair;
mod repeats;
mod slips;
mod suspects;
pub mod symbols;

pub use repeats::repeats;
pub use suspects::suspects;

use crate::text::Table;
use evidence::Homophones;
use lexicon::Lexicon;
use networks::Networks;
use phrases::Phrases;
use symbols::Symbols;

/// Views of the tables. Making one reads nothing but a header.
pub struct Model<'a> {
    lexicon: Lexicon<'a>,
    homophones: Homophones<'a>,
    phrases: Phrases<'a>,
    /// The keys of [`patterns`], and of the loanwords that the lexicon lacks.
    patterns: Phrases<'a>,
    networks: Networks<'a>,
    /// A weight (`f32`) for each measure of a candidate.
    ranker: &'a [u8],
}

macro_rules! table {
    ($name:literal) => {{
        // A static, so that the binary holds one copy however often this is inlined.
        static TABLE: &[u8] = include_bytes!(concat!("../../../tables/japanese/", $name, ".bin"));
        TABLE
    }};
}

impl Model<'static> {
    pub fn embedded() -> Self {
        Model {
            lexicon: Lexicon::new(table!("lexicon")),
            homophones: Homophones(Table(table!("homophones"))),
            phrases: Phrases(table!("phrases")),
            patterns: Phrases(table!("patterns")),
            networks: Networks::new(table!("networks")),
            ranker: table!("ranker"),
        }
    }
}

/// Whether a word starts or ends at this byte of `text`. A run of katakana is one word.
pub fn is_word_edge(text: &str, at: usize) -> bool {
    const REACH: usize = 36;
    let start = text.floor_char_boundary(at.saturating_sub(REACH));
    let symbols = Symbols::of(&text[start..text.floor_char_boundary(at + REACH)]);
    let edge = symbols.starts.partition_point(|&offset| start + offset < at);
    let tokens = analyser::analyse(&Model::embedded().lexicon, &symbols.chars).tokens;
    tokens.iter().any(|token| token.start == edge)
}

/// Whether the lexicon lists `text` as a word.
pub fn is_word(text: &str) -> bool {
    let (lexicon, chars) = (Model::embedded().lexicon, Vec::from_iter(text.chars()));
    chars.iter().all(|&c| symbols::is_japanese(c))
        && lexicon
            .walk(&chars)
            .zip(1..)
            .any(|(node, len)| len == chars.len() && lexicon.is_word(node))
}
