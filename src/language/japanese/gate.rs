//! Decides which few words the reader sees.

use super::Model;
use super::analyser::Token;
use super::evidence::{Clues, has_homophone};
use super::symbols::is_doubled;

/// A word passes if it and a neighbour, who may share the blame, have this chance of a slip,
const TOGETHER: f32 = 0.5;
/// and the word itself has these log odds.
const ALONE: f32 = -1.2;
/// A word with a doubled kana or a homophone that fits needs only these.
const MARKED: f32 = -2.5;
/// More words than this that pass within reach of one another are all let be.
const CROWD: usize = 5;
const CROWD_REACH: usize = 12;

pub fn suspicious(model: &Model, text: &[char], tokens: &[Token], words: &[Clues]) -> Vec<usize> {
    let odds = model.networks.gate(words);
    let chance = |index: usize| 1.0 / (1.0 + (-odds[index]).exp());
    let is_likely = |index: usize| {
        odds[index] > ALONE && chance(index) + chance(index - 1).max(chance(index + 1)) > TOGETHER
    };
    let is_marked = |index: usize| {
        has_homophone(&words[index]) || tokens[index].range().any(|at| is_doubled(text, at))
    };
    let passes = |&index: &usize| odds[index] > MARKED && (is_likely(index) || is_marked(index));
    let passed = Vec::from_iter((1..odds.len() - 1).filter(passes));
    // Where everything looks wrong, the text is not of the kind that the networks know.
    let is_crowded = |at: usize| {
        let end = passed.partition_point(|&other| other <= at + CROWD_REACH);
        end - passed.partition_point(|&other| other + CROWD_REACH < at) > CROWD
    };
    passed.iter().copied().filter(|&at| !is_crowded(at)).collect()
}
