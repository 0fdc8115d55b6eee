//! The shape of a Markdown file, apart from its words.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use pulldown_cmark::{Event, Parser, Tag};

use super::markdown::OPTIONS;

/// Equal for two texts that differ only in their words and wrapping.
pub fn structure(source: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    for event in Parser::new_ext(source, OPTIONS) {
        match &event {
            Event::Text(_) | Event::SoftBreak | Event::Html(_) => continue,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                dest_url.hash(&mut hasher)
            }
            Event::Start(tag) => discriminant(tag).hash(&mut hasher),
            Event::Code(code) => code.hash(&mut hasher),
            _ => {}
        }
        discriminant(&event).hash(&mut hasher);
    }
    hasher.finish()
}

/// Whether a line opens or continues more than `limit` quotations and lists.
pub fn nests_deeper_than(source: &str, limit: usize) -> bool {
    let bytes = source.as_bytes();
    // Such a line fills one of these chunks with markers, and other text fails at its first letter.
    if !bytes.chunks(limit / 2).any(|chunk| chunk.iter().all(|byte| b" >-*+".contains(byte))) {
        return false;
    }
    let starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', bytes).map(|end| end + 1));
    let depth = |start: usize| {
        let prefix = bytes[start..]
            .windows(2)
            .take_while(|pair| matches!(pair, [b' ' | b'>', _] | [b'-' | b'*' | b'+', b' ']));
        prefix.filter(|pair| pair[0] != b' ').count()
    };
    starts.map(depth).any(|depth| depth > limit)
}
