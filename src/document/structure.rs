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
    let is_in_marker = |byte: &u8| byte.is_ascii_digit() || b" \t>-*+.)".contains(byte);
    bytes.chunks(limit / 2).any(|chunk| chunk.iter().all(is_in_marker))
        && source.split(['\n', '\r']).any(|line| {
            std::iter::successors(after_marker(line), |rest| after_marker(rest)).count() > limit
        })
}

/// What follows the `>` or the list marker that a line starts with.
fn after_marker(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t']);
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let item = match after_number.len() < line.len() {
        true => after_number.strip_prefix(['.', ')']),
        false => line.strip_prefix(['-', '*', '+']),
    };
    line.strip_prefix('>').or(item.filter(|rest| rest.starts_with([' ', '\t'])))
}
