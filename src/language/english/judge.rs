//! The larger network, which says which edit a doubted place needs, if any.

use std::array;

use wide::{i16x16, i32x8};

use super::window::{TRAITS, WINDOW, Window};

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
        let activate = |sum: i32| (sum / WEIGHT_ONE).clamp(0, i16::MAX.into()) as i16;
        let hidden: [i16; HIDDEN[0]] = layer(first, &input).map(activate);
        let hidden: [i16; HIDDEN[1]] = layer(second, &hidden).map(activate);
        let outputs: [i32; OUTPUTS] = layer(third, &hidden);
        outputs.map(|output| (output - outputs[0]) as f32 / (ACTIVATION_ONE * WEIGHT_ONE) as f32)
    }
}

/// A unit is an `i32` bias and an `i16` weight for each input.
const fn unit_size(inputs: usize) -> usize {
    4 + 2 * inputs
}

fn layer<const IN: usize, const OUT: usize>(units: &[u8], input: &[i16; IN]) -> [i32; OUT] {
    let mut outputs = [0; OUT];
    // Four units at a time share each read of the input.
    let groups =
        outputs.as_chunks_mut::<4>().0.iter_mut().zip(units.chunks_exact(4 * unit_size(IN)));
    for (outputs, units) in groups {
        let mut sums = [i32x8::ZERO; 4];
        for (index, &input) in input.as_chunks().0.iter().enumerate() {
            for (unit, sum) in sums.iter_mut().enumerate() {
                let (weights, _) = units[unit * unit_size(IN) + 4 + 32 * index..][..32].as_chunks();
                let weights =
                    i16x16::from_array(array::from_fn(|i| i16::from_le_bytes(weights[i])));
                *sum += weights.dot(i16x16::from_array(input));
            }
        }
        let bias = |unit| i32::from_le_bytes(array::from_fn(|i| units[unit * unit_size(IN) + i]));
        *outputs = array::from_fn(|unit| bias(unit) + sums[unit].reduce_add());
    }
    outputs
}
