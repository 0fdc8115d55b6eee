//! `typo`: misspellings that are on a list.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::code_comments::comments;
use crate::document::Document;
use crate::embedded_table;
use crate::language::english::is_word;
use crate::language::english::lexicon::LEXICON;
use crate::language::english::typing::{self, is_swap};
use crate::language::english::typos::TYPOS;
use crate::message::{self, Message};
use crate::rules::Context;
use crate::text::{self, Span, SpanSet, Table, Word, match_case, positions};
use crate::violation::Violation;

/// Listed as typos, but usual in technical writing.
static NOT_TYPOS: Table = embedded_table!("not-typos");

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    in_prose(context, violations);
    in_code_comments(context, violations);
}

fn in_prose(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    for at in positions(0..document.words.len(), |at| TYPOS.may_hold(document.words[at].hash)) {
        let word = document.words[at];
        let (span, text) = (word.span(), document.word(word));
        let corrections = corrections(context, word, &document.prose);
        let Some((first, others)) = corrections.split_first() else { continue };
        let violation = context.replace("typo", span, first, describe(text, &corrections));
        let alternatives =
            others.iter().filter_map(|other| document.rewrite(span, other)).collect();
        violations.push(Violation {
            alternatives,
            ..violation.certain_if(others.is_empty() && is_certain(text, first))
        });
    }
}

/// Never a safe fix: a comment may be code that was commented out, or a program's output.
fn in_code_comments(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    let comments: SpanSet = comments(document).into_iter().collect();
    let identifiers = LazyCell::new(|| words_of_code(document, &comments));
    // One text, since words are found faster in a long one.
    let (mut text, mut starts) = (String::new(), Vec::new());
    for &comment in comments.spans() {
        starts.push(text.len());
        text.extend([&document.source[comment], "\n"]);
    }
    for word in text::words(&text).into_iter().filter(|word| TYPOS.may_hold(word.hash)) {
        let (span, mut corrections) = (word.span(), corrections(context, word, &text));
        let is_quoted = text[..span.start].ends_with(['`', '"', '\''])
            && text[span.end..].starts_with(['`', '"', '\'']);
        if !corrections.is_empty() && !is_quoted && !identifiers.contains(&word.hash) {
            let index = starts.partition_point(|&start| start <= span.start) - 1;
            let start = comments.spans()[index].start + span.start - starts[index];
            let message = describe(&text[span], &corrections);
            let violation = Violation::new("typo", Span::at(start, span.len()), message);
            let first = corrections.remove(0);
            violations
                .push(Violation { alternatives: corrections, ..violation.with_suggestion(first) });
        }
    }
}

/// The hashes of the words in code blocks, outside their comments.
fn words_of_code(document: &Document, comments: &SpanSet) -> FxHashSet<u64> {
    let blocks = document.code.iter().filter(|code| code.info.is_some());
    let words = blocks.flat_map(|code| {
        let words = text::words(&document.source[code.source]).into_iter();
        words.filter(|word| !comments.overlaps(word.span().shifted(code.source.start)))
    });
    words.map(|word| word.hash).collect()
}

fn corrections(context: &Context, word: Word, text: &str) -> Vec<String> {
    let span = word.span();
    let (before, spelling, after) = (&text[..span.start], &text[span], &text[span.end..]);
    // Short words are mostly abbreviations, and short parts of a compound are prefixes.
    let is_part = before.ends_with('-') || after.starts_with('-');
    let shortest = if is_part { 5 } else { 3 };
    let is_typo =
        || !NOT_TYPOS.contains(spelling) && !context.accepts(spelling) && !is_word(spelling);
    let listed =
        TYPOS.get(spelling).filter(|_| word.is_plain() && spelling.len() >= shortest && is_typo());
    listed
        .into_iter()
        .flat_map(|list| list.split_terminator(','))
        .map(|right| match_case(spelling, right))
        .collect()
}

/// Whether the listed correction leaves no doubt: `replacable` is listed as `replicable`.
fn is_certain(typo: &str, correction: &str) -> bool {
    let without_repeats = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.dedup();
        letters
    };
    // Nearly every short word has neighbours, but these two slips are by far the likeliest.
    if (typo.len() < 7 && is_swap(typo, correction))
        || without_repeats(typo) == without_repeats(correction)
    {
        return true;
    }
    // `visualizating` is listed as `visualization`, but its ending says `visualizing`.
    let ending = |word: &str| word[word.len().saturating_sub(2)..].to_owned();
    if strsim::osa_distance(typo, correction) > 1
        && correction.is_ascii()
        && ending(typo) != ending(correction)
    {
        return false;
    }
    let is_rival = |word: &String| {
        !word.eq_ignore_ascii_case(correction)
            && is_word(word)
            && (word.len() > typo.len() || !is_swap(typo, correction))
    };
    !typing::neighbours(LEXICON, &typo.to_ascii_lowercase()).iter().any(is_rival)
}

fn describe(word: &str, corrections: &[String]) -> Message {
    let quoted: Vec<Message> =
        corrections.iter().map(|right| Message::verbatim(format!("`{right}`"))).collect();
    message::typo(word, Message::join(&quoted, &message::or()))
}
