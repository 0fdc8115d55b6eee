//! The larger network, which says which edit a doubted place needs, if any.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::window::{TRAITS, WINDOW, Window};
use crate::language::dot_product::dot_product;

/// The length of a token's vector.
pub const WIDTH: usize = 32;
pub const HIDDEN: [usize; 2] = [192, 96];
pub const OUTPUTS: usize = 128;

/// What 1.0 is stored as in a token's vector, in a weight and in an activation.
pub const VECTOR_ONE: i32 = 32;
pub const WEIGHT_ONE: i32 = 1024;
pub const ACTIVATION_ONE: i32 = 128;

/// Three layers, then the vector of each trait and each row in signed bytes.
#[derive(Clone, Copy)]
pub struct Judge<'a>(pub &'a [u8]);

pub const JUDGE: Judge = Judge(include_bytes!("../../../tables/english/judge.bin"));

impl Judge<'_> {
    /// The odds of each [`Edit`](super::edit::Edit) at the middle of the window.
    pub fn odds(self, window: &Window, traits: [u8; WINDOW]) -> [f32; OUTPUTS] {
        let (first, rest) = self.0.split_at(unit_size(WINDOW * WIDTH) * HIDDEN[0]);
        let (second, rest) = rest.split_at(unit_size(HIDDEN[0]) * HIDDEN[1]);
        let (third, vectors) = rest.split_at(unit_size(HIDDEN[1]) * OUTPUTS);
        let (by_trait, by_row) = vectors.as_chunks::<WIDTH>().0.split_at(TRAITS);
        let mut input = [0; WINDOW * WIDTH];
        for (at, input) in input.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
            let vectors = [by_row[usize::from(window[at].row)], by_trait[usize::from(traits[at])]];
            let value = |vector: usize, i: usize| i16::from(vectors[vector][i].cast_signed());
            let scale = (ACTIVATION_ONE / VECTOR_ONE) as i16;
            *input = array::from_fn(|i| (value(0, i) + value(1, i)) * scale);
        }
        let outputs = dispatch!(Level::new(), simd => think(simd, [first, second, third], &input));
        outputs.map(|output| (output - outputs[0]) as f32 / (ACTIVATION_ONE * WEIGHT_ONE) as f32)
    }
}

#[inline(always)]
fn think(simd: impl Simd, layers: [&[u8]; 3], input: &[i16; WINDOW * WIDTH]) -> [i32; OUTPUTS] {
    let activate = |sum: i32| (sum / WEIGHT_ONE).clamp(0, i16::MAX.into()) as i16;
    let hidden: [i16; HIDDEN[0]] = layer(simd, layers[0], input).map(activate);
    let hidden: [i16; HIDDEN[1]] = layer(simd, layers[1], &hidden).map(activate);
    layer(simd, layers[2], &hidden)
}

/// A unit is an `i32` bias and an `i16` weight for each input.
const fn unit_size(inputs: usize) -> usize {
    4 + 2 * inputs
}

#[inline(always)]
fn layer<S: Simd, const IN: usize, const OUT: usize>(
    simd: S,
    units: &[u8],
    input: &[i16; IN],
) -> [i32; OUT] {
    let mut outputs = [0; OUT];
    for (output, unit) in outputs.iter_mut().zip(units.chunks_exact(unit_size(IN))) {
        let (bias, weights) = unit.split_first_chunk().expect("a unit starts with its bias");
        *output = i32::from_le_bytes(*bias) + dot_product(simd, weights.as_chunks().0, input);
    }
    outputs
}
