//! `banned`: finds terms among the folded letters of a text, then looks at what stands between
//! and around those letters.

use aho_corasick::AhoCorasick;

use super::decode::Markup;
use super::fold::{folded, is_voicing_mark};
use super::word_edges::{Letter, Spelling, letters};
use crate::config::Banned;
use crate::message::{self, Result};
use crate::text::script::is_katakana;
use crate::text::{Span, SpanSet};

pub struct BannedTerms {
    searcher: Option<AhoCorasick>,
    patterns: Vec<Pattern>,
}

struct Pattern {
    spelling: Spelling,
    /// The index of its `[[banned]]` table.
    entry: usize,
    is_allowed_phrase: bool,
}

impl BannedTerms {
    pub fn new(entries: &[Banned]) -> Result<Self> {
        let (mut patterns, mut needles) = (Vec::new(), Vec::new());
        for (entry, banned) in entries.iter().enumerate() {
            let terms =
                std::iter::once(&banned.term).chain(&banned.aliases).map(|term| (term, false));
            for (text, is_allowed_phrase) in
                terms.chain(banned.allowed_within.iter().map(|phrase| (phrase, true)))
            {
                for text in with_other_ending(text).iter().chain([text]) {
                    let spelling =
                        Spelling::of(text).ok_or_else(message::banned_without_letters)?;
                    patterns.push(Pattern { spelling, entry, is_allowed_phrase });
                    needles.extend(folded(text, [Markup::Read]));
                }
            }
        }
        let searcher = (!needles.is_empty()).then(|| AhoCorasick::new(needles)).transpose();
        Ok(Self { searcher: searcher.map_err(message::banned_too_many)?, patterns })
    }

    /// Each place of a term, with the index of its table.
    pub fn find(&self, text: &str) -> Vec<(Span, usize)> {
        let Some(searcher) = &self.searcher else { return Vec::new() };
        let readings = [Markup::Read, Markup::Skip, Markup::SkipWidely];
        let mut hits = Vec::new();
        for (markup, letters) in readings.into_iter().zip(folded(text, readings)) {
            hits.extend(self.hits(searcher, text, markup, &letters));
        }
        hits.sort_by_key(|(span, pattern)| (pattern.entry, *span));
        let mut found = Vec::new();
        for of_entry in hits.chunk_by(|a, b| a.1.entry == b.1.entry) {
            let allowed: SpanSet =
                of_entry.iter().filter(|hit| hit.1.is_allowed_phrase).map(|hit| hit.0).collect();
            found.extend(
                of_entry
                    .iter()
                    .filter(|hit| !allowed.contains(hit.0))
                    .map(|hit| (hit.0, hit.1.entry)),
            );
        }
        found.dedup();
        found
    }

    fn hits(
        &self,
        searcher: &AhoCorasick,
        text: &str,
        markup: Markup,
        folded: &[u8],
    ) -> Vec<(Span, &Pattern)> {
        if !searcher.is_match(folded) {
            return Vec::new();
        }
        // Only now is it worth knowing where each letter came from.
        let letters: Vec<Letter> = letters(text, markup);
        let index =
            |offset: usize| letters.partition_point(|letter| letter.folded_offset() < offset);
        let verified = searcher.find_overlapping_iter(folded).filter_map(|found| {
            let pattern = &self.patterns[found.pattern()];
            let span = pattern.spelling.verify(
                text,
                &letters,
                index(found.start())..index(found.end()),
            )?;
            Some((span, pattern))
        });
        verified.collect()
    }
}

/// サンダ for サンダー, and the other way round.
fn with_other_ending(term: &str) -> Option<String> {
    let is_kana = |c: char| is_katakana(c) || ('ｦ'..='ﾟ').contains(&c) || is_voicing_mark(c);
    let stem = term.strip_suffix(['ー', 'ｰ']);
    let kana = stem.unwrap_or(term).chars().rev().take_while(|&c| is_kana(c)).count();
    (kana > 1).then(|| stem.map_or_else(|| format!("{term}ー"), str::to_owned))
}
