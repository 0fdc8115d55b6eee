//! Words the slips of each line, and spares what the document repeats or the team accepts.

use std::ops::Range;

use aho_corasick::AhoCorasick;

use super::clean_lines::unless_clean;
use super::repair::Edit;
use super::slips::{Slip, slips};
use super::symbols::{Symbols, is_japanese};
use super::{Model, japanese_lines};
use crate::embedded_table;
use crate::language::Suspect;
use crate::message::{self, Message};
use crate::text::script::{is_hiragana, is_kanji, is_katakana};
use crate::text::{Span, Table};

static RIGHT_AS_WRITTEN: Table = embedded_table!("right-as-written");

const PARTICLES: &str = "をのにがはでともへ";
/// Bounds a habit that starts with a long run of Latin words.
const HABIT_BYTES: usize = 80;

/// `is_known` says whether the team or the document's code uses a word.
pub fn suspects(prose: &str, is_known: impl Fn(&str) -> bool) -> Vec<Suspect> {
    let model = Model::embedded();
    let mut found = Vec::new();
    for span in japanese_lines(prose) {
        let line = &prose[span];
        let find = || {
            let symbols = Symbols::of(line);
            let slips = slips(&model, &symbols.chars);
            (!slips.is_empty()).then_some((symbols, slips))
        };
        let Some((symbols, slips)) = unless_clean(line, find) else { continue };
        let text = &symbols.chars;
        for slip in slips {
            if is_in_japanese(text, &slip.edit)
                && !is_in_known_word(text, &slip.edit, &is_known)
                && !starts_in_listed_word(text, &slip.edit)
                && let Some((suspect, habit)) = describe(line, &symbols, slip)
            {
                found.push((Suspect { span: suspect.span.shifted(span.start), ..suspect }, habit));
            }
        }
    }
    without_habits(prose, found)
}

/// The suspect, with the text that would show it to be a habit if it stood elsewhere too.
fn describe<'a>(line: &'a str, symbols: &Symbols, slip: Slip) -> Option<(Suspect, &'a str)> {
    let text = &symbols.chars;
    // Of a run of Latin words or code at the end, this takes the first character.
    let span = |range: Range<usize>| {
        Span::new(
            symbols.starts[range.start],
            line.ceil_char_boundary(symbols.starts[range.end - 1] + 1),
        )
    };
    // Many marks become the same symbol, and only `、` and `。` themselves are mended.
    if slip.edit.range.clone().any(|at| !line[symbols.starts[at]..].starts_with(text[at])) {
        return None;
    }
    let shown = shown(text, &slip)?;
    let suspect = Suspect {
        span: span(shown.clone()),
        replacement: String::from_iter(slip.edit.apply(text, shown)),
        message: message(text, &slip.edit),
    };
    let habit = &line[span(slip.habit)];
    Some((suspect, &habit[habit.ceil_char_boundary(habit.len().saturating_sub(HABIT_BYTES))..]))
}

/// The edit with as much of its context as is kana and kanji.
fn shown(text: &[char], Slip { edit, context, .. }: &Slip) -> Option<Range<usize>> {
    let before = text[context.start..edit.range.start].iter().rev();
    let after = text[edit.range.end..context.end.max(edit.range.end)].iter();
    let start = edit.range.start - before.take_while(|&&c| is_japanese(c)).count();
    let end = edit.range.end + after.take_while(|&&c| is_japanese(c)).count();
    (start < end).then_some(start..end)
}

fn is_in_katakana(text: &[char], edit: &Edit) -> bool {
    text[edit.range.clone()].iter().chain(&edit.with).all(|&c| is_katakana(c))
}

/// Kanji with no hiragana near may be Chinese, and katakana a list of names.
fn is_in_japanese(text: &[char], edit: &Edit) -> bool {
    let reach = if is_in_katakana(text, edit) { 30 } else { 6 };
    let near = edit.range.start.saturating_sub(reach)..text.len().min(edit.range.end + reach);
    text[near].iter().any(|&c| is_hiragana(c))
}

/// Whether some word that is known covers the edit.
fn is_in_known_word(text: &[char], edit: &Edit, is_known: &impl Fn(&str) -> bool) -> bool {
    const REACH: usize = 10;
    let (is_katakana_word, edit) = (is_in_katakana(text, edit), &edit.range);
    // An insertion before a word leaves it whole.
    let starts = edit.start.saturating_sub(REACH)..edit.start + usize::from(!edit.is_empty());
    let ends = edit.end + usize::from(edit.is_empty() && !is_katakana_word)
        ..=text.len().min(edit.end + REACH);
    let mut words = starts.flat_map(|start| ends.clone().map(move |end| &text[start..end]));
    words.any(|word| word.iter().all(|&c| is_japanese(c)) && is_known(&String::from_iter(word)))
}

/// The list has stems, so the rest of the edit may lie in an ending.
fn starts_in_listed_word(text: &[char], Edit { range, with }: &Edit) -> bool {
    let first = Edit { range: range.start..range.end.min(range.start + 1), with: with.clone() };
    is_in_known_word(text, &first, &|word| RIGHT_AS_WRITTEN.contains(word))
}

fn message(text: &[char], edit: &Edit) -> Message {
    let (typed, meant) =
        (String::from_iter(&text[edit.range.clone()]), String::from_iter(&edit.with));
    let follows_noun = text[..edit.range.start].last().is_some_and(|&c| !is_hiragana(c));
    let is_particle = |kana: &str| follows_noun && kana.len() == 3 && PARTICLES.contains(kana);
    match (typed.as_str(), meant.as_str()) {
        _ if is_in_katakana(text, edit) => message::japanese_katakana(),
        _ if typed.starts_with(['、', '。']) => message::japanese_mark(typed),
        ("", _) if is_particle(&meant) => message::japanese_missing_particle(meant),
        ("", _) => message::japanese_missing_kana(meant),
        (_, "") if is_particle(&typed) => message::japanese_extra_particle(typed),
        (_, "") => message::japanese_extra_kana(typed),
        _ if typed.contains(is_kanji) => message::japanese_conversion(typed, meant),
        _ if typed.chars().rev().eq(meant.chars()) => message::japanese_swapped(typed),
        _ if is_particle(&typed) && is_particle(&meant) => {
            message::japanese_wrong_particle(typed, meant)
        }
        _ => message::japanese_wrong_kana(typed, meant),
    }
}

/// What a document says twice, its author meant.
fn without_habits(prose: &str, found: Vec<(Suspect, &str)>) -> Vec<Suspect> {
    let texts = found.iter().flat_map(|(suspect, habit)| [*habit, &suspect.replacement]);
    let mut texts = Vec::from_iter(texts);
    texts.sort_unstable();
    texts.dedup();
    let mut counts = vec![0_usize; texts.len()];
    if !texts.is_empty() {
        let searcher = AhoCorasick::new(&texts).expect("the patterns are short");
        searcher.find_overlapping_iter(prose).for_each(|hit| counts[hit.pattern()] += 1);
    }
    let count = |text: &str| texts.binary_search(&text).map_or(0, |at| counts[at]);
    let is_alone = |(Suspect { replacement, .. }, habit): &&(Suspect, &str)| {
        // A word that was cut short also stands wherever the whole word does.
        let whole = if replacement.contains(habit) { count(replacement) } else { 0 };
        count(habit) < whole + 2
    };
    found.iter().filter(is_alone).map(|(suspect, _)| suspect.clone()).collect()
}
