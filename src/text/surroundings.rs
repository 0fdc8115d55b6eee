//! What stands around a place in the prose.

use memchr::{memchr2, memrchr2};

use super::cues::{cues, is_cue};
use crate::text::Span;

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// How many bytes on each side count as near. The limit keeps a very long line linear.
const REACH: usize = 160;

/// The text on each side of a span, as far as it is near and on the same line.
pub fn around(text: &str, span: Span) -> (&str, &str) {
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + REACH)];
    let start = memrchr2(b'\n', b'\r', before.as_bytes()).map_or(0, |end| end + 1);
    (&before[start..], first_line(after))
}

pub fn first_line(text: &str) -> &str {
    &text[..memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

/// Whether a line starts after this text.
pub fn ends_line(before: &str) -> bool {
    before.is_empty() || before.ends_with(LINE_ENDS)
}

/// Whether one of a list of cues is near a span.
pub fn mentions(text: &str, span: Span, list: &str) -> bool {
    let (before, after) = around(text, span);
    let near = [before, "\n", after].concat().to_lowercase();
    cues(list).any(|cue| near.contains(cue))
}

/// Whether a span stands alone between quotation marks, as something that is talked about.
pub fn is_cited(text: &str, span: Span) -> bool {
    text[..span.start].ends_with(['"', '\'', '“', '‘', '「', '『'])
        && text[span.end..].starts_with(['"', '\'', '”', '’', '」', '』'])
}

/// Whether a sentence starts after this text, which is part of one line.
pub fn ends_sentence(before: &str) -> bool {
    let before = before.trim_end();
    before.is_empty() || before.ends_with(['.', '!', '?', ':', '。', '！', '？', '：'])
}

/// The ASCII word that stands one space before a place, or nothing.
pub fn word_before(before: &str) -> &str {
    let rest = before.strip_suffix(' ').unwrap_or_default();
    &rest[rest.trim_end_matches(is_in_word).len()..]
}

/// The ASCII word that stands one space after a place, or nothing.
pub fn word_after(after: &str) -> &str {
    let rest = after.strip_prefix(' ').unwrap_or_default();
    &rest[..rest.len() - rest.trim_start_matches(is_in_word).len()]
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '\''
}

/// Whether there is any kana, which in UTF-8 always starts with this byte.
pub fn may_be_japanese(text: &str) -> bool {
    memchr::memchr(0xE3, text.as_bytes()).is_some()
}

/// Whether a hyphen ties a place to another word, as in `eslint-plugin` but not `linux-based`.
pub fn is_in_compound(before: &str, after: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let next = after.strip_prefix('-').and_then(|rest| rest.split(|c| !is_letter(c)).next());
    before.strip_suffix('-').is_some_and(|before| before.ends_with(is_letter))
        || next.is_some_and(|word| !word.is_empty() && !is_cue(word, "adjective-endings"))
}

/// Whether `text` has `phrase`, and not as the inside of a longer English word.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    // Most phrases are absent, which `contains` tells much faster.
    text.contains(phrase)
        && text.match_indices(phrase).any(|(at, _)| {
            !(phrase.starts_with(is_letter) && text[..at].ends_with(is_letter)
                || phrase.ends_with(is_letter) && text[at + phrase.len()..].starts_with(is_letter))
        })
}
