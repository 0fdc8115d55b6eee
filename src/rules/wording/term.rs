//! Finds listed phrases as whole words, in English and Japanese.
//!
//! An automaton for thousands of phrases takes longer to build than a site takes to check. So
//! phrases are hashed, and looked up only where their first word or first bytes are seen.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::edges::{
    is_already, is_bare, is_inside_japanese_word, is_katakana_compound, leads_into_code, stem,
};
use super::{MAX_CHAIN, Slip};
use crate::document::Document;
use crate::language::english::is_word;
use crate::language::japanese;
use crate::message::{self, Message};
use crate::rule::Subject;
use crate::text::script::{is_hiragana, is_kanji};
use crate::text::surroundings::is_in_compound;
use crate::text::{self, Span, match_case, word_hash};
use crate::violation::Confidence;

/// Two Japanese characters.
const OPENING_BYTES: usize = 6;

#[derive(Clone, Debug)]
pub struct Term {
    pub wrong: String,
    /// What to write instead: nothing known, one thing, or a choice.
    pub right: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Terms {
    terms: Vec<Term>,
    by_hash: FxHashMap<u64, Vec<usize>>,
    /// The lengths of the terms with an opening, longest first, by the hash of that opening.
    lengths: FxHashMap<u64, Vec<usize>>,
    /// For each first byte, the lengths of the openings that are not words. Empty if none is.
    unspaced: Vec<Vec<usize>>,
}

impl Terms {
    /// No term may be empty.
    pub fn new(mut terms: Vec<Term>) -> Self {
        let straight = terms.iter().filter(|term| term.wrong.contains('\''));
        let curl = |term: &Term| Term { wrong: term.wrong.replace('\'', "’"), ..term.clone() };
        terms.extend(straight.map(curl).collect::<Vec<_>>());
        let mut this = Self::default();
        for (index, Term { wrong, .. }) in terms.iter().enumerate() {
            this.by_hash.entry(word_hash(wrong)).or_default().push(index);
            let opening = this.opening(wrong);
            insert_length(this.lengths.entry(opening).or_default(), wrong.len());
        }
        Self { terms, ..this }
    }

    fn opening(&mut self, wrong: &str) -> u64 {
        if let Some(&word) = text::words(wrong).first().filter(|word| word.span().start == 0) {
            return stem(wrong, word).1;
        }
        let length = wrong.floor_char_boundary(OPENING_BYTES);
        self.unspaced.resize(256, Vec::new());
        insert_length(&mut self.unspaced[usize::from(wrong.as_bytes()[0])], length);
        word_hash(&wrong[..length])
    }

    /// `right` is written as it is for names, and in the case of what it replaces for the rest.
    pub fn find(&self, document: &Document, are_names: bool) -> Vec<Slip> {
        if self.terms.is_empty() {
            return Vec::new();
        }
        let mut found = Vec::new();
        self.for_each_opening(document, |start, lengths| {
            let mut spans = lengths.iter().map(|&length| Span::at(start, length));
            found.extend(spans.find_map(|span| self.term_at(document, span)));
        });
        found.sort_by_key(|(span, _)| span.start);
        found.dedup_by(|(next, _), (kept, _)| next.overlaps(*kept));
        found
            .into_iter()
            .filter_map(|(span, term)| term.slip(&document.prose, span, are_names))
            .map(|slip| match self.settles(&slip) {
                true => slip,
                false => Slip { confidence: Confidence::Likely, ..slip },
            })
            .collect()
    }

    /// What `--fix` puts in the place of exactly this text.
    pub fn replacement(&self, found: &str) -> Option<&str> {
        match &self.term_for(found)?.right[..] {
            [only] if only != found => Some(only),
            _ => None,
        }
    }

    /// False for terms that undo each other.
    fn settles(&self, slip: &Slip) -> bool {
        let mut chain = successors(slip.suggestion.as_deref(), |text| self.replacement(text));
        chain.nth(MAX_CHAIN).is_none()
    }

    fn term_for(&self, found: &str) -> Option<&Term> {
        let mut terms =
            self.by_hash.get(&word_hash(found))?.iter().map(|&index| &self.terms[index]);
        terms.find(|term| term.matches(found))
    }

    /// Visits each place where a term may start, with the lengths that it may have.
    fn for_each_opening(&self, document: &Document, mut visit: impl FnMut(usize, &[usize])) {
        let prose = &document.prose;
        for &word in &document.words {
            if let Some(lengths) = self.lengths.get(&stem(prose, word).1)
                && is_bare(prose, word)
            {
                visit(word.span().start, lengths);
            }
        }
        let Some(unspaced) = self.unspaced.as_array::<256>() else { return };
        for (at, byte) in prose.bytes().enumerate() {
            for length in &unspaced[usize::from(byte)] {
                let opening = prose.get(at..at + length).map(word_hash);
                if let Some(lengths) = opening.and_then(|opening| self.lengths.get(&opening)) {
                    visit(at, lengths);
                }
            }
        }
    }

    fn term_at(&self, document: &Document, span: Span) -> Option<(Span, &Term)> {
        let prose = &document.prose;
        let term = self.term_for(prose.get(span.range())?)?;
        let is_cut = [span.start, span.end].iter().any(|&at| is_inside_japanese_word(prose, at));
        let is_whole = ends_a_word(document, span)
            && !is_glue(prose, span)
            && (!is_cut || term.is_about_long_vowel() && is_katakana_compound(prose, span));
        is_whole.then_some((span, term))
    }
}

/// Keeps `lengths` free of repeats, longest first.
fn insert_length(lengths: &mut Vec<usize>, length: usize) {
    if let Err(at) = lengths.binary_search_by(|known| length.cmp(known)) {
        lengths.insert(at, length);
    }
}

/// False if the last alphabetic word starts before `span`, goes on after it, or leads into a path.
fn ends_a_word(document: &Document, span: Span) -> bool {
    let prose = &document.prose;
    let after = document.words.partition_point(|word| word.span().start < span.end);
    let last = document.words[..after].last().filter(|word| word.span().end >= span.end);
    last.is_none_or(|&word| {
        [word.span().end, stem(prose, word).0.end].contains(&span.end)
            && word.span().start >= span.start
            && (is_bare(prose, word) || !leads_into_code(&prose[span.end..]))
    })
}

/// One kanji is read otherwise as the stem of a word or as a suffix: 等しい, 3時, 起動時.
fn is_ambiguous_kanji(prose: &str, span: Span) -> bool {
    let is_lone = prose[span].chars().all(is_kanji) && prose[span].chars().count() == 1;
    let is_suffix = prose[..span.start].ends_with(|c: char| c.is_alphanumeric() && !is_hiragana(c));
    is_lone && (is_suffix || !japanese::is_word_edge(prose, span.end))
}

/// Whether a sign stands between letters, where words put in its place would fuse: `R&D`.
fn is_glue(prose: &str, span: Span) -> bool {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let found = &prose[span];
    found.starts_with(|c: char| c.is_ascii_punctuation())
        && prose[..span.start].ends_with(is_letter)
        && found.ends_with(|c: char| c.is_ascii_punctuation())
        && prose[span.end..].starts_with(is_letter)
}

impl Term {
    pub fn new(wrong: &str, right: &str) -> Self {
        Self { wrong: wrong.to_owned(), right: vec![right.to_owned()] }
    }

    /// Case is ignored, unless it tells ordinary words apart: `IT` from `it`, `web` from `WEB`.
    fn matches(&self, found: &str) -> bool {
        let is_about_case = || self.right.iter().any(|right| right.eq_ignore_ascii_case(found));
        let needs_case =
            || (self.wrong.contains(char::is_uppercase) || is_about_case()) && is_word(found);
        found == self.wrong || found.eq_ignore_ascii_case(&self.wrong) && !needs_case()
    }

    /// Such a term is a matter of spelling, which holds in compounds too.
    fn is_about_long_vowel(&self) -> bool {
        self.right
            .iter()
            .any(|right| right.trim_end_matches('ー') == self.wrong.trim_end_matches('ー'))
    }

    fn slip(&self, prose: &str, span: Span, is_name: bool) -> Option<Slip> {
        let found = &prose[span];
        let cased = |right: &String| match is_name
            || found == self.wrong
            || right.contains(char::is_uppercase)
        {
            true => right.clone(),
            false => match_case(found, right),
        };
        let choices: Vec<String> = self.right.iter().map(cased).collect();
        if choices.iter().any(|choice| is_already(prose, span, choice)) {
            return None;
        }
        let message = if is_name {
            message::name_spelling(found, &choices[0])
        } else {
            advice(found, &choices)
        };
        let is_certain =
            choices.len() == 1 && !is_in_compound(&prose[..span.start], &prose[span.end..]);
        let confidence = if is_ambiguous_kanji(prose, span) {
            Confidence::Doubtful
        } else if is_certain {
            Confidence::Certain
        } else {
            Confidence::Likely
        };
        let subject = if is_name { Subject::TeamName } else { Subject::Term };
        Some(Slip { span, suggestion: choices.into_iter().next(), subject, confidence, message })
    }
}

/// Says what to write instead of `found`, or just to avoid it.
pub fn advice(found: &str, choices: &[String]) -> Message {
    let quoted: Vec<_> =
        choices.iter().map(|choice| Message::verbatim(format!("`{choice}`"))).collect();
    match choices {
        [] => message::term_avoid(found),
        [only] if only.is_empty() => message::term_remove(found),
        _ => message::term_prefer(Message::join(&quoted, &message::term_or()), found),
    }
}
