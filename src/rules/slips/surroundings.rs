//! What stands around a place in the prose.

use crate::document::Document;
use crate::text::{Span, SpanSet};

/// How many bytes on each side count as near. The limit keeps a very long line linear.
const REACH: usize = 160;

/// The text on each side of a span, as far as it is near and on the same line.
pub fn around(text: &str, span: Span) -> (&str, &str) {
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + REACH)];
    (
        before.rsplit_once('\n').map_or(before, |(_, line)| line),
        after.split_once('\n').map_or(after, |(line, _)| line),
    )
}

/// Whether one of these lower-case phrases is near a span.
pub fn mentions(text: &str, span: Span, phrases: &[&str]) -> bool {
    let (before, after) = around(text, span);
    let near = [before, "\n", after].concat().to_lowercase();
    phrases.iter().any(|phrase| near.contains(phrase))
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
    let mut spans = Vec::new();
    for block in &document.blocks {
        if block.quoted {
            spans.push(block.prose);
            continue;
        }
        let (text, mut open) = (&document.prose[block.prose], None);
        // In UTF-8 the second byte of each of the other marks is 0x80.
        for at in memchr::memchr2_iter(b'"', 0x80, text.as_bytes()) {
            let through = &text[..text.ceil_char_boundary(at + 1)];
            match open {
                Some((start, closer)) if through.ends_with(closer) => {
                    spans.push(Span::new(start, through.len()).shifted(block.prose.start));
                    open = None;
                }
                Some(_) => {}
                None => open = closing_mark(through).map(|closer| (through.len(), closer)),
            }
        }
    }
    spans.into_iter().collect()
}

fn closing_mark(through_opener: &str) -> Option<char> {
    match through_opener.chars().next_back()? {
        '"' => Some('"'),
        '“' => Some('”'),
        '「' => Some('」'),
        '『' => Some('』'),
        _ => None,
    }
}

/// Whether there is any kana, which in UTF-8 always starts with this byte.
pub fn may_be_japanese(text: &str) -> bool {
    memchr::memchr(0xE3, text.as_bytes()).is_some()
}
