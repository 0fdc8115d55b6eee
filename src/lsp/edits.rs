//! The edits that lead from one text to another, and where findings are after them.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

use crate::finding::Finding;
use crate::fix::{self, Edit};
use crate::text::{Span, SpanSet};

/// After this long the edits are still right, but may be wider than they need be.
const PATIENCE: Duration = Duration::from_millis(200);

/// Ascending edits that replace whole words, and never split a CRLF.
pub fn between(old: &str, new: &str) -> Vec<Edit> {
    let deadline = Instant::now() + PATIENCE;
    let lines = |text: &'_ str| text.split_inclusive('\n').map(str::len).collect();
    let hunks = differences([old, new], lines, deadline);
    let narrowed = |[before, after]: [Span; 2]| {
        let words = differences([&old[before], &new[after]], word_lengths, deadline);
        words.into_iter().map(move |[gone, come]| Edit {
            span: gone.shifted(before.start),
            text: new[come.shifted(after.start)].to_owned(),
        })
    };
    hunks.into_iter().flat_map(narrowed).collect()
}

/// The places in each text that differ, once `split` has given the lengths of their pieces.
fn differences(
    texts: [&str; 2],
    split: fn(&str) -> Vec<usize>,
    deadline: Instant,
) -> Vec<[Span; 2]> {
    let [(old, old_starts), (new, new_starts)] = texts.map(|text| {
        let mut starts = vec![0];
        split(text).iter().for_each(|length| starts.push(starts[starts.len() - 1] + length));
        (starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect::<Vec<_>>(), starts)
    });
    let steps = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline));
    let changes = steps.iter().map(|step| step.as_tag_tuple());
    changes
        .filter(|(tag, ..)| *tag != DiffTag::Equal)
        .map(|(_, gone, come)| {
            let span = |starts: &[usize], at: std::ops::Range<_>| {
                Span::from(starts[at.start]..starts[at.end])
            };
            [span(&old_starts, gone), span(&new_starts, come)]
        })
        .collect()
}

fn word_lengths(text: &str) -> Vec<usize> {
    text.as_bytes().chunk_by(|&a, &b| are_joined(a, b)).map(<[u8]>::len).collect()
}

/// Whether two bytes belong to one Latin word, one character or one line ending.
fn are_joined(first: u8, second: u8) -> bool {
    let continues_character = second & 0xC0 == 0x80;
    continues_character
        || (first.is_ascii_alphanumeric() && second.is_ascii_alphanumeric())
        || (first, second) == (b'\r', b'\n')
}

/// Moves findings from `old` to `new`, and drops those whose text has changed.
pub fn follow(findings: Vec<Finding>, old: &str, new: &str) -> Vec<Finding> {
    let edits = between(old, new);
    let moved = |finding: Finding| {
        // Advice on the whole document has no text to lose.
        if finding.span.is_empty() {
            return Some(finding);
        }
        let original = &old[finding.span];
        let around = *fix::follow(&SpanSet::from_iter([finding.span]), &edits).spans().first()?;
        // A diff may take the start of an insertion for the start of the quote, so try both ends.
        let starts = [Some(around.start), around.end.checked_sub(original.len())];
        let span =
            starts.into_iter().flatten().map(|at| Span::at(at, original.len())).find(|it| {
                !around.is_empty()
                    && new.get(it.range()) == Some(original)
                    && is_inside_word(new, *it) == is_inside_word(old, finding.span)
            })?;
        let was_applied = has_suggestion(&finding, original, new, span)
            && !has_suggestion(&finding, original, old, finding.span);
        (!was_applied).then_some(Finding { span, ..finding })
    };
    findings.into_iter().filter_map(moved).collect()
}

fn is_inside_word(text: &str, span: Span) -> [bool; 2] {
    [span.start, span.end].map(|at| {
        let pair = text.as_bytes().get(at.saturating_sub(1)..=at);
        matches!(pair, Some(&[first, second]) if are_joined(first, second))
    })
}

/// A suggestion that only adds to the quote leaves the quote in place once it is applied.
fn has_suggestion(finding: &Finding, original: &str, text: &str, span: Span) -> bool {
    let Some(suggestion) = &finding.suggestion else { return false };
    suggestion.match_indices(original).any(|(at, _)| {
        text[..span.start].ends_with(&suggestion[..at])
            && text[span.start..].starts_with(&suggestion[at..])
    })
}
