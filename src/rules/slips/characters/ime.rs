//! `ime-leftover`: romaji that never became kana. A letter in Japanese text is usually a variable,
//! so one is stray only where no noun can stand.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::Place;
use crate::embedded_table;
use crate::message;
use crate::rules::Context;
use crate::text::cues::is_cue;
use crate::text::script::{is_hiragana, is_kanji, is_katakana};
use crate::text::{Span, Table};
use crate::violation::Violation;

/// Kana by what they say about the letter beside them.
static NEIGHBOURS: Table = embedded_table!("ime-neighbours");
const LONGEST_NEIGHBOUR: usize = 4;

/// The short runs of lower-case letters that follow Japanese characters.
#[derive(Default)]
pub struct Letters<'a> {
    strays: Vec<Stray<'a>>,
    variables: FxHashSet<&'a str>,
}

struct Stray<'a> {
    span: Span,
    letters: &'a str,
    evidence: Evidence,
}

#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    /// The kana before it are half a word.
    Unfinished,
    /// The sentence had ended.
    Trailing,
    /// No particle follows it.
    Misplaced,
}

impl<'a> Letters<'a> {
    pub fn read(&mut self, prose: &'a str, place: Place<'a>) {
        let Some(span) = place.run(|c| matches!(c, 'a'..='z' | 'ａ'..='ｚ')) else { return };
        let (letters, after) = (&prose[span], &prose[span.end..]);
        let is_alone =
            after.starts_with(|c: char| c >= '\u{3000}' && !matches!(c, '０'..='ｚ') || c == '\n');
        if !is_alone || letters.chars().nth(2).is_some() {
            return;
        }
        match evidence(place, letters, after) {
            Some(evidence) => self.strays.push(Stray { span, letters, evidence }),
            None => _ = self.variables.insert(letters),
        }
    }

    pub fn leftovers(&self, context: &Context) -> impl Iterator<Item = Violation> {
        let is_stray = |stray: &&Stray| {
            let is_variable =
                self.variables.contains(stray.letters) || context.accepts(stray.letters);
            stray.evidence != Evidence::Misplaced || !is_variable
        };
        self.strays.iter().filter(is_stray).map(|stray| {
            let violation =
                context.flag("ime-leftover", stray.span, message::ime_leftover(stray.letters));
            // After half a word, a kana is more likely missing than a letter extra.
            let is_whole = stray.evidence != Evidence::Unfinished
                || is_whole_without(&context.document.prose, stray.span);
            // A letter after a whole sentence may be a face, and うｐ is slang.
            let may_be_meant = stray.evidence == Evidence::Trailing
                && is_cue(stray.letters, "playful-letters")
                || context.document.prose[..stray.span.end].ends_with("うｐ");
            violation.with_suggestion(is_whole.then(String::new)).doubtful_if(may_be_meant)
        })
    }
}

fn evidence(place: Place, letters: &str, after: &str) -> Option<Evidence> {
    let (previous, next) = (place.previous(), after.chars().next()?);
    let latin: String = letters.nfkc().collect();
    let ends_clause = "。、！？\n".contains(next);
    if ends_with(place.before, "unfinished") && is_romaji(&latin) {
        return Some(Evidence::Unfinished);
    }
    if latin.len() > 1 || latin == "x" || (latin == "w" && !is_hiragana(next)) {
        return None;
    }
    if ends_clause {
        return match previous {
            'で' if latin == "s" => Some(Evidence::Unfinished),
            _ => ends_with(place.before, "finished").then_some(Evidence::Trailing),
        };
    }
    let is_misplaced = match next {
        _ if previous == 'ん' && latin == "n" && is_hiragana(next) => true,
        _ if is_hiragana(next) && !starts_with(after, "particle") => {
            is_hiragana(previous)
                || is_kanji(previous)
                || is_katakana(previous)
                || "、。".contains(previous)
        }
        _ if is_katakana(next) => {
            is_katakana(previous) && is_inside_katakana_word(place.before, after)
        }
        // Few write a variable in full width, and an IME leaves just that.
        _ => !letters.is_ascii() && is_hiragana(previous) && latin != "n",
    };
    is_misplaced.then_some(Evidence::Misplaced)
}

/// A letter, or the start of a syllable.
fn is_romaji(latin: &str) -> bool {
    matches!(
        latin.as_bytes(),
        [_] | [
            b'k' | b's' | b't' | b'n' | b'm' | b'r' | b'd',
            b'a' | b'i' | b'u' | b'e' | b'o' | b'h' | b'n' | b't'
        ]
    )
}

/// Between two whole katakana words a letter is a name, as in ベクトルvサイズ.
fn is_inside_katakana_word(before: &str, after: &str) -> bool {
    let left = before.chars().rev().take(3).take_while(|&c| is_katakana(c)).count();
    let right = after.chars().take(3).take_while(|&c| is_katakana(c)).count();
    left < 3 || right < 3 || after.starts_with(['ー', 'ッ', 'ン'])
}

/// Whether the kana after the letters finish the word before them, as in ありまsせん.
fn is_whole_without(prose: &str, span: Span) -> bool {
    let (before, after) = (&prose[..span.start], &prose[span.end..]);
    let endings: &[&str] = match before.chars().next_back() {
        Some('ま') => &["す", "せん", "した", "しょう"],
        Some('さ') => &["い"],
        Some('せ') => &["ん"],
        _ => &["て", "た"],
    };
    endings.iter().any(|ending| after.starts_with(ending))
}

fn ends_with(text: &str, kind: &str) -> bool {
    let starts = text.char_indices().rev().take(LONGEST_NEIGHBOUR);
    starts.into_iter().any(|(at, _)| NEIGHBOURS.get(&text[at..]) == Some(kind))
}

fn starts_with(text: &str, kind: &str) -> bool {
    let mut ends = text.char_indices().take(LONGEST_NEIGHBOUR);
    ends.any(|(at, c)| NEIGHBOURS.get(&text[..at + c.len_utf8()]) == Some(kind))
}
