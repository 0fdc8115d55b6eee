//! Decides which few words the reader sees.

use super::{Line, Model};

/// A word passes with these log odds that the reader will blame it.
const LIKELY: f32 = -0.3;
/// The gate cannot see homophones, so a word with one that fits needs only these.
const MARKED: f32 = -6.0;
/// More words than this that pass within reach of one another are all let be.
const CROWD: usize = 5;
const CROWD_REACH: usize = 12;

pub fn suspicious(model: &Model, line: &Line) -> Vec<usize> {
    let odds = model.networks.gate(line);
    let passes = |&at: &usize| odds[at] > MARKED && (odds[at] > LIKELY || line.has_homophone(at));
    let passed = Vec::from_iter((1..odds.len() - 1).filter(passes));
    // Where everything looks wrong, the text is not of the kind that the networks know.
    let is_crowded = |at: usize| {
        let end = passed.partition_point(|&other| other <= at + CROWD_REACH);
        end - passed.partition_point(|&other| other + CROWD_REACH < at) > CROWD
    };
    passed.iter().copied().filter(|&at| !is_crowded(at)).collect()
}
