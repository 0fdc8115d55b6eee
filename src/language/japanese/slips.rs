//! The slips of one line, which depend on that line alone.

use std::ops::Range;

use super::analyser::Token;
use super::candidates::{Candidate, candidates};
use super::grammar::{Fault, faults};
use super::homophones::misconversion;
use super::katakana::misspelling;
use super::repair::Edit;
use super::symbols::MARK;
use super::{Line, Model};
use crate::text::script::is_katakana;

/// The ranker's log odds above which a candidate is reported.
const THRESHOLD: f32 = -1.0;
/// Two edits this close are rival repairs of one slip.
const RIVALS: usize = 3;

pub struct Slip {
    pub edit: Edit,
    /// The words to show.
    pub context: Range<usize>,
    /// The symbols that would show the author to mean this, if they stood elsewhere too.
    pub habit: Range<usize>,
    score: f32,
}

impl Slip {
    fn in_word(word: Range<usize>, edit: Edit) -> Slip {
        Slip { edit, context: word.clone(), habit: word, score: f32::INFINITY }
    }
}

pub fn slips(model: &Model, text: &[char]) -> Vec<Slip> {
    let tokens = model.analyse(text);
    let line = model.evidence(text, &tokens);
    let mut slips = Vec::new();
    for index in (1..tokens.len() - 1).filter(|&index| line.least_pair(index) <= 1) {
        slips.extend(misspelt_katakana(model, text, &tokens[index]));
        slips.extend(misconverted(model, &line, index));
    }
    slips
        .extend(faults(model, text, &tokens).into_iter().map(|fault| against_rule(&tokens, fault)));
    let candidates = candidates(model, &line).into_iter();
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
fn against_rule(tokens: &[Token], Fault { edit, words }: Fault) -> Slip {
    let start = |more: usize| tokens[words.start.saturating_sub(more)].start;
    let end = |more: usize| tokens[(words.end + more).min(tokens.len()) - 1].end;
    // In 設定の変更できる, it is the の that calls for が.
    let context = start(if words.is_empty() { 2 } else { 1 })..end(1);
    Slip { edit, context, habit: start(2)..end(2), score: THRESHOLD }
}

fn ranked(model: &Model, text: &[char], candidate: Candidate) -> Option<Slip> {
    let habit = candidate.habit(text);
    let Candidate { edit, context, measures, .. } = candidate;
    let weights = model.ranker.as_chunks().0.iter().map(|weight| f32::from_le_bytes(*weight));
    let score = weights.zip(measures.values()).map(|(weight, value)| weight * value).sum();
    (score > THRESHOLD).then_some(Slip { edit, context, habit, score })
}

fn misspelt_katakana(model: &Model, text: &[char], token: &Token) -> Option<Slip> {
    let (run, start) = (&text[token.range()], token.start);
    // A mark may be a combining voicing mark, which cuts the word in two.
    let is_cut = text[..start].ends_with(&[MARK]) || text[token.end..].starts_with(&[MARK]);
    if is_cut || !run.iter().all(|&c| is_katakana(c)) {
        return None;
    }
    let Edit { range, with } = misspelling(model, run)?;
    Some(Slip::in_word(token.range(), Edit { range: start + range.start..start + range.end, with }))
}

fn misconverted(model: &Model, line: &Line, index: usize) -> Option<Slip> {
    let edit = misconversion(model, line, index)?;
    // One kanji is the end of a longer word.
    let first = index - usize::from(edit.range.len() == 1);
    Some(Slip::in_word(line.tokens[first].start..edit.range.end, edit))
}
