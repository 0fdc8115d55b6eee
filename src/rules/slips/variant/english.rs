//! British and American spellings, and compounds with and without a hyphen or a space.

use rustc_hash::FxHashSet;

use super::Use;
use crate::document::{BlockKind, Document};
use crate::embedded_table;
use crate::text::surroundings::{around, ends_sentence};
use crate::text::{Shape, Span, Table, Word, word_hash};

/// Each word with the stems of its spellings, or the first word of a compound with the second.
const WORDS: Table = embedded_table!("variants-english");
/// Words that mean something else, or are another part of speech, with a hyphen.
static DISTINCT: Table = embedded_table!("distinct-compounds");

pub fn uses<'a>(document: &'a Document) -> Vec<Use<'a>> {
    let (prose, words) = (&document.prose, &document.words);
    let mut uses = hyphenated(document);
    for (index, word) in words.iter().enumerate().filter(|(_, word)| WORDS.may_hold(word.hash)) {
        let Some(entry) = WORDS.get(document.word(*word)).filter(|_| word.is_plain()) else {
            continue;
        };
        uses.extend(match entry.strip_prefix('+') {
            Some(seconds) => {
                words.get(index + 1).and_then(|next| spaced(prose, *word, *next, seconds))
            }
            None => regional(prose, word.span(), entry),
        });
    }
    uses.extend(joined(document, &uses));
    uses.retain(|one| !is_name(document, one.span));
    uses
}

/// colour, organised
fn regional<'a>(prose: &'a str, span: Span, stems: &str) -> Option<Use<'a>> {
    let word = &prose[span];
    let starts = stems
        .split(' ')
        .filter_map(|stem| word.get(..stem.len()).filter(|start| start.eq_ignore_ascii_case(stem)));
    Some(Use { thing: word_hash(stems), span, spelling: starts.max_by_key(|start| start.len())? })
}

/// web site
fn spaced<'a>(prose: &'a str, first: Word, second: Word, seconds: &str) -> Option<Use<'a>> {
    let (span, name) = (first.span().cover(second.span()), singular(&prose[second.span()]));
    let is_listed = |listed: &[u8]| listed.eq_ignore_ascii_case(name.as_bytes());
    let is_compound = &prose[first.span().end..second.span().start] == " "
        && seconds.as_bytes().split(|&byte| byte == b' ').any(is_listed);
    (is_compound && stands_alone(prose, span)).then(|| compound(prose, span))
}

/// e-mail
fn hyphenated<'a>(document: &'a Document) -> Vec<Use<'a>> {
    let prose = &document.prose;
    let mut rest = &document.words[..];
    let pair = |at: usize| {
        rest = &rest[rest.partition_point(|word| word.span().end < at)..];
        let [first, second, ..] = rest else { return None };
        let span = first.span().cover(second.span());
        let is_pair = first.span().end == at
            && second.span().start == at + 1
            && first.is_plain()
            && second.is_plain();
        let is_variant = is_pair
            && span.len() > 5
            && stands_alone(prose, span)
            && !DISTINCT.contains(singular(&prose[span]));
        is_variant.then(|| compound(prose, span))
    };
    memchr::memchr_iter(b'-', prose.as_bytes()).filter_map(pair).collect()
}

fn compound(prose: &str, span: Span) -> Use<'_> {
    let spelling = singular(&prose[span]);
    Use { thing: joined_hash(spelling, ""), span, spelling }
}

/// The hash of a compound written as one word, with an ending.
fn joined_hash(spelling: &str, ending: &str) -> u64 {
    let seam = spelling.bytes().position(|byte| byte == b'-' || byte == b' ');
    let (first, second) = seam.map_or((spelling, ""), |at| (&spelling[..at], &spelling[at + 1..]));
    word_hash(&(String::with_capacity(spelling.len() + ending.len()) + first + second + ending))
}

/// The words that are one of the compounds in `uses`, written as one.
fn joined<'a>(document: &'a Document, uses: &[Use]) -> Vec<Use<'a>> {
    let compounds = uses.iter().filter(|one| one.spelling.contains(['-', ' ']));
    let hashes: FxHashSet<u64> =
        compounds.flat_map(|one| [one.thing, joined_hash(one.spelling, "s")]).collect();
    // One load clears nearly every word.
    let mut filter = [false; 1 << 12];
    hashes.iter().for_each(|hash| filter[(hash >> 52) as usize] = true);
    let words = if hashes.is_empty() { &[] } else { &document.words[..] };
    let found = words
        .iter()
        .filter(|word| filter[(word.hash >> 52) as usize] && hashes.contains(&word.hash));
    found
        .filter(|word| matches!(word.shape, Shape::Lower | Shape::Capital))
        .map(|word| compound(&document.prose, word.span()))
        .collect()
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(word)
}

/// Whether it is not part of a longer chain, such as up-to-date.
fn stands_alone(prose: &str, span: Span) -> bool {
    !prose[..span.start].ends_with('-') && !prose[span.end..].starts_with('-')
}

/// A capital inside a sentence marks a name, which keeps its own spelling.
fn is_name(document: &Document, span: Span) -> bool {
    document.prose[span].starts_with(char::is_uppercase)
        && !ends_sentence(around(&document.prose, span).0)
        && !matches!(
            document.block_at(span.start).kind,
            BlockKind::Heading | BlockKind::FrontMatter
        )
}
