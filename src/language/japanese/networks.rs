//! Two small networks that learnt from text with slips put into it. The gate sees every word and
//! clears nearly all of them; the reader looks closely at the rest.
//!
//! The table is the weights in the order of [`Networks::new`]: embeddings as `i8` in units of
//! 1/32, and the rest as `i16` in units of 1/1024.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Line;
use super::evidence::clue_rows;
use super::repair::Repair;
use crate::language::dot_product::dot_product;

const ONE: f32 = 1024.0;
/// How many units of a weight make one of an embedding.
const COARSE: i16 = 32;
const GATE_SPAN: usize = 5;
const GATE_WIDTH: usize = 16;
const WORD_WIDTH: usize = 64;
const STATE_WIDTH: usize = 96;
const STEP_WIDTH: usize = WORD_WIDTH + STATE_WIDTH;
const HIDDEN_WIDTH: usize = 128;
/// How many words the reader takes in on either side.
const REACH: usize = 6;

/// Takes rows of bytes from the front of `table`.
fn take<'a, const WIDTH: usize>(table: &mut &'a [u8], rows: usize) -> &'a [[u8; WIDTH]] {
    table.split_off(..rows * WIDTH).expect("the table holds every weight").as_chunks().0
}

#[inline(always)]
fn embed<const WIDTH: usize>(rows: &[[u8; WIDTH]], clues: &[u16]) -> [i16; WIDTH] {
    let mut sums = [0; WIDTH];
    for &clue in clues {
        for (sum, &weight) in sums.iter_mut().zip(&rows[usize::from(clue)]) {
            *sum += i16::from(weight as i8);
        }
    }
    sums
}

struct Layer<'a, const INPUTS: usize, const OUTPUTS: usize> {
    weights: &'a [[u8; 64]],
    biases: &'a [[u8; 2]],
}

impl<'a, const INPUTS: usize, const OUTPUTS: usize> Layer<'a, INPUTS, OUTPUTS> {
    /// The biases fill whole cache lines, so that every row of weights starts one.
    fn take(table: &mut &'a [u8]) -> Self {
        let weights = take(table, OUTPUTS * INPUTS / 32);
        Layer { weights, biases: take(table, OUTPUTS.next_multiple_of(32)) }
    }

    #[inline(always)]
    fn outputs<S: Simd>(&self, simd: S, input: &[i16; INPUTS]) -> [f32; OUTPUTS] {
        let mut sums = [0; OUTPUTS];
        for (sum, row) in sums.iter_mut().zip(self.weights.chunks_exact(INPUTS / 32)) {
            *sum = dot_product(simd, row, input);
        }
        let mut outputs = [0.0; OUTPUTS];
        for ((output, sum), bias) in outputs.iter_mut().zip(sums).zip(self.biases) {
            *output = (sum as f32 / ONE + f32::from(i16::from_le_bytes(*bias))) / ONE;
        }
        outputs
    }
}

type Lstm<'a> = Layer<'a, STEP_WIDTH, { 4 * STATE_WIDTH }>;

pub struct Networks<'a> {
    reader_clues: &'a [[u8; WORD_WIDTH]],
    hidden: Layer<'a, { 2 * STATE_WIDTH }, HIDDEN_WIDTH>,
    /// The two odds of a [`Reading`].
    odds: Layer<'a, HIDDEN_WIDTH, 2>,
    repair: Layer<'a, HIDDEN_WIDTH, { Repair::COUNT }>,
    forwards: Lstm<'a>,
    backwards: Lstm<'a>,
    /// The weights of the gate's output, and then its bias.
    gate: &'a [[u8; 2]],
    gate_clues: &'a [[u8; GATE_SPAN * GATE_WIDTH]],
}

/// What the reader makes of one word.
pub struct Reading {
    /// The log odds that the word holds a slip.
    pub slip: f32,
    /// The same for the word and its two neighbours together.
    pub near: f32,
    hidden: [i16; HIDDEN_WIDTH],
}

impl<'a> Networks<'a> {
    pub fn new(mut table: &'a [u8]) -> Self {
        let table = &mut table;
        Networks {
            reader_clues: take(table, clue_rows(6)),
            hidden: Layer::take(table),
            odds: Layer::take(table),
            repair: Layer::take(table),
            forwards: Layer::take(table),
            backwards: Layer::take(table),
            gate: take(table, GATE_WIDTH + 1),
            gate_clues: take(table, clue_rows(4)),
        }
    }

    /// For each word, rough log odds that the reader will blame it.
    pub fn gate(&self, line: &Line) -> Vec<f32> {
        dispatch!(Level::new(), _ => self.gate_with_simd(line))
    }

    #[inline(always)]
    fn gate_with_simd(&self, line: &Line) -> Vec<f32> {
        let words = line.tokens.len();
        let mut hidden = vec![[0_i16; GATE_WIDTH]; words + GATE_SPAN - 1];
        let weights: [i16; GATE_WIDTH + 1] = from_fn(|unit| i16::from_le_bytes(self.gate[unit]));
        for index in 0..words {
            let parts = embed(self.gate_clues, &line.glance(index));
            for (sums, part) in hidden[index..].iter_mut().zip(parts.as_chunks::<GATE_WIDTH>().0) {
                sums.iter_mut().zip(part).for_each(|(sum, part)| *sum += part);
            }
        }
        let mut odds = vec![0.0; words];
        for (odds, sums) in odds.iter_mut().zip(&hidden[GATE_SPAN / 2..]) {
            let terms =
                sums.iter().zip(weights).map(|(&sum, w)| i32::from(sum.max(0)) * i32::from(w));
            *odds = (terms.sum::<i32>() as f32 * f32::from(COARSE) / ONE
                + f32::from(weights[GATE_WIDTH]))
                / ONE;
        }
        odds
    }

    /// Reads the words at `focus` in their context.
    pub fn read(&self, line: &Line, focus: Range<usize>) -> Vec<Reading> {
        let near = focus.start.saturating_sub(REACH)..line.tokens.len().min(focus.end + REACH);
        let word = |index| embed(self.reader_clues, &line.clues(index)).map(|sum| sum * COARSE);
        let words = Vec::from_iter(near.clone().map(word));
        let focus = focus.start - near.start..focus.end - near.start;
        dispatch!(Level::new(), simd => self.read_with_simd(simd, &words, focus))
    }

    #[inline(always)]
    fn read_with_simd(
        &self,
        simd: impl Simd,
        words: &[[i16; WORD_WIDTH]],
        focus: Range<usize>,
    ) -> Vec<Reading> {
        let forwards = states(simd, &self.forwards, words[..focus.end].iter());
        let backwards = states(simd, &self.backwards, words[focus.start..].iter().rev());
        let mut readings = Vec::new();
        for (forward, backward) in forwards[focus.start..].iter().zip(backwards.iter().rev()) {
            let hidden = self.hidden.outputs(simd, &joined(forward, backward));
            let hidden = hidden.map(|sum| fixed(sum.clamp(0.0, 31.0)));
            let [slip, near] = self.odds.outputs(simd, &hidden);
            readings.push(Reading { slip, near, hidden });
        }
        readings
    }

    /// The likeliest repairs with their log probabilities, given that the word holds a slip.
    pub fn repairs(&self, reading: &Reading, most: usize) -> Vec<(Repair, f32)> {
        let scores = dispatch!(Level::new(), simd => self.repair.outputs(simd, &reading.hidden));
        let mut repairs = Vec::from_iter(Repair::all().zip(scores));
        let total = repairs.iter().map(|(_, score)| score.exp()).sum::<f32>().ln();
        repairs.select_nth_unstable_by(most, |a, b| b.1.total_cmp(&a.1));
        repairs.truncate(most);
        repairs.iter_mut().for_each(|(_, score)| *score -= total);
        repairs
    }
}

/// The state of an LSTM after each word.
#[inline(always)]
fn states<'a>(
    simd: impl Simd,
    layer: &Lstm,
    words: impl Iterator<Item = &'a [i16; WORD_WIDTH]>,
) -> Vec<[i16; STATE_WIDTH]> {
    let (mut state, mut cell, mut states) = ([0; STATE_WIDTH], [0.0; STATE_WIDTH], Vec::new());
    for word in words {
        let sums = layer.outputs(simd, &joined(word, &state));
        for unit in 0..STATE_WIDTH {
            let sum = |gate: usize| sums[gate * STATE_WIDTH + unit];
            cell[unit] = sigmoid(sum(0)) * tanh(sum(2)) + sigmoid(sum(1)) * cell[unit];
            state[unit] = fixed(sigmoid(sum(3)) * tanh(cell[unit]));
        }
        states.push(state);
    }
    states
}

#[inline(always)]
fn joined<const BOTH: usize>(first: &[i16], second: &[i16]) -> [i16; BOTH] {
    let mut both = [0; BOTH];
    both[..first.len()].copy_from_slice(first);
    both[first.len()..].copy_from_slice(second);
    both
}

/// Rounds to the units of the weights. Adding 1.5 × 2²³ leaves the integer in the low bits, which
/// vectorises where a cast does not.
#[inline(always)]
fn fixed(x: f32) -> i16 {
    (x * ONE + 12_582_912.0).to_bits() as i16
}

/// A Padé approximant, within 0.002. It vectorises, and is the same on every platform.
#[inline(always)]
fn tanh(x: f32) -> f32 {
    let x = x.clamp(-3.64, 3.64);
    let square = x * x;
    x * (945.0 + square * (105.0 + square)) / (945.0 + square * (420.0 + square * 15.0))
}

#[inline(always)]
fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}
