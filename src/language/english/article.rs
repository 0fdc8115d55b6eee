//! `a` or `an`, by the sound of the next word.

use super::lexicon::LEXICON;
use super::lists;
use crate::language::Suspect;
use crate::text::cues::is_cue;
use crate::text::surroundings::{around, word_after, word_before};
use crate::text::{Shape, Span, Table, Word, match_case, word_hash};
use crate::{embedded_table, message};

/// The beginnings of words, and with a `$` whole words, whose first letter misleads.
static SOUNDS: Table = embedded_table!("first-sounds");
const LONGEST_BEGINNING: usize = 8;

pub fn find(prose: &str, words: &[Word]) -> Vec<Suspect> {
    let articles = [word_hash("a"), word_hash("an")];
    let places = words.array_windows().filter(|[word, _]| articles.contains(&word.hash));
    places
        .filter_map(|&[word, next]| {
            let (written, spelling) = (&prose[word.span()], &prose[next.span()]);
            let right = before(spelling).filter(|right| !written.eq_ignore_ascii_case(right))?;
            is_article(prose, word, next).then(|| {
                let replacement = match_case(written, right);
                let message = message::article(spelling, right);
                Suspect { span: word.span(), replacement, message }
            })
        })
        .collect()
}

/// The article for a word, unless both are said or its sound cannot be told.
pub fn before(word: &str) -> Option<&'static str> {
    let bytes = word.as_bytes();
    let letters = &word[..bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
    let is_vowel = match bytes {
        [b'0'..=b'9', ..] => number_has_vowel(word)?,
        _ if letters.is_empty() || !word.is_ascii() && !word.contains('’') => return None,
        [b'b'..=b'd' | b'g' | b'j' | b'k' | b'p' | b'q' | b't' | b'v' | b'w' | b'y' | b'z', ..] => {
            false
        }
        [first, ..] if letters.len() == 1 => letter_has_vowel(*first),
        [_, b'A'..=b'Z', ..] => acronym_has_vowel(letters)?,
        _ => word_has_vowel(letters)?,
    };
    Some(if is_vowel { "an" } else { "a" })
}

fn number_has_vowel(number: &str) -> Option<bool> {
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    match number.as_bytes() {
        // "zero" or "oh"
        [b'0', ..] => None,
        [b'8', ..] => Some(true),
        [b'1', b'1' | b'8', ..] if digits % 3 == 2 => Some(true),
        // "eighteen hundred" or "one thousand"
        [b'1', b'1' | b'8', ..] if digits == 4 => None,
        _ => Some(false),
    }
}

fn letter_has_vowel(letter: u8) -> bool {
    b"aefhilmnorsx".contains(&letter.to_ascii_lowercase())
}

/// An acronym may be spelt out or said as a word, and often the two agree.
fn acronym_has_vowel(word: &str) -> Option<bool> {
    let spelt = letter_has_vowel(word.as_bytes()[0]);
    let capitals = word.bytes().take_while(u8::is_ascii_uppercase).count();
    // The last capital of `SQLServer` starts the next word.
    let listed_as = |len: usize| SOUNDS.get(&format!("{}$", &word[..len]));
    let shorter = || listed_as(capitals - 1).filter(|_| capitals < word.len());
    if capitals == 0 {
        // `iPhone`, `mTLS`
        Some(spelt)
    } else if let Some(sound) = listed_as(capitals).or_else(shorter) {
        listed(sound)
    } else if capitals > 3 && super::is_word(word) {
        word_has_vowel(word)
    } else if word.starts_with('U') {
        (capitals <= 4 && !super::is_word(word)).then_some(false)
    } else if !can_be_said(&word[..capitals]) || word_has_vowel(word) == Some(spelt) {
        Some(spelt)
    } else {
        None
    }
}

fn word_has_vowel(word: &str) -> Option<bool> {
    let beginnings = (1..=word.len().min(LONGEST_BEGINNING)).rev().map(|len| &word[..len]);
    let first = word.as_bytes()[0].to_ascii_lowercase();
    if !can_be_said(word) {
        // `html` is spelt out, but `src` and `msg` are read as the words that they stand for.
        return SOUNDS.get(&format!("{word}$")).and_then(listed);
    }
    if b"ehoux".contains(&first)
        && let Some(sound) = beginnings.into_iter().find_map(|beginning| SOUNDS.get(beginning))
    {
        return listed(sound);
    }
    // Whoever coined `uber` or `ulimit` decides how it is said.
    (first != b'u' || super::is_word(word)).then_some(b"aeiou".contains(&first))
}

fn listed(sound: &str) -> Option<bool> {
    (sound != "either").then_some(sound == "an")
}

/// Whether it has a vowel and starts as English words do.
fn can_be_said(word: &str) -> bool {
    let is_vowel = |byte: u8| b"aeiouy".contains(&byte.to_ascii_lowercase());
    match word.bytes().position(is_vowel) {
        None => false,
        Some(0 | 1) => true,
        Some(len) => {
            !letter_has_vowel(word.as_bytes()[0]) || SOUNDS.contains(&format!("{}-", &word[..len]))
        }
    }
}

/// Not so for a letter or a variable: "plan A is", "a or b", "if a equals b".
fn is_article(prose: &str, word: Word, next: Word) -> bool {
    let (before, after) = (&prose[..word.span().start], &prose[next.span().end..]);
    let gap = &prose[word.span().end..next.span().start];
    let is_spaced = gap.starts_with(' ') && ["", "\"", "“"].contains(&gap.trim_start_matches(' '));
    let is_attached =
        before.ends_with(|c: char| c.is_alphanumeric() || "-'’&+./*<\u{FFFC}".contains(c));
    let starts_sentence = !before
        .trim_end_matches(' ')
        .ends_with(|c: char| c.is_alphanumeric() || ",\u{FFFC}".contains(c));
    let is_letter = match &prose[word.span()] {
        "an" | "An" => false,
        "A" if !starts_sentence => true,
        "AN" => true,
        _ => {
            next.shape == Shape::Lower
                && !after.starts_with('-')
                && (follows_letters(&prose[next.span()]) || is_variable(before, after))
        }
    };
    let is_code =
        next.shape == Shape::Technical && prose[next.span()].contains(['_', '/', ':', '@']);
    is_spaced && !is_attached && !is_letter && !is_code
}

/// "let a increase." has no noun for an article, and "hold b fixed" shows letters in use as names.
fn is_variable(before: &str, after_next: &str) -> bool {
    let (before, _) = around(before, Span::at(before.len(), 0));
    let sentence = before.rsplit(". ").next().unwrap_or(before);
    let is_letter = |word: &str| matches!(word.as_bytes(), [b'b'..=b'h' | b'j'..=b'z']);
    let (_, after_next) = around(after_next, Span::default());
    sentence.split([' ', ',']).any(is_letter)
        || is_letter(word_after(after_next)) && is_cue(word_before(before), "before-variables")
        || is_cue(word_before(before), "before-variables") && !after_next.starts_with([' ', '-'])
}

/// Whether a word could follow a name but hardly an article.
fn follows_letters(word: &str) -> bool {
    let is_inflected = word
        .strip_suffix('s')
        .is_some_and(|base| LEXICON.is_ordinary(base) && !base.ends_with('s'));
    let is_verb = word
        .strip_suffix("es")
        .is_some_and(|base| base.ends_with(['h', 'x', 's']) && LEXICON.is_ordinary(base));
    word.len() == 1
        || is_inflected
        || is_verb
        || is_cue(word, "never-after-articles")
        || lists::SMALL.has(word)
}
