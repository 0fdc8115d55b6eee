//! `doubled-word`: a word, a short phrase or a particle written twice.

use crate::document::{BlockKind, Document};
use crate::embedded_table;
use crate::finding::Finding;
use crate::language::english::is_word;
use crate::message;
use crate::rules::Context;
use crate::text::script::{is_kanji, is_katakana};
use crate::text::{OPAQUE, Shape, Span, Table, Word};

static RIGHTLY_DOUBLED: Table = embedded_table!("doubled-words");
/// Words that only join others. Doubled, they are a slip for certain.
static FUNCTION_WORDS: Table = embedded_table!("function-words");

const LONGEST_PHRASE: usize = 3;

pub fn check(context: &Context, findings: &mut Vec<Finding>) {
    let document = context.document;
    let mut report = |span: Span, once: Span, certain: bool| {
        let once = &document.prose[once];
        findings.push(
            context
                .replace("doubled-word", span, once, message::doubled_word(once))
                .safe_if(certain),
        );
    };
    let words = &document.words;
    for (index, word) in words.iter().enumerate() {
        let earlier = &words[index.saturating_sub(LONGEST_PHRASE)..index];
        let Some(len) =
            earlier.iter().rev().position(|other| other.hash == word.hash).map(|back| back + 1)
        else {
            continue;
        };
        if let Some(pair) =
            words.get(index - len..index + len).filter(|pair| is_repeat(document, pair))
        {
            let before =
                (index - len).checked_sub(1).map_or("", |before| document.word(words[before]));
            let once = pair[0].span().cover(pair[len - 1].span());
            if is_slip(document, pair, before) {
                let is_certain = len == 1 && FUNCTION_WORDS.contains(&document.prose[once]);
                report(once.cover(pair[2 * len - 1].span()), once, is_certain);
            }
        }
    }
    for span in doubled_particles(&document.prose) {
        report(span, Span::at(span.start, span.len() / 2), document.prose[span].starts_with('を'));
    }
}

/// Whether the second half repeats the first, with nothing but spaces in or at the edges of both.
fn is_repeat(document: &Document, pair: &[Word]) -> bool {
    let (first, second) = pair.split_at(pair.len() / 2);
    let is_spaced = |words: &[Word]| {
        document.prose[words[0].span().end..words[1].span().start].bytes().all(|byte| byte == b' ')
    };
    let whole = pair[0].span().cover(pair[pair.len() - 1].span());
    let is_attached = |c: char| "-'’".contains(c) || c == OPAQUE;
    first.iter().zip(second).all(|(a, b)| a.hash == b.hash && a.is_plain() && b.is_plain())
        && pair.windows(2).all(is_spaced)
        && !document.prose[..whole.start].ends_with(|c| c == '-' || c == OPAQUE)
        && !document.prose[whole.end..].starts_with(is_attached)
}

fn is_slip(document: &Document, pair: &[Word], before: &str) -> bool {
    let (first, second) = (pair[0], pair[pair.len() / 2]);
    let word = document.word(first);
    let is_function_word = |word: &Word| FUNCTION_WORDS.contains(document.word(*word));
    // "the Go go command" and "plan A a try" hold two different words.
    let is_same_case = match (first.shape, second.shape) {
        (Shape::Capital, Shape::Lower) => {
            is_function_word(&first) && starts_sentence(document, first)
        }
        (Shape::Capital, Shape::Capital) => {
            word == "I" || (word.len() > 1 && is_function_word(&first))
        }
        (a, b) => a == Shape::Lower && b == Shape::Lower,
    };
    if pair.len() > 2 {
        let is_idiom =
            pair.iter().any(|word| ["and", "by", "after", "or"].contains(&document.word(*word)));
        return is_same_case
            && !is_idiom
            && pair[0].hash != pair[1].hash
            && pair.iter().any(is_function_word);
    }
    let is_right = RIGHTLY_DOUBLED.get(word).is_some_and(|after| {
        after.is_empty() || after.split(' ').any(|verb| verb.eq_ignore_ascii_case(before))
    });
    let whole = first.span().cover(second.span());
    // In "a *type* type" or "the [guide](…) guide" the markup tells a name from a word.
    let is_unmarked =
        || !document.source[document.source_span(whole)].contains(['*', '_', '[', ']', '<']);
    let is_in_sentence = || {
        document.block_at(whole.start).kind != BlockKind::TableCell
            || document.block_at(whole.start).prose != whole
    };
    is_same_case
        && !is_right
        && (is_function_word(&first)
            || (word.len() > 2 && is_word(word) && is_unmarked() && is_in_sentence()))
}

fn starts_sentence(document: &Document, word: Word) -> bool {
    !document.prose[..word.span().start]
        .trim_end_matches(' ')
        .ends_with(|c: char| c.is_alphanumeric() || c == ',')
}

/// をを anywhere; other particles only between two words that cannot end or start with them.
fn doubled_particles(prose: &str) -> impl Iterator<Item = Span> {
    let bytes = prose.as_bytes();
    let is_edge = |c: char| {
        is_kanji(c)
            || is_katakana(c)
            || c.is_ascii_alphanumeric()
            || " 、「」（）".contains(c)
            || c == OPAQUE
    };
    let doubled = move |&at: &usize| bytes.get(at..at + 3) == bytes.get(at + 3..at + 6);
    memchr::memchr_iter(0xE3, bytes).filter(doubled).filter_map(move |at| {
        let (before, rest) = prose.split_at(at);
        let (particle, after) = (rest.chars().next()?, rest.get(6..)?);
        let is_slip = match particle {
            'を' => !before.ends_with('を'),
            'が' | 'に' | 'の' | 'は' | 'で' | 'へ' => {
                before.trim_end_matches(' ').ends_with(|c| is_edge(c) && !"、「（".contains(c))
                    && after.starts_with(is_edge)
            }
            _ => false,
        };
        is_slip.then_some(Span::at(at, 6))
    })
}
