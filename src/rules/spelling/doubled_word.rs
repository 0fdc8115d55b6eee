//! `doubled-word`: a word, a short phrase or a particle written twice.

use crate::document::{BlockKind, Document};
use crate::embedded_table;
use crate::language::english::{self, is_function_word, is_only_verb, is_word};
use crate::language::japanese::{is_never_repeated, repeats};
use crate::message;
use crate::rules::Context;
use crate::text::cues::is_cue;
use crate::text::surroundings::{around, word_after};
use crate::text::{OPAQUE, Shape, Span, Table, Word, positions};
use crate::violation::{Confidence, Violation};

static RIGHTLY_DOUBLED: Table = embedded_table!("doubled-words");

const MOST_WORDS: usize = 3;
const LONGEST_OBJECT: usize = 4;

/// Text that says the same thing twice, and its first half.
struct Repeat {
    whole: Span,
    once: Span,
    confidence: Confidence,
}

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    let repeats = english(document).chain(labels(document)).chain(japanese(&document.prose));
    for Repeat { whole, once, confidence } in repeats {
        let once = &document.prose[once];
        violations.push(
            context
                .replace("doubled-word", whole, once, message::doubled_word(once))
                .with_confidence(confidence),
        );
    }
}

fn english<'a>(document: &'a Document) -> impl Iterator<Item = Repeat> + 'a {
    let words = &document.words;
    let is_echo = |at: usize| {
        let earlier = |len: usize| words[at.saturating_sub(len)].hash;
        (1..=MOST_WORDS).fold(false, |is_echo, len| is_echo | (earlier(len) == words[at].hash))
    };
    positions(1..words.len(), is_echo).into_iter().filter_map(move |index| {
        let len =
            (1..=MOST_WORDS.min(index)).find(|len| words[index - len].hash == words[index].hash)?;
        let pair = words.get(index - len..index + len).filter(|pair| is_repeat(document, pair))?;
        let before = (index - len).checked_sub(1).map_or("", |before| document.word(words[before]));
        let once = pair[0].span().cover(pair[len - 1].span());
        let is_slip = if len == 1 { is_doubled_word } else { is_doubled_phrase };
        (is_same_case(document, pair[0], pair[len]) && is_slip(document, pair, before)).then(|| {
            Repeat {
                whole: once.cover(pair[2 * len - 1].span()),
                once,
                confidence: match len {
                    1 => word_confidence(&document.prose, once, once.cover(pair[1].span())),
                    // "typed into the box the box grows", "a folder in a folder in a folder"
                    _ if is_noun_phrase(document, &pair[..len])
                        || is_cue(before, "subordinators") =>
                    {
                        Confidence::Doubtful
                    }
                    _ => Confidence::Likely,
                },
            }
        })
    })
}

/// `Note: Note: …` at the start of a block.
fn labels<'a>(document: &'a Document) -> impl Iterator<Item = Repeat> + 'a {
    const LONGEST_LABEL: usize = 32;
    document.blocks.iter().filter_map(|block| {
        let text = &document.prose[block.prose];
        let start = &text.as_bytes()[..text.len().min(LONGEST_LABEL)];
        let (label, rest) = text.split_at(memchr::memchr(b':', start)? + 1);
        let is_doubled = rest.strip_prefix(' ')?.starts_with(label)
            && label.trim_end_matches(':').split(' ').all(is_word);
        let once = Span::at(block.prose.start, label.len());
        let whole = Span::at(once.start, 2 * label.len() + 1);
        is_doubled.then_some(Repeat { whole, once, confidence: Confidence::Likely })
    })
}

/// Whether the second half repeats the first, with nothing but spaces in or at the edges of both.
fn is_repeat(document: &Document, pair: &[Word]) -> bool {
    let (first, second) = pair.split_at(pair.len() / 2);
    let is_spaced = |two: &[Word]| {
        document.prose[two[0].span().end..two[1].span().start].bytes().all(|byte| byte == b' ')
    };
    let whole = pair[0].span().cover(pair[pair.len() - 1].span());
    first.iter().zip(second).all(|(a, b)| a.hash == b.hash && a.is_plain() && b.is_plain())
        && pair.windows(2).all(is_spaced)
        && !document.prose[..whole.start].ends_with(['-', OPAQUE])
        && !document.prose[whole.end..].starts_with(['-', OPAQUE])
}

/// "the Go go command" and "give plan A a try" hold two different words.
fn is_same_case(document: &Document, first: Word, second: Word) -> bool {
    let before = document.prose[..first.span().start].trim_end_matches(' ');
    let starts_sentence = !before.ends_with(|c: char| c.is_alphanumeric() || c == ',');
    let word = document.word(first);
    match (first.shape, second.shape) {
        (Shape::Lower, Shape::Lower) => true,
        (Shape::Capital, Shape::Lower) => {
            starts_sentence && (is_function_word(word) || is_only_verb(word))
        }
        (Shape::Capital, Shape::Capital) => is_function_word(word) && word != "A",
        _ => false,
    }
}

fn is_doubled_word(document: &Document, pair: &[Word], before: &str) -> bool {
    let (word, whole) = (document.word(pair[0]), pair[0].span().cover(pair[1].span()));
    let is_right_after = |list: &str| {
        let is_listed = |word: &str| list.split(' ').any(|verb| verb.eq_ignore_ascii_case(word));
        // The object of a phrasal verb stands between it and its particle: "turn the feature on".
        let clause = around(&document.prose, whole).0.rsplit(['.', ',', ';', ':']).next();
        let mut earlier = clause.unwrap_or_default().rsplit(' ').take(LONGEST_OBJECT + 2);
        list.is_empty()
            || is_listed(before)
            || is_cue(word, "particles")
                && !is_participle(before)
                && !is_cue(before, "before-prepositions")
                && earlier.any(is_listed)
    };
    // Three times is play, or filler.
    let is_thrice = before == word || word_after(&document.prose[whole.end..]) == word;
    if is_thrice || RIGHTLY_DOUBLED.get(word).is_some_and(is_right_after) {
        return false;
    }
    // In "a *block* block" or "the [guide](…) guide" the markup tells a name from a word.
    let is_marked =
        document.source[document.source_span(whole)].contains(['*', '_', '[', ']', '<']);
    let block = document.block_at(whole.start);
    let is_cell = block.kind == BlockKind::TableCell && block.prose == whole;
    is_function_word(word) || (word.len() > 2 && is_word(word) && !is_marked && !is_cell)
}

/// Spares chains such as "on and on and on" and "arrays of arrays of numbers".
fn is_doubled_phrase(document: &Document, pair: &[Word], before: &str) -> bool {
    let phrase: Vec<&str> =
        pair[pair.len() / 2..].iter().map(|&word| document.word(word)).collect();
    let small_words = phrase.iter().filter(|word| is_function_word(word)).count();
    let links = |(at, word): (usize, &&str)| {
        ["and", "or", "by", "after", "of"].contains(word)
            || (*word == "in" && at > 0)
            || (*word == "to" && (at > 0 || phrase.len() > 2))
    };
    let is_chain = phrase.last() == Some(&before) || phrase.iter().enumerate().any(links);
    let goes_on = phrase.contains(&"and") && phrase.iter().any(|word| is_cue(word, "particles"));
    pair[0].hash != pair[1].hash
        && !goes_on
        && small_words > 0
        && (small_words == phrase.len() || !is_chain)
}

/// A word stands twice on purpose where one clause ends with it and the next phrase starts with it.
/// Where it is a slip, one of the two may have taken the place of another word: "the project will
/// will generated".
fn word_confidence(prose: &str, once: Span, whole: Span) -> Confidence {
    let (word, (before, after)) = (&prose[once], around(prose, whole));
    let clause = before.rsplit(['.', ',', ';', ':', '!', '?', '(']).next().unwrap_or(before);
    let earlier: Vec<&str> = clause.split_whitespace().collect();
    let may_be_meant = match earlier.last() {
        _ if !is_function_word(word) && !is_cue(word, "never-doubled") => {
            !is_only_verb(word) || has_gap(&earlier)
        }
        None => false,
        Some(last) if is_cue(word, "particles") => {
            !(is_participle(last) || is_cue(last, "before-prepositions")) || has_gap(&earlier)
        }
        Some(_) if is_cue(word, "prepositions") || is_cue(word, "auxiliaries") => has_gap(&earlier),
        Some(_) => is_cue(word, "clause-edges"),
    };
    match may_be_meant {
        true => Confidence::Doubtful,
        false if english::reads_best_once(before, word, after) => Confidence::Certain,
        false => Confidence::Likely,
    }
}

fn is_noun_phrase(document: &Document, phrase: &[Word]) -> bool {
    matches!(phrase, [.., article, noun]
        if is_cue(document.word(*article), "determiners") && !is_function_word(document.word(*noun)))
}

fn is_participle(word: &str) -> bool {
    word.ends_with("ed") || is_cue(word, "participles")
}

/// Whether a clause may end here, short of its object: "the protocols that it conforms to to work".
fn has_gap(clause: &[&str]) -> bool {
    let opens_clause = |word: &&str| is_cue(word, "relative-words");
    let mut inner = clause.iter().skip(1).rev().take(6).enumerate();
    clause.first().is_some_and(opens_clause)
        || inner.any(|(at, word)| opens_clause(word) || at > 0 && is_cue(word, "subjects"))
        || matches!(clause, [.., _, "to", _])
}

fn japanese(prose: &str) -> impl Iterator<Item = Repeat> {
    repeats(prose).into_iter().map(|whole| {
        let once = Span::at(whole.start, whole.len() / 2);
        let confidence = match &prose[once] {
            "を" => Confidence::Certain,
            phrase if is_never_repeated(phrase) => Confidence::Likely,
            _ => Confidence::Doubtful,
        };
        Repeat { whole, once, confidence }
    })
}
