//! The slips of one line, which depend on that line alone.

use std::ops::Range;

use super::Model;
use super::analyser::Token;
use super::candidates::{Candidate, candidates};
use super::grammar::{Fault, faults};
use super::homophones::misconversion;
use super::katakana::misspelling;
use super::repair::Edit;
use super::symbols::MARK;
use crate::text::script::is_katakana;

/// The ranker's log odds above which a candidate is reported.
const THRESHOLD: f32 = -1.15;
/// Two edits this close are rival repairs of one slip.
const RIVALS: usize = 3;

pub struct Slip {
    pub edit: Edit,
    /// The words to show.
    pub context: Range<usize>,
    /// The symbols that would show the author to mean this, if they stood elsewhere too.
    pub habit: Range<usize>,
    /// Whether it is a slip only in a formal document.
    pub is_casual: bool,
    score: f32,
}

impl Slip {
    fn in_word(word: Range<usize>, edit: Edit) -> Slip {
        Slip { edit, context: word.clone(), habit: word, is_casual: false, score: f32::INFINITY }
    }
}

pub fn slips(model: &Model, text: &[char]) -> Vec<Slip> {
    let (tokens, words) = model.read(text);
    let mut slips = misspelt_katakana(model, text);
    for (index, clues) in words.iter().enumerate() {
        let edit = misconversion(model, text, &tokens, index, clues);
        // One kanji is the end of a longer word.
        let first = |edit: &Edit| index - usize::from(edit.range.len() == 1);
        let word = |edit: &Edit| tokens[first(edit)].start..edit.range.end;
        slips.extend(edit.map(|edit| Slip::in_word(word(&edit), edit)));
    }
    slips
        .extend(faults(model, text, &tokens).into_iter().map(|fault| against_rule(&tokens, fault)));
    let candidates = candidates(model, text, &tokens, &words).into_iter();
    slips.extend(candidates.filter_map(|candidate| ranked(model, text, candidate)));
    slips.sort_by_key(|slip| slip.edit.range.start);
    slips.dedup_by(|next, kept| {
        let are_rivals = next.edit.range.start <= kept.edit.range.end + RIVALS;
        if are_rivals && next.score > kept.score {
            std::mem::swap(next, kept);
        }
        are_rivals
    });
    slips
}

/// A rule is surer than the reader that there is a slip, and less sure how to mend it.
fn against_rule(tokens: &[Token], Fault { edit, words, is_casual }: Fault) -> Slip {
    let start = |more: usize| tokens[words.start.saturating_sub(more)].start;
    let end = |more: usize| tokens[(words.end + more).min(tokens.len()) - 1].end;
    // In 設定の変更できる, it is the の that calls for が.
    let context = start(if words.is_empty() { 2 } else { 1 })..end(1);
    Slip { edit, context, habit: start(2)..end(2), is_casual, score: THRESHOLD }
}

fn ranked(model: &Model, text: &[char], candidate: Candidate) -> Option<Slip> {
    let habit = candidate.habit(text);
    let Candidate { edit, context, measures, .. } = candidate;
    let weights = model.ranker.as_chunks().0.iter().map(|weight| f32::from_le_bytes(*weight));
    let score = weights.zip(measures.values()).map(|(weight, value)| weight * value).sum();
    (score > THRESHOLD).then_some(Slip { edit, context, habit, is_casual: false, score })
}

fn misspelt_katakana(model: &Model, text: &[char]) -> Vec<Slip> {
    let (mut slips, mut start) = (Vec::new(), 0);
    for run in text.split(|&c| !is_katakana(c)) {
        // A mark may be a combining voicing mark, which cuts the word in two.
        let is_cut =
            text[..start].ends_with(&[MARK]) || text[start + run.len()..].starts_with(&[MARK]);
        if let Some(Edit { range, with }) = misspelling(model, run).filter(|_| !is_cut) {
            let edit = Edit { range: start + range.start..start + range.end, with };
            slips.push(Slip::in_word(start..start + run.len(), edit));
        }
        start += run.len() + 1;
    }
    slips
}
