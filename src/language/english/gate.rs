//! The small network that reads every token, and passes on what the judge might find fault with.
//!
//! Its first layer is stored multiplied out, so a token costs ten additions of small vectors.

use std::array;

use wide::{i8x16, i16x16};

use super::phrases;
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

/// The positions whose odds, which have no bias added, are above `threshold`.
pub fn doubted(tokens: &[Token], threshold: f32) -> Vec<usize> {
    let (vectors, _) = TABLE.as_chunks::<UNITS>();
    let output = units(&vectors[0]).map(i16x16::from);
    let (by_trait, by_row) = vectors[1..].as_chunks::<POSITIONS>().0.split_at(TRAITS);
    let threshold = (threshold * ONE * ONE) as i32;
    // In a pass of its own, so that the reads overlap.
    let traits: Vec<u8> =
        tokens.array_windows().map(|three| window::traits(three, phrases::level)).collect();
    let mut doubted = Vec::new();
    // The sums so far of the windows that have the last token at each position.
    let mut sums = [Units::default(); POSITIONS];
    for (at, (token, &traits)) in tokens.iter().zip([0].iter().chain(&traits)).enumerate() {
        let (row, traits) = (&by_row[usize::from(token.row)], &by_trait[usize::from(traits)]);
        for position in (0..POSITIONS).rev() {
            let so_far = if position == 0 { Units::default() } else { sums[position - 1] };
            sums[position] = add(so_far, add(units(&row[position]), units(&traits[position])));
        }
        let [low, high] = sums[POSITIONS - 1].map(|sum| i16x16::from(sum.max(i8x16::ZERO)));
        let odds = (low.dot(output[0]) + high.dot(output[1])).reduce_add();
        if odds > threshold && at >= 2 * PADDING {
            doubted.push(at - PADDING);
        }
    }
    doubted
}

#[inline]
fn units(bytes: &[u8; UNITS]) -> Units {
    array::from_fn(|half| i8x16::from_array(array::from_fn(|i| bytes[16 * half + i].cast_signed())))
}

#[inline]
fn add(a: Units, b: Units) -> Units {
    array::from_fn(|half| a[half].saturating_add(b[half]))
}
