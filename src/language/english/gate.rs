//! The small network that reads every token, and passes on what the judge might find fault with.
//!
//! Its first layer is stored multiplied out, so a token costs ten additions of small vectors.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, u8x32};

use super::lexicon::{Mark, Row};
use super::phrases;
use super::tokens::{PADDING, Token};
use super::window::{self, TRAITS};
use crate::text::positions;

pub const POSITIONS: usize = 2 * PADDING + 1;
pub const UNITS: usize = 32;
/// What 1.0 is stored as.
pub const ONE: f32 = 16.0;

/// Signed bytes: the output's weight for each unit, then for each trait and each row what it adds
/// to the units from each position.
const TABLE: &[u8] = include_bytes!("../../../tables/english/gate.bin");

/// The positions whose odds, which have no bias added, are above `threshold`, and those odds.
pub fn doubted(tokens: &[Token], threshold: f32) -> Vec<(usize, f32)> {
    dispatch!(Level::new(), simd => read(simd, tokens, threshold))
}

#[inline(always)]
fn read(simd: impl Simd, tokens: &[Token], threshold: f32) -> Vec<(usize, f32)> {
    let (vectors, _) = TABLE.as_chunks::<UNITS>();
    let (by_trait, by_row) = vectors[1..].as_chunks::<POSITIONS>().0.split_at(TRAITS);
    let weights = units(simd, &vectors[0]).widen();
    let (traits, unfamiliar) = read_phrases(tokens);
    let mut doubted = Vec::new();
    for at in unfamiliar {
        let window = at - PADDING..at + PADDING + 1;
        let (tokens, traits) = (&tokens[window.clone()], &traits[window]);
        let mut sums = i8x32::splat(simd, 0);
        for position in 0..POSITIONS {
            let row = units(simd, &by_row[usize::from(tokens[position].row)][position]);
            let traits = units(simd, &by_trait[usize::from(traits[position])][position]);
            sums = sums.saturating_add(row.saturating_add(traits));
        }
        let (low, high) = sums.max(0).widen();
        let output = low.pairwise_dot_product(weights.0) + high.pairwise_dot_product(weights.1);
        let odds = output.reduce_sum() as f32 / (ONE * ONE);
        if odds > threshold {
            doubted.push((at, odds));
        }
    }
    doubted
}

#[inline(always)]
fn units<S: Simd>(simd: S, bytes: &[u8; UNITS]) -> i8x32<S> {
    u8x32::load_array_ref(simd, bytes).bitcast()
}

/// The traits of each token, and the words and code that are not in the middle of a familiar triple.
#[inline(always)]
fn read_phrases(tokens: &[Token]) -> (Vec<u8>, Vec<usize>) {
    let pairs = phrases::levels(tokens.array_windows().map(|[a, b]| [a.row, b.row]));
    // No triple is more widely used than its pairs, so most slow reads can be spared.
    let is_possible = |at: usize| pairs[at - 1].min(pairs[at]) >= phrases::LOWEST_TRIPLE;
    let possible = positions(1..pairs.len(), is_possible);
    let rows = |&at: &usize| [at - 1, at, at + 1].map(|at| tokens[at].row);
    let mut triples = vec![0; tokens.len()];
    for (&at, level) in possible.iter().zip(phrases::levels(possible.iter().map(rows))) {
        triples[at] = level;
    }
    let mut traits = vec![0; tokens.len()];
    for at in 1..tokens.len() {
        traits[at] = window::traits(tokens[at].case, pairs[at - 1], triples[at]);
    }
    let is_unfamiliar = |at: usize| {
        (triples[at] == 0) & (tokens[at].is_word() | (tokens[at].row == Mark::Code as Row))
    };
    (traits, positions(0..tokens.len(), is_unfamiliar))
}
