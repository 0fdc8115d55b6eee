//! The plain list of private terms, read as people type it. No error may repeat a term.
//!
//! A term that is misread never matches, and nobody notices. So a line that could mean two things
//! is refused.

use super::Banned;
use crate::finding::FileError;
use crate::message::{self, Result};
use crate::text::script::is_katakana;

const SEPARATORS: [&str; 11] = [",", "、", "，", "､", ";", "；", "\t", "|", " / ", "／", r"\n"];
/// What sets a note, a reading or a value apart from a term, and may also be part of one.
const AMBIGUOUS: [&str; 15] =
    ["(", "（", "[", "【", "{", "=", ": ", "：", " - ", " -- ", "—", "→", "->", "  ", "\u{3000}"];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('「', '」')];

pub fn parse_term_list(name: &str, list: &str) -> Result<Vec<Banned>, FileError> {
    let list = list.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let mut terms = Vec::new();
    for (index, line) in list.split(['\n', '\r']).enumerate() {
        let failed = |message| FileError { path: name.to_owned(), line: Some(index + 1), message };
        let found = terms_of_line(line).map_err(failed)?.into_iter();
        terms.extend(found.map(|term| Banned { term: term.to_owned(), ..Banned::default() }));
    }
    Ok(terms)
}

fn terms_of_line(line: &str) -> Result<Vec<&str>> {
    let (mut terms, mut rest) = (Vec::new(), without_number(line.trim()));
    // `#launch` at the start is a channel or a hashtag, and so a term.
    if let Some(tag) = rest.strip_prefix('#').filter(|tag| tag.starts_with(char::is_alphanumeric))
        && !tag.contains(char::is_whitespace)
    {
        rest = tag;
    }
    while !rest.is_empty() && !starts_comment("", rest) {
        let (term, after) = match quoted(rest) {
            Some(parts) => parts,
            None => unquoted(rest)?,
        };
        if !term.is_empty() && !term.contains(char::is_alphanumeric) {
            return Err(message::banned_without_letters());
        }
        terms.extend((!term.is_empty()).then_some(term));
        rest =
            SEPARATORS.iter().find_map(|it| after.strip_prefix(it)).unwrap_or(after).trim_start();
    }
    Ok(terms)
}

/// `1. term`
fn without_number(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let item = rest.strip_prefix(['.', ')']).and_then(|rest| rest.strip_prefix(' '));
    item.filter(|_| rest.len() < line.len()).map_or(line, str::trim_start)
}

/// The term in the quotation marks that `text` starts with, and what follows them.
fn quoted(text: &str) -> Option<(&str, &str)> {
    QUOTES.into_iter().find_map(|(open, close)| text.strip_prefix(open)?.split_once(close))
}

/// The term that `text` starts with, and the separator or comment that follows it.
fn unquoted(text: &str) -> Result<(&str, &str)> {
    let ends_term = |&at: &usize| {
        let (before, after) = text.split_at(at);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_in_number = before.ends_with(is_digit)
            && after.strip_prefix(',').is_some_and(|it| it.starts_with(is_digit));
        starts_comment(before, after)
            || !is_in_number && SEPARATORS.iter().any(|it| after.starts_with(it))
    };
    let end = text.char_indices().map(|(at, _)| at).find(ends_term).unwrap_or(text.len());
    let term = text[..end].trim();
    if AMBIGUOUS.iter().any(|mark| term.contains(mark)) || may_be_two(term) {
        return Err(message::private_term_ambiguous());
    }
    Ok((term, &text[end..]))
}

/// `Falcon/Heron` and `ハヤブサ・紅蓮`, but not `OS/2`, an address or `ブルー・ファルコン`.
fn may_be_two(term: &str) -> bool {
    let by_slash =
        term.split_once('/').is_some_and(|(a, b)| a.len().min(b.len()) > 2 && !term.contains('.'));
    let by_dot = term
        .split_once('・')
        .is_some_and(|(a, b)| !a.ends_with(is_katakana) || !b.starts_with(is_katakana));
    by_slash || by_dot
}

/// Not so in `C#`, `Project #9` and `https://`.
fn starts_comment(before: &str, after: &str) -> bool {
    let word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    match after.strip_prefix(['#', '＃']) {
        Some(rest) => {
            word.len() != 1 && (rest.is_empty() || !rest.bytes().all(|it| it.is_ascii_digit()))
        }
        None => after.starts_with('※') || after.starts_with("//") && word.is_empty(),
    }
}
