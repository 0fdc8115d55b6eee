//! Refuses a model's fix that would change code, links, numbers or structure, or break a rule.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::anchor::is_word_letter;
use super::page::Page;
use crate::check::{self, Input};
use crate::document::{Format, structure};
use crate::files::NoFiles;
use crate::fix::{self, Edit};
use crate::text::{Shape, Span};

const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten eleven twelve twenty thirty forty \
    fifty sixty seventy eighty ninety hundred thousand million billion";
const NUMBER_KANJI: &str = "一二三四五六七八九十百千万億兆";

impl Page<'_> {
    /// Joins edits into one that starts and ends with whole words, for people to read.
    pub(super) fn joined(&self, edits: &[Edit]) -> Option<Edit> {
        let span = self.widened(edits.iter().map(|edit| edit.span).reduce(Span::cover)?)?;
        let moved = |edit: &Edit| Edit {
            span: Span::at(edit.span.start - span.start, edit.span.len()),
            ..edit.clone()
        };
        Some(Edit {
            span,
            text: fix::apply(&self.source()[span], &edits.iter().map(moved).collect::<Vec<_>>()),
        })
    }

    fn widened(&self, span: Span) -> Option<Span> {
        let (before, after) = (&self.source()[..span.start], &self.source()[span.end..]);
        let in_word = |c| is_word_letter(c) || c == '\'' || c == '’';
        let word_before = before.trim_end_matches(in_word).len();
        let word_after = self.source().len() - after.trim_start_matches(in_word).len();
        let choices = match &self.source()[span] {
            "" => vec![
                Span::new(word_before, word_after),
                Span::new(before.floor_char_boundary(span.start.saturating_sub(1)), span.end),
                Span::new(span.start, span.end + after.chars().next().map_or(0, char::len_utf8)),
            ],
            text => {
                let start = if text.starts_with(in_word) { word_before } else { span.start };
                vec![Span::new(start, if text.ends_with(in_word) { word_after } else { span.end })]
            }
        };
        let is_usable = |wider: &Span| {
            let added = [Span::new(wider.start, span.start), Span::new(span.end, wider.end)];
            let is_plain = |added: &Span| {
                added.is_empty()
                    || !(self.is_withheld(*added) || self.source()[*added].contains(['\n', '\r']))
            };
            !wider.is_empty() && added.iter().all(is_plain)
        };
        choices.into_iter().find(is_usable).or(Some(span).filter(|span| !span.is_empty()))
    }

    pub(super) fn is_harmless(&self, edits: &[Edit], may_change_numbers: bool) -> bool {
        let (source, edited) = (self.source(), fix::apply(self.source(), edits));
        edits.iter().all(|edit| self.stays_in_prose(edit, may_change_numbers))
            && (may_change_numbers
                || (digits(source) == digits(&edited)
                    && !edits.iter().any(|edit| self.swaps_number(edit))))
            && (self.document.format == Format::Plain || structure(source) == structure(&edited))
            && !self.breaks_a_rule(edited)
    }

    fn stays_in_prose(&self, Edit { span, text }: &Edit, may_change_numbers: bool) -> bool {
        let (source, document) = (self.source(), &self.document);
        let neighbours = [
            Span::new(source.floor_char_boundary(span.start.saturating_sub(1)), span.start),
            Span::new(span.end, source.ceil_char_boundary((span.end + 1).min(source.len()))),
        ];
        let is_prose = match span.is_empty() {
            true => neighbours.iter().any(|&side| !side.is_empty() && self.is_prose(side)),
            false => self.is_prose(*span) && (may_change_numbers || !self.is_technical(*span)),
        };
        let in_front_matter =
            document.front_matter.as_ref().is_some_and(|front| front.source.contains(*span));
        is_prose && !text.contains("://") && (!in_front_matter || document.can_replace(*span, text))
    }

    /// Whether `span` is part of a path or an identifier.
    fn is_technical(&self, span: Span) -> bool {
        let (words, prose) =
            (&self.document.words, self.document.prose_span(span).unwrap_or_default());
        let first = words.partition_point(|word| word.span().end <= prose.start);
        let mut touched = words[first..].iter().take_while(|word| word.span().start < prose.end);
        touched.any(|word| word.shape == Shape::Technical)
    }

    /// `three` for `two` changes a number, but `two` for `to` mends a slip.
    fn swaps_number(&self, edit: &Edit) -> bool {
        let (old, new) = (spelt_numbers(&self.source()[edit.span]), spelt_numbers(&edit.text));
        !old.is_empty() && !new.is_empty() && old != new
    }

    fn breaks_a_rule(&self, edited: String) -> bool {
        let before = self
            .breaches
            .get_or_init(|| self.breaches_in(self.source().to_owned()).unwrap_or_default());
        let has_grown = |(rule, count): (&String, &usize)| Some(count) > before.get(rule);
        self.breaches_in(edited).is_none_or(|after| after.iter().any(has_grown))
    }

    /// How often each certain rule speaks. Other files are left out: no harmless fix changes a link.
    fn breaches_in(&self, source: String) -> Option<BTreeMap<String, usize>> {
        let input = Input { source, changed: None, ..self.checked.input.clone() };
        let mut counts = BTreeMap::new();
        for finding in check::check(input, &NoFiles).ok()?.findings {
            *counts.entry(finding.rule.into_owned()).or_default() += 1;
        }
        counts.remove("likely-typo");
        Some(counts)
    }
}

/// Every number in `text`, with its separators and its sign.
fn digits(text: &str) -> Vec<String> {
    let runs = text.split(|c: char| !(c.is_numeric() || matches!(c, '.' | ',' | '-' | '%')));
    let numbers =
        runs.map(|run| run.trim_start_matches(['.', ',']).trim_end_matches(['.', ',', '-']));
    numbers
        .filter(|number| number.contains(char::is_numeric))
        .map(|number| number.nfkc().collect())
        .collect()
}

fn spelt_numbers(text: &str) -> String {
    let is_number =
        |word: &&str| NUMBER_WORDS.split(' ').any(|number| number.eq_ignore_ascii_case(word));
    let words: String = text.split(|c: char| !c.is_ascii_alphabetic()).filter(is_number).collect();
    words.to_ascii_lowercase() + &text.replace(|c| !NUMBER_KANJI.contains(c), "")
}
