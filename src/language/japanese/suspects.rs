//! Words the slips of each line, and spares what the document repeats or the team accepts.

use std::ops::Range;

use aho_corasick::AhoCorasick;

use super::repair::Repair;
use super::slips::{Slip, slips};
use super::symbols::{Symbols, is_japanese};
use super::{Model, japanese_lines};
use crate::language::Suspect;
use crate::message::{self, Message};
use crate::text::Span;
use crate::text::script::is_hiragana;

const PARTICLES: &str = "をのにがはでともへ";
/// Bounds a habit that starts with a long run of Latin words.
const HABIT_BYTES: usize = 80;

/// `is_known` says whether the team or the document's code uses a word.
pub fn suspects(prose: &str, is_known: impl Fn(&str) -> bool) -> Vec<Suspect> {
    let mut found = Vec::new();
    for line in japanese_lines(prose) {
        let shift = |(suspect, habit): (Suspect, _)| {
            (Suspect { span: suspect.span.shifted(line.start), ..suspect }, habit)
        };
        found.extend(in_line(&prose[line], &is_known).into_iter().map(shift));
    }
    without_habits(prose, found)
}

/// Each suspect with the text that would show it to be a habit, if it stood elsewhere too.
fn in_line<'a>(line: &'a str, is_known: &impl Fn(&str) -> bool) -> Vec<(Suspect, &'a str)> {
    let symbols = Symbols::of(line);
    let text = &symbols.chars;
    // Of a run of Latin words or code at the end, this takes the first character.
    let span = |range: Range<usize>| {
        Span::new(
            symbols.starts[range.start],
            line.ceil_char_boundary(symbols.starts[range.end - 1] + 1),
        )
    };
    let describe = |slip: Slip| {
        let shown = shown(text, &slip)?;
        if !is_in_japanese(text, &slip) || is_in_known_word(text, &slip, is_known) {
            return None;
        }
        let suspect = Suspect {
            span: span(shown.clone()),
            replacement: String::from_iter(slip.edit.apply(text, shown)),
            message: message(text, &slip),
        };
        let habit = &line[span(slip.habit)];
        Some((suspect, &habit[habit.ceil_char_boundary(habit.len().saturating_sub(HABIT_BYTES))..]))
    };
    slips(&Model::embedded(), text).into_iter().filter_map(describe).collect()
}

/// The edit with as much of its context as is kana and kanji.
fn shown(text: &[char], Slip { edit, context, .. }: &Slip) -> Option<Range<usize>> {
    let before = text[context.start..edit.range.start].iter().rev();
    let after = text[edit.range.end..context.end.max(edit.range.end)].iter();
    let start = edit.range.start - before.take_while(|&&c| is_japanese(c)).count();
    let end = edit.range.end + after.take_while(|&&c| is_japanese(c)).count();
    (start < end).then_some(start..end)
}

/// Kanji with no hiragana near may be Chinese, and katakana a list of names.
fn is_in_japanese(text: &[char], slip: &Slip) -> bool {
    let reach = if slip.repair.is_some() { 6 } else { 30 };
    let near =
        slip.edit.range.start.saturating_sub(reach)..text.len().min(slip.edit.range.end + reach);
    text[near].iter().any(|&c| is_hiragana(c))
}

/// Whether some word that is known covers the edit.
fn is_in_known_word(text: &[char], slip: &Slip, is_known: &impl Fn(&str) -> bool) -> bool {
    const REACH: usize = 10;
    let edit = &slip.edit.range;
    // An insertion before a word leaves it whole.
    let starts = edit.start.saturating_sub(REACH)..edit.start + usize::from(!edit.is_empty());
    let is_katakana_word = slip.repair.is_none();
    let ends = edit.end + usize::from(edit.is_empty() && !is_katakana_word)
        ..=text.len().min(edit.end + REACH);
    let mut words = starts.flat_map(|start| ends.clone().map(move |end| &text[start..end]));
    words.any(|word| word.iter().all(|&c| is_japanese(c)) && is_known(&String::from_iter(word)))
}

fn message(text: &[char], Slip { repair, edit, .. }: &Slip) -> Message {
    let (typed, meant) =
        (String::from_iter(&text[edit.range.clone()]), String::from_iter(&edit.with));
    let follows_noun = text[..edit.range.start].last().is_some_and(|&c| !is_hiragana(c));
    let is_particle = |kana: &str| follows_noun && PARTICLES.contains(kana);
    match repair {
        None => message::japanese_katakana(),
        Some(Repair::Homophone) => message::japanese_conversion(typed, meant),
        Some(Repair::Swap) => message::japanese_swapped(typed),
        Some(Repair::Insert(_)) if is_particle(&meant) => message::japanese_missing_particle(meant),
        Some(Repair::Insert(_)) => message::japanese_missing_kana(meant),
        Some(Repair::DropKana) if is_particle(&typed) => message::japanese_extra_particle(typed),
        Some(Repair::DropKana) => message::japanese_extra_kana(typed),
        Some(Repair::Replace(_)) if is_particle(&typed) && is_particle(&meant) => {
            message::japanese_wrong_particle(typed, meant)
        }
        Some(Repair::Replace(_)) => message::japanese_wrong_kana(typed, meant),
    }
}

/// What a document says twice, its author meant.
fn without_habits(prose: &str, found: Vec<(Suspect, &str)>) -> Vec<Suspect> {
    let mut habits = Vec::from_iter(found.iter().map(|&(_, habit)| habit));
    habits.sort_unstable();
    habits.dedup();
    let mut counts = vec![0; habits.len()];
    if !habits.is_empty() {
        let searcher = AhoCorasick::new(&habits).expect("the patterns are short");
        searcher.find_overlapping_iter(prose).for_each(|hit| counts[hit.pattern()] += 1);
    }
    let is_alone = |habit: &str| habits.binary_search(&habit).is_ok_and(|at| counts[at] < 2);
    found.into_iter().filter(|(_, habit)| is_alone(habit)).map(|(suspect, _)| suspect).collect()
}
