//! The small network that reads every token, and passes on what the judge might find fault with.
//!
//! Its first layer is stored multiplied out, so a token costs ten additions of small vectors.

use std::array;

use wide::{i8x16, i16x16};

use super::lexicon::{Mark, Row};
use super::phrases::{self, Level};
use super::tokens::{PADDING, Token};
use super::window::{self, TRAITS};

pub const POSITIONS: usize = 2 * PADDING + 1;
pub const UNITS: usize = 32;
/// What 1.0 is stored as.
pub const ONE: f32 = 16.0;

/// Signed bytes: the output's weight for each unit, then for each trait and each row what it adds
/// to the units from each position.
const TABLE: &[u8] = include_bytes!("../../../tables/english/gate.bin");

type Units = [i8x16; UNITS / 16];

/// The positions whose odds, which have no bias added, are above `threshold`, and those odds.
pub fn doubted(tokens: &[Token], threshold: f32) -> Vec<(usize, f32)> {
    let (vectors, _) = TABLE.as_chunks::<UNITS>();
    let output = units(&vectors[0]).map(i16x16::from);
    let (by_trait, by_row) = vectors[1..].as_chunks::<POSITIONS>().0.split_at(TRAITS);
    let (traits, unfamiliar) = read_phrases(tokens);
    let scored = unfamiliar.into_iter().map(|at| {
        let start = at - PADDING;
        let window = tokens[start..][..POSITIONS].iter().zip(&traits[start..][..POSITIONS]);
        let sums = window.enumerate().fold(Units::default(), |sums, (at, (token, &traits))| {
            let (row, traits) = (&by_row[usize::from(token.row)], &by_trait[usize::from(traits)]);
            add(sums, add(units(&row[at]), units(&traits[at])))
        });
        let [low, high] = sums.map(|sum| i16x16::from(sum.max(i8x16::ZERO)));
        (at, (low.dot(output[0]) + high.dot(output[1])).reduce_add() as f32 / (ONE * ONE))
    });
    scored.filter(|&(_, odds)| odds > threshold).collect()
}

/// The traits of each token, and the words and code that are not in the middle of a familiar triple.
///
/// The loops do not branch on what they read, so the reads overlap.
fn read_phrases(tokens: &[Token]) -> (Vec<u8>, Vec<usize>) {
    let pairs: Vec<Level> =
        tokens.array_windows().map(|[a, b]| phrases::level(&[a.row, b.row])).collect();
    let (mut traits, mut unfamiliar, mut count) = (vec![0; tokens.len()], vec![0; tokens.len()], 0);
    let triples = tokens.array_windows::<3>().zip(pairs.array_windows());
    for (at, (three, &[pair, next_pair])) in (1..).zip(triples) {
        // No triple is more widely used than its pairs, so most slow reads can be spared.
        let is_possible = pair.min(next_pair) >= phrases::LOWEST_TRIPLE;
        let rows = three.map(|token| token.row * Row::from(is_possible));
        let triple = phrases::level(&rows) * Level::from(is_possible);
        traits[at] = window::traits(three[1].case, pair, triple);
        let is_code = three[1].row == Mark::Code as Row;
        unfamiliar[count] = at;
        count += usize::from((triple == 0) & (three[1].is_word() | is_code));
    }
    unfamiliar.truncate(count);
    (traits, unfamiliar)
}

#[inline]
fn units(bytes: &[u8; UNITS]) -> Units {
    array::from_fn(|half| i8x16::from_array(array::from_fn(|i| bytes[16 * half + i].cast_signed())))
}

#[inline]
fn add(a: Units, b: Units) -> Units {
    array::from_fn(|half| a[half].saturating_add(b[half]))
}
