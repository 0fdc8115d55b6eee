//! The slips of one line, which depend on that line alone.

use std::ops::Range;

use super::Model;
use super::candidates::{Candidate, candidates};
use super::katakana::misspelling;
use super::misconversions::misconversions;
use super::repair::{Edit, Repair};
use super::symbols::MARK;
use crate::text::script::is_katakana;

/// The ranker's log odds above which a candidate is reported.
const THRESHOLD: f32 = -1.15;
/// Two edits this close are rival repairs of one slip.
const RIVALS: usize = 3;

pub struct Slip {
    /// `None` for a misspelt katakana word.
    pub repair: Option<Repair>,
    pub edit: Edit,
    /// The words to show.
    pub context: Range<usize>,
    /// See [`Candidate::habit`].
    pub habit: Range<usize>,
    pub score: f32,
}

pub fn slips(model: &Model, text: &[char]) -> Vec<Slip> {
    let mut slips = misspelt_katakana(model, text);
    slips.extend(misconversions(text).map(|edit| Slip {
        repair: Some(Repair::Homophone),
        context: edit.range.clone(),
        habit: edit.range.start..edit.range.end + 1,
        edit,
        score: f32::INFINITY,
    }));
    for candidate in candidates(model, text) {
        let habit = candidate.habit(text);
        let Candidate { repair, edit, context, measures } = candidate;
        let weights = model.ranker.as_chunks().0.iter().map(|weight| f32::from_le_bytes(*weight));
        let score = weights.zip(measures.values()).map(|(weight, value)| weight * value).sum();
        if score > THRESHOLD {
            slips.push(Slip { repair: Some(repair), edit, context, habit, score });
        }
    }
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

fn misspelt_katakana(model: &Model, text: &[char]) -> Vec<Slip> {
    let (mut slips, mut start) = (Vec::new(), 0);
    for run in text.split(|&c| !is_katakana(c)) {
        // A mark may be a combining voicing mark, which cuts the word in two.
        let is_cut =
            text[..start].ends_with(&[MARK]) || text[start + run.len()..].starts_with(&[MARK]);
        if let Some(Edit { range, with }) = misspelling(model, run).filter(|_| !is_cut) {
            let edit = Edit { range: start + range.start..start + range.end, with };
            let context = start..start + run.len();
            slips.push(Slip {
                repair: None,
                edit,
                habit: context.clone(),
                context,
                score: f32::INFINITY,
            });
        }
        start += run.len() + 1;
    }
    slips
}
