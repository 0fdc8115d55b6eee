//! Writes a [`Correction`] out as prose, and says what kind of slip it suspects.

use super::article;
use super::correction::Correction;
use super::edit::Edit;
use super::tokens::{Case, Text};
use crate::language::Suspect;
use crate::message;
use crate::text::{Span, match_case};

pub fn suspect(text: &Text, correction: &Correction) -> Option<Suspect> {
    let at = correction.at;
    let span = text.span(at).cover(text.span(at + correction.removed.max(1) - 1));
    let original = &text.prose[span];
    let mut words = correction.words.join(" ");
    if words == "a" || words == "an" {
        let next = text.spelling(at + correction.removed);
        words = article::before(next).unwrap_or("a").to_owned();
    }
    if original.contains('’') {
        words = words.replace('\'', "’");
    }
    let replacement = match_case(text.spelling(at), &words);
    let message = match correction.edit {
        Edit::Keep => return None,
        Edit::InsertBefore(_) => return insertion(text, at, &words),
        Edit::Delete => return deletion(text, at),
        Edit::Swap => message::english_word_order(original),
        Edit::Join => message::english_split_word(original, &replacement),
        Edit::Split => message::english_run_together(original, &replacement),
        Edit::Inflect(_) => message::english_ending(original, &replacement),
        Edit::Respell | Edit::Replace(_) if super::is_word(original) => {
            message::english_wrong_word(original, &replacement)
        }
        Edit::Respell | Edit::Replace(_) => message::english_misspelling(original, &replacement),
    };
    Some(Suspect { span, replacement, message })
}

/// Only within a sentence: headings and list items leave out their first small word freely.
fn insertion(text: &Text, at: usize, word: &str) -> Option<Suspect> {
    let gap = Some(text.gap_after(at - 1)).filter(|gap| gap.starts_with(' '))?;
    let [before, after] =
        [at - 1, at].map(|at| if text.tokens[at].is_word() { text.spelling(at) } else { "" });
    let span = Span::new(text.span(at - 1).end - before.len(), text.span(at).start + after.len());
    let replacement = format!("{before}{gap}{word} {after}");
    Some(Suspect { span, replacement, message: message::english_missing_word(word) })
}

/// Takes in the next word, or else a space.
fn deletion(text: &Text, at: usize) -> Option<Suspect> {
    let (extra, gap) = (text.span(at), text.gap_after(at));
    let (span, replacement) = if text.tokens[at + 1].is_word() && !gap.is_empty() {
        let is_first = text.tokens[at].case == Case::Capital && text.spelling(at) != "I";
        let next = text.spelling(at + 1);
        let next = if is_first { match_case(text.spelling(at), next) } else { next.to_owned() };
        (extra.cover(text.span(at + 1)), next)
    } else if !gap.is_empty() {
        (Span::new(extra.start, extra.end + gap.len()), String::new())
    } else {
        let gap = Some(text.gap_after(at - 1)).filter(|gap| !gap.is_empty())?;
        (Span::new(extra.start - gap.len(), extra.end), String::new())
    };
    Some(Suspect { span, replacement, message: message::english_extra_word(text.spelling(at)) })
}
