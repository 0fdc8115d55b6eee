//! What stands around a place in the prose.

use memchr::{memchr2, memmem, memrchr2};

use super::cues::cues;
use crate::document::Document;
use crate::text::{Span, SpanSet};

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// How many bytes on each side count as near. The limit keeps a very long line linear.
const REACH: usize = 160;
const QUOTATION_MARKS: [(&str, &str); 4] = [("\"", "\""), ("“", "”"), ("「", "」"), ("『", "』")];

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

/// The prose that is in other people's words: block quotations and text in quotation marks.
pub fn quotations(document: &Document) -> SpanSet {
    let prose = document.prose.as_bytes();
    let places = |&(opener, closer): &(&'static str, &'static str)| {
        memmem::find_iter(prose, opener).map(move |at| (at + opener.len(), closer))
    };
    let mut openings: Vec<_> = QUOTATION_MARKS.iter().flat_map(places).collect();
    openings.sort_unstable();
    let quoted = document.blocks.iter().filter(|block| block.quoted);
    let (mut spans, mut read_until) = (quoted.map(|block| block.prose).collect::<Vec<_>>(), 0);
    for (start, closer) in openings {
        if start > read_until {
            let end = document.block_at(start - 1).prose.end;
            let length = memmem::find(&prose[start..end], closer.as_bytes());
            let inside = length.map(|length| Span::at(start, length + closer.len()));
            read_until = inside.map_or(end, |inside| inside.end);
            spans.extend(inside);
        }
    }
    spans.into_iter().collect()
}

/// Whether there is any kana, which in UTF-8 always starts with this byte.
pub fn may_be_japanese(text: &str) -> bool {
    memchr::memchr(0xE3, text.as_bytes()).is_some()
}
