//! Finds a stray or missing space or mark, and a shift key held too long.

use super::lexicon::{FIRST_WORD, LEXICON, Mark, is_unknown};
use super::lists;
use super::phrases;
use super::tokens::{Case, Text, Token};
use crate::language::Suspect;
use crate::message;
use crate::text::{Language, match_case};

const COMMA: Token = Token::mark(Mark::Comma);
const STOP: Token = Token::mark(Mark::Stop);
const TECHNICAL: Token = Token::mark(Mark::Technical);

/// Words that take a capital only because they open a sentence.
const OPENERS: [&str; 10] =
    ["The", "This", "These", "There", "It", "We", "You", "They", "If", "In"];

pub fn find(text: &Text, language_at: impl Fn(usize) -> Option<Language>) -> Vec<Suspect> {
    let suspects = text.tokens.iter().enumerate().filter_map(|(at, &token)| {
        let suspect = match token {
            COMMA | STOP => misplaced_mark(text, at),
            TECHNICAL => joined_sentences(text, at),
            Token { case: Case::Capital, .. } => missing_stop(text, at),
            Token { case: Case::Other, row } if row >= FIRST_WORD => held_shift(text, at),
            _ => None,
        };
        suspect.filter(|_| language_at(at) == Some(Language::English))
    });
    suspects.collect()
}

/// `one , two`, `one,two` and `one,, two`
fn misplaced_mark(text: &Text, at: usize) -> Option<Suspect> {
    let rest = &text.prose.as_bytes()[text.span(at - 1).end..];
    let is_word = |at: usize| {
        let token = text.tokens[at];
        token.is_word() && !is_unknown(token.row) && text.span(at).len() > 1
    };
    let (before, mark, after) = (text.spelling(at - 1), text.spelling(at), text.spelling(at + 1));
    let (last, replacement, message) = match rest {
        [_, b' ' | b'\n', ..] if rest.get(2) != Some(&b'.') => return None,
        _ if !is_word(at - 1) => return None,
        [b' ', b',' | b'.', b' ', b'A'..=b'Z' | b'a'..=b'z', ..] | [b' ', b'.', b'\n', ..] => {
            (at, format!("{before}{mark}"), message::english_stray_space(mark))
        }
        [b' ', b',', b'a'..=b'z', ..] if is_word(at + 1) => {
            (at + 1, format!("{before}, {after}"), message::english_stray_space(mark))
        }
        [b',', _, ..] if is_word(at + 1) && is_spaced(text, at - 1, at + 1) => {
            (at + 1, format!("{before}, {after}"), message::english_missing_space(mark))
        }
        [b',', b',', b' ', ..]
        | [b',' | b'.', b'.', b' ' | b'\n', ..]
        | [b',' | b'.', b' ', b'.', b' ', b'A'..=b'Z', ..] => {
            (at + 1, format!("{before}{after}"), message::english_stray_mark(mark))
        }
        _ => return None,
    };
    Some(Suspect { span: text.span(at - 1).cover(text.span(last)), replacement, message })
}

/// Whether there are spaces on both sides, unlike in a list of values: `a,b,c` or `(row,column)`.
fn is_spaced(text: &Text, first: usize, last: usize) -> bool {
    text.gap_after(last) == " "
        && (text.gap_after(first - 1) == " " || text.tokens[first - 1] == Token::EDGE)
}

/// `the end.Then we`, which would pass for a dotted name.
fn joined_sentences(text: &Text, at: usize) -> Option<Suspect> {
    let (last, first) = text.spelling(at).split_once('.')?;
    let is_sentence_end = LEXICON.is_ordinary(last)
        && last.len() > 1
        && text.tokens[at - 1].is_word()
        && text.tokens[at + 1].is_word()
        && OPENERS.contains(&first);
    is_sentence_end.then(|| Suspect {
        span: text.span(at),
        replacement: format!("{last}. {first}"),
        message: message::english_missing_space("."),
    })
}

/// `it is done The next step`
fn missing_stop(text: &Text, at: usize) -> Option<Suspect> {
    let is_lower =
        |at: usize| text.tokens[at].case == Case::Lower && text.tokens[at].row >= FIRST_WORD;
    let (last, first) = (at - 1, at);
    let is_slip = is_lower(last)
        && is_lower(first + 1)
        && OPENERS.contains(&text.spelling(first))
        && text.gap_after(last) == " "
        && !lists::SMALL.has(text.spelling(last))
        && phrases::level(&[text.tokens[last].row, STOP.row]) > 3;
    is_slip.then(|| Suspect {
        span: text.span(last).cover(text.span(first)),
        replacement: format!("{}. {}", text.spelling(last), text.spelling(first)),
        message: message::english_missing_word("."),
    })
}

/// `THe`, but not `IDs` or `OAuth`.
fn held_shift(text: &Text, at: usize) -> Option<Suspect> {
    let word = text.spelling(at);
    let [b'A'..=b'Z', b'A'..=b'Z', rest @ ..] = word.as_bytes() else { return None };
    let is_slip = !matches!(rest, [] | [b's'] | [b'e', b'd'] | [b'i', b'n', b'g'])
        && rest.iter().all(u8::is_ascii_lowercase)
        && super::is_word(word)
        // `IState` and `TValue` are types.
        && (rest.len() < 3 || !super::is_word(&word[1..]));
    is_slip.then(|| {
        let replacement = match_case("A", &word.to_ascii_lowercase());
        let message = message::english_misspelling(word, &replacement);
        Suspect { span: text.span(at), replacement, message }
    })
}
