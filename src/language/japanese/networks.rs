//! Two small networks that learnt from text with slips put into it. The gate sees every word and
//! clears nearly all of them; the reader looks closely at the rest.
//!
//! The table is the weights (`i16`, in units of 1/1024) in the order of [`Networks::new`].

use std::array::from_fn;
use std::ops::Range;

use wide::{i16x8, i32x4};

use super::evidence::{Clues, clue_rows};
use super::repair::Repair;

const ONE: f32 = 1024.0;
const GATE_SPAN: usize = 5;
const GATE_WIDTH: usize = 16;
const WORD_WIDTH: usize = 64;
const STATE_WIDTH: usize = 96;
const STEP_WIDTH: usize = WORD_WIDTH + STATE_WIDTH;
const HIDDEN_WIDTH: usize = 128;
/// How many words the reader takes in on either side.
const REACH: usize = 5;

type Row<const WIDTH: usize> = [[u8; 2]; WIDTH];

/// Takes rows of weights from the front of `table`.
fn take<'a, const WIDTH: usize>(table: &mut &'a [[u8; 2]], rows: usize) -> &'a [Row<WIDTH>] {
    table.split_off(..rows * WIDTH).expect("the table holds every weight").as_chunks().0
}

fn add<const WIDTH: usize>(sum: &mut [i16; WIDTH], row: &Row<WIDTH>) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum = sum.wrapping_add(i16::from_le_bytes(*weight));
    }
}

fn embed<const WIDTH: usize>(rows: &[Row<WIDTH>], clues: &Clues) -> [i16; WIDTH] {
    let mut sum = [0; WIDTH];
    clues.iter().for_each(|&clue| add(&mut sum, &rows[usize::from(clue)]));
    sum
}

struct Layer<'a, const INPUTS: usize> {
    weights: &'a [Row<INPUTS>],
    biases: &'a [Row<1>],
}

impl<'a, const INPUTS: usize> Layer<'a, INPUTS> {
    fn take(table: &mut &'a [[u8; 2]], outputs: usize) -> Self {
        Layer { weights: take(table, outputs), biases: take(table, outputs) }
    }

    #[inline]
    fn output(&self, input: &[i16; INPUTS]) -> f32 {
        self.outputs_from::<1>(0, input)[0]
    }

    fn outputs<const OUTPUTS: usize>(&self, input: &[i16; INPUTS]) -> [f32; OUTPUTS] {
        let mut outputs = [0.0; OUTPUTS];
        let (blocks, rest) = outputs.as_chunks_mut::<4>();
        for (index, block) in blocks.iter_mut().enumerate() {
            *block = self.outputs_from(index * 4, input);
        }
        for (index, output) in (OUTPUTS - rest.len()..).zip(rest) {
            [*output] = self.outputs_from(index, input);
        }
        outputs
    }

    /// Several rows at once, so that they share the loads of the input.
    #[inline]
    fn outputs_from<const ROWS: usize>(&self, first: usize, input: &[i16; INPUTS]) -> [f32; ROWS] {
        let (rows, biases) = (&self.weights[first..][..ROWS], &self.biases[first..][..ROWS]);
        let mut sums = [i32x4::ZERO; ROWS];
        for (index, &input) in input.as_chunks::<8>().0.iter().enumerate() {
            for (sum, row) in sums.iter_mut().zip(rows) {
                let weights = row.as_chunks::<8>().0[index].map(i16::from_le_bytes);
                *sum += i16x8::from_array(weights).dot(i16x8::from_array(input));
            }
        }
        let bias = |row: usize| f32::from(i16::from_le_bytes(biases[row][0]));
        from_fn(|row| (sums[row].reduce_add() as f32 / ONE + bias(row)) / ONE)
    }
}

pub struct Networks<'a> {
    gate_clues: &'a [Row<{ GATE_SPAN * GATE_WIDTH }>],
    reader_clues: &'a [Row<WORD_WIDTH>],
    gate: Layer<'a, GATE_WIDTH>,
    hidden: Layer<'a, { 2 * STATE_WIDTH }>,
    slip: Layer<'a, HIDDEN_WIDTH>,
    near: Layer<'a, HIDDEN_WIDTH>,
    repair: Layer<'a, HIDDEN_WIDTH>,
    forwards: Layer<'a, STEP_WIDTH>,
    backwards: Layer<'a, STEP_WIDTH>,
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
    pub fn new(table: &'a [u8]) -> Self {
        let table = &mut table.as_chunks().0;
        Networks {
            gate_clues: take(table, clue_rows()),
            reader_clues: take(table, clue_rows()),
            gate: Layer::take(table, 1),
            hidden: Layer::take(table, HIDDEN_WIDTH),
            slip: Layer::take(table, 1),
            near: Layer::take(table, 1),
            repair: Layer::take(table, Repair::COUNT),
            forwards: Layer::take(table, 4 * STATE_WIDTH),
            backwards: Layer::take(table, 4 * STATE_WIDTH),
        }
    }

    /// For each word, rough log odds that it holds a slip.
    pub fn gate(&self, words: &[Clues]) -> Vec<f32> {
        let mut hidden = vec![[0_i16; GATE_WIDTH]; words.len() + GATE_SPAN - 1];
        for (index, clues) in words.iter().enumerate() {
            let sums = hidden[index..index + GATE_SPAN].as_flattened_mut();
            for (sum, part) in sums.iter_mut().zip(embed(self.gate_clues, clues)) {
                *sum = sum.wrapping_add(part);
            }
        }
        let hidden = &hidden[GATE_SPAN / 2..][..words.len()];
        hidden.iter().map(|sums| self.gate.output(&sums.map(|sum| sum.max(0)))).collect()
    }

    /// Reads the words at `focus` in their context.
    pub fn read(&self, words: &[Clues], focus: Range<usize>) -> Vec<Reading> {
        let before = &words[focus.start.saturating_sub(REACH)..focus.end];
        let after = &words[focus.start..words.len().min(focus.end + REACH)];
        let forwards = self.states(&self.forwards, before.iter());
        let backwards = self.states(&self.backwards, after.iter().rev());
        let states = forwards[before.len() - focus.len()..].iter().zip(backwards.iter().rev());
        let read = |(forward, backward): (&[i16; STATE_WIDTH], &[i16; STATE_WIDTH])| {
            let both = joined(forward, backward);
            let hidden = self.hidden.outputs(&both).map(|sum| fixed(sum.clamp(0.0, 31.0)));
            Reading { slip: self.slip.output(&hidden), near: self.near.output(&hidden), hidden }
        };
        states.map(read).collect()
    }

    /// The likeliest repairs with their log probabilities, given that the word holds a slip.
    pub fn repairs(&self, reading: &Reading, most: usize) -> Vec<(Repair, f32)> {
        let scores: [f32; Repair::COUNT] = self.repair.outputs(&reading.hidden);
        let mut repairs = Vec::from_iter(Repair::all().zip(scores));
        let total = repairs.iter().map(|(_, score)| score.exp()).sum::<f32>().ln();
        repairs.select_nth_unstable_by(most, |a, b| b.1.total_cmp(&a.1));
        repairs.truncate(most);
        repairs.iter_mut().for_each(|(_, score)| *score -= total);
        repairs
    }

    /// The state of an LSTM after each word.
    fn states<'w>(
        &self,
        layer: &Layer<STEP_WIDTH>,
        words: impl Iterator<Item = &'w Clues>,
    ) -> Vec<[i16; STATE_WIDTH]> {
        let (mut state, mut cell) = ([0; STATE_WIDTH], [0.0; STATE_WIDTH]);
        let step = |clues| {
            let input = joined(&embed(self.reader_clues, clues), &state);
            let sums: [f32; 4 * STATE_WIDTH] = layer.outputs(&input);
            for unit in 0..STATE_WIDTH {
                let sum = |gate: usize| sums[gate * STATE_WIDTH + unit];
                cell[unit] = sigmoid(sum(0)) * tanh(sum(2)) + sigmoid(sum(1)) * cell[unit];
                state[unit] = fixed(sigmoid(sum(3)) * tanh(cell[unit]));
            }
            state
        };
        words.map(step).collect()
    }
}

fn joined<const BOTH: usize>(first: &[i16], second: &[i16]) -> [i16; BOTH] {
    let mut both = [0; BOTH];
    both[..first.len()].copy_from_slice(first);
    both[first.len()..].copy_from_slice(second);
    both
}

/// Rounds to the units of the weights. Adding 1.5 × 2²³ leaves the integer in the low bits, which
/// vectorises where a cast does not.
#[inline]
fn fixed(x: f32) -> i16 {
    (x * ONE + 12_582_912.0).to_bits() as i16
}

/// A Padé approximant, within 0.002. It vectorises, and is the same on every platform.
#[inline]
fn tanh(x: f32) -> f32 {
    let x = x.clamp(-3.64, 3.64);
    let square = x * x;
    x * (945.0 + square * (105.0 + square)) / (945.0 + square * (420.0 + square * 15.0))
}

#[inline]
fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}
