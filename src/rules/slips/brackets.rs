//! `unmatched-bracket`

use crate::document::{Block, BlockKind};
use crate::finding::Cap;
use crate::message;
use crate::rules::Context;
use crate::text::Span;
use crate::text::surroundings::{around, is_cited, may_be_japanese};
use crate::violation::Violation;

/// A bracket may be closed this many blocks later, as around a list or a long quotation.
const MAX_BLOCKS_APART: usize = 6;

#[derive(Clone, Copy)]
struct Bracket {
    character: char,
    /// The opening and closing bracket of its kind.
    pair: (char, char),
    at: usize,
    block: usize,
}

impl Bracket {
    fn opens(self) -> bool {
        self.character == self.pair.0
    }

    fn span(self) -> Span {
        Span::at(self.at, self.character.len_utf8())
    }
}

fn pair_of(c: char) -> Option<(char, char)> {
    Some(match c {
        '(' | ')' => ('(', ')'),
        '[' | ']' => ('[', ']'),
        '（' | '）' => ('（', '）'),
        '［' | '］' => ('［', '］'),
        '「' | '」' => ('「', '」'),
        '『' | '』' => ('『', '』'),
        '【' | '】' => ('【', '】'),
        '〔' | '〕' => ('〔', '〕'),
        '〈' | '〉' => ('〈', '〉'),
        '《' | '》' => ('《', '》'),
        _ => return None,
    })
}

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    let prose = &document.prose;
    let is_japanese = may_be_japanese(prose);
    let mut ascii_pairs = vec![(b'(', b')'), (b'[', b']')];
    ascii_pairs.retain(|&(open, close)| memchr::memchr2(open, close, prose.as_bytes()).is_some());
    let mut unmatched = Vec::new();
    for (index, block) in document.blocks.iter().enumerate() {
        if !is_japanese && ascii_pairs.iter().all(|&pair| is_balanced(&prose[block.prose], pair)) {
            continue;
        }
        let mut left = without_pairs(brackets(prose, block, index)).into_iter().peekable();
        while let Some(bracket) = left.next() {
            match left.next_if(|next| bracket.opens() && !next.opens()) {
                Some(closer) if is_interval(prose, bracket, closer) => {}
                Some(closer) => {
                    let right = bracket.pair.1.to_string();
                    let message = message::bracket_mismatched(bracket.character, closer.character);
                    let violation =
                        context.replace("unmatched-bracket", closer.span(), &right, message);
                    violations.push(violation.capped(Cap::for_each(closer.pair.0)));
                }
                None if is_no_bracket(prose, bracket) => {}
                None => unmatched.push(bracket),
            }
        }
    }
    for bracket in without_pairs(unmatched.into_iter()) {
        // A cell or a title may be the bracket itself.
        let block = &document.blocks[bracket.block];
        let is_named = block.kind == BlockKind::TableCell && block.prose.len() < 8;
        if !is_named {
            let message = match bracket.opens() {
                true => message::bracket_unclosed(bracket.character, bracket.pair.1),
                false => message::bracket_unopened(bracket.character, bracket.pair.0),
            };
            let violation = context.flag("unmatched-bracket", bracket.span(), message);
            violations.push(violation.capped(Cap::for_each(bracket.pair.0)));
        }
    }
}

/// Clears nearly all English at the speed of a vectorised count.
fn is_balanced(text: &str, (open, close): (u8, u8)) -> bool {
    let step = |byte| u8::from(byte == open).wrapping_sub(u8::from(byte == close));
    memchr::memchr2(open, close, text.as_bytes()).is_none()
        || text.bytes().map(step).fold(0, u8::wrapping_add) == 0
}

fn brackets(prose: &str, block: &Block, index: usize) -> impl Iterator<Item = Bracket> {
    let start = block.prose.start;
    prose[block.prose].char_indices().filter_map(move |(at, character)| {
        Some(Bracket { character, pair: pair_of(character)?, at: start + at, block: index })
    })
}

/// The brackets that have no partner of their own kind, in order.
fn without_pairs(brackets: impl Iterator<Item = Bracket>) -> Vec<Bracket> {
    /// How many brackets of other kinds may stand open inside a pair.
    const MAX_CROSSED: usize = 8;
    let (mut open, mut left) = (Vec::<Bracket>::new(), Vec::new());
    for bracket in brackets {
        if bracket.opens() {
            open.push(bracket);
            continue;
        }
        let is_partner = |opener: &Bracket| {
            opener.pair == bracket.pair && bracket.block - opener.block <= MAX_BLOCKS_APART
        };
        match open.iter().rev().take(MAX_CROSSED).position(is_partner) {
            Some(depth) => _ = open.remove(open.len() - 1 - depth),
            None => left.push(bracket),
        }
    }
    left.append(&mut open);
    left.sort_by_key(|bracket| bracket.at);
    left
}

/// `[0, 1)`
fn is_interval(prose: &str, opener: Bracket, closer: Bracket) -> bool {
    let inside = &prose[opener.span().end..closer.at];
    matches!((opener.character, closer.character), ('[', ')') | ('(', ']'))
        && (inside.contains([',', '、', '\u{FFFC}']) || inside.contains(".."))
}

/// Part of a face or of a label such as `a)`, or a bracket that is talked about.
fn is_no_bracket(prose: &str, bracket: Bracket) -> bool {
    let (before, after) = around(prose, bracket.span());
    let is_round = "()（）".contains(bracket.character);
    let has_eyes = before.trim_end_matches(['-', '\'', '^']).ends_with([':', ';', '='])
        || (bracket.opens() && after.starts_with(':'));
    let is_face = has_eyes && !after.starts_with(char::is_alphanumeric);
    is_cited(prose, bracket.span())
        || (is_round && (is_face || (!bracket.opens() && ends_with_label(before, after))))
}

fn ends_with_label(before: &str, after: &str) -> bool {
    let rest = before
        .trim_end_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '０'..='９'));
    let label = before[rest.len()..].trim_end_matches('.');
    let is_label = match label.chars().count() {
        0 => {
            (1..=4).contains(&before.chars().count())
                || ["例", "注", "※", "参考"].iter().any(|mark| before.ends_with(mark))
        }
        1 => true,
        2..=4 => {
            label.chars().all(|c| "ivxIVX".contains(c))
                || label.chars().filter(char::is_ascii_alphabetic).count() <= 1 && label.len() < 4
                || ["ex", "eg", "e.g", "cf"].contains(&label.to_ascii_lowercase().as_str())
        }
        _ => false,
    };
    // A label starts its line, or has something after it.
    is_label && (before.chars().count() <= 4 || !after.trim_start_matches(['.', '。']).is_empty())
}
