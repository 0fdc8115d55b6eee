//! Trains the judge and the gate, and writes them in the form that the checker reads.

use fastrand::Rng;
use proofread::language::english::edit::{EDITS, Edit};
use proofread::language::english::gate;
use proofread::language::english::judge::{self, ACTIVATION_ONE, Judge, VECTOR_ONE, WEIGHT_ONE};
use proofread::language::english::lexicon::{FIRST_WORD, Row};
use proofread::language::english::tokens::Token;
use proofread::language::english::window::{self, TRAITS, WINDOW, Window};

use crate::drills::Drill;
use crate::learn::{BATCH, Example, Input, Layer, Network};
use crate::phrases::Counts;
use crate::slips::Slips;

/// The gate need not learn to pass on a slip whose odds with the judge are lower than this.
const WORTH_PASSING: f32 = 4.0;

/// Slips are endless but clean text is not, so a network tends to learn that by heart and to
/// suspect whatever is new. Against this, words from each rank on are shown as their class with
/// some chance, and a thousand times in a run their vectors shrink towards their class's.
const HIDING: [(Row, f32); 2] = [(200, 0.1), (1500, 0.25)];
const WORD_DECAY: f32 = 0.004;

pub struct Lessons<'a> {
    pub texts: &'a [Vec<Token>],
    pub classes: &'a [Row],
    pub pairs: &'a Counts,
    pub triples: &'a Counts,
    pub slips: Slips<'a>,
}

impl Lessons<'_> {
    pub fn judge(&self, examples: usize) -> Vec<u8> {
        assert!(EDITS.len() <= judge::OUTPUTS, "too many edits");
        let sizes = [WINDOW * judge::WIDTH, judge::HIDDEN[0], judge::HIDDEN[1], judge::OUTPUTS];
        let network = self.train(judge::WIDTH, &sizes, examples, |drill, _| {
            EDITS.iter().position(|&edit| edit == drill.edit)
        });
        let vectors = self.vectors(&network).flatten().map(|x| byte(x * VECTOR_ONE as f32));
        network.layers.iter().flat_map(layer_bytes).chain(vectors).collect()
    }

    pub fn gate(&self, judge: Judge, examples: usize) -> Vec<u8> {
        // Of the 16 outputs that the arithmetic needs, only two are used.
        let sizes = [gate::POSITIONS * gate::UNITS, gate::UNITS, 16];
        let network = self.train(gate::UNITS, &sizes, examples, |drill, traits| {
            let is_found = || judge.odds(&drill.window, traits).iter().any(|&o| o > WORTH_PASSING);
            if drill.edit == Edit::Keep { Some(0) } else { is_found().then_some(1) }
        });
        let [first, output] = &network.layers[..] else { unreachable!("it has two layers") };
        let odds = output.weights.chunks(output.units).map(|row| row[1] - row[0]);
        let mut values: Vec<f32> = odds.take(gate::UNITS).collect();
        let (weights, biases) = first.weights.split_at(first.inputs * gate::UNITS);
        for (index, vector) in self.vectors(&network).enumerate() {
            for weights in weights.chunks(gate::UNITS * gate::UNITS) {
                values.extend((0..gate::UNITS).map(|unit| {
                    let column = weights[unit..].iter().step_by(gate::UNITS);
                    // Each position has a trait, which carries its share of the bias.
                    let bias = if index < TRAITS { biases[unit] } else { 0.0 };
                    let products = column.zip(&vector).map(|(weight, x)| weight * x);
                    products.sum::<f32>() + bias / gate::POSITIONS as f32
                }));
            }
        }
        values.into_iter().map(|value| byte(value * gate::ONE)).collect()
    }

    fn train(
        &self,
        width: usize,
        sizes: &[usize],
        examples: usize,
        answer: impl Fn(&Drill, [u8; WINDOW]) -> Option<usize>,
    ) -> Network {
        let mut rng = Rng::with_seed(1);
        let mut network = Network::new(TRAITS + 2 * self.classes.len(), width, sizes, &mut rng);
        let steps = examples / BATCH;
        for step in 0..steps {
            let examples = std::iter::repeat_with(|| {
                let mut drill = Drill::draw(self.texts, &self.slips, &mut rng)?;
                let traits = self.traits(&drill);
                let right = answer(&drill, traits)?;
                self.hide_words(&mut drill.window, &mut rng);
                Some(Example { input: self.input(&drill.window, traits, sizes[0] / width), right })
            });
            let pace = 1.0 - step as f32 / steps as f32;
            network.learn(&examples.flatten().take(BATCH).collect::<Vec<_>>(), pace);
            if step % (steps / 1000) == 0 {
                let words = (TRAITS + usize::from(FIRST_WORD)) * width
                    ..(TRAITS + self.classes.len()) * width;
                network.vectors[words]
                    .iter_mut()
                    .for_each(|value| *value *= 1.0 - WORD_DECAY * pace);
            }
            if step % steps.div_ceil(10) == 0 {
                eprintln!("step {step} of {steps}");
            }
        }
        network
    }

    fn traits(&self, drill: &Drill) -> [u8; WINDOW] {
        window::all_traits(&drill.window, |rows| {
            let counts = if rows.len() == 2 { self.pairs } else { self.triples };
            counts.level_without(drill.source, rows)
        })
    }

    fn hide_words(&self, window: &mut Window, rng: &mut Rng) {
        for token in window {
            let rank = token.row.saturating_sub(FIRST_WORD);
            if HIDING.iter().rfind(|(from, _)| rank >= *from).is_some_and(|&(_, p)| rng.f32() < p) {
                token.row = self.classes[usize::from(token.row)];
            }
        }
    }

    /// The vectors of this many positions in the middle of the window.
    fn input(&self, window: &Window, traits: [u8; WINDOW], positions: usize) -> Input {
        let vectors = |(token, traits): (&Token, u8)| {
            let [own, class] = self.row_vectors(token.row.into());
            [traits.into(), own, class]
        };
        window
            .iter()
            .zip(traits)
            .skip((WINDOW - positions) / 2)
            .take(positions)
            .map(vectors)
            .collect()
    }

    fn row_vectors(&self, row: usize) -> [usize; 2] {
        [TRAITS + row, TRAITS + self.classes.len() + usize::from(self.classes[row])]
    }

    /// The vector of each trait, then of each row with that of its class added.
    fn vectors(&self, network: &Network) -> impl Iterator<Item = Vec<f32>> {
        let rows = (0..self.classes.len()).map(|row| {
            let [own, class] = self.row_vectors(row).map(|index| network.vector(index));
            own.iter().zip(class).map(|(a, b)| a + b).collect()
        });
        (0..TRAITS).map(|index| network.vector(index).to_vec()).chain(rows)
    }
}

fn layer_bytes(layer: &Layer) -> impl Iterator<Item = u8> {
    let (weights, biases) = layer.weights.split_at(layer.inputs * layer.units);
    biases.iter().enumerate().flat_map(|(unit, bias)| {
        let bias = (bias * (ACTIVATION_ONE * WEIGHT_ONE) as f32).round() as i32;
        let column = weights[unit..].iter().step_by(layer.units);
        let weights = column.map(|weight| (weight * WEIGHT_ONE as f32).round() as i16);
        bias.to_le_bytes().into_iter().chain(weights.flat_map(i16::to_le_bytes))
    })
}

fn byte(value: f32) -> u8 {
    (value.round() as i8).cast_unsigned()
}
