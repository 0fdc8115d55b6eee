//! A network of summed input vectors and dense layers, and its training by gradient descent.
//!
//! One thread and a fixed order of operations, so every run gives the same weights.

use fastrand::Rng;

pub const BATCH: usize = 256;
const VECTOR_RATE: f32 = 0.12;
const LAYER_RATE: f32 = 0.002;
const WEIGHT_DECAY: f32 = 0.03;

/// For each position of a window, the vectors that are summed there.
pub type Input = Vec<[usize; 3]>;

pub struct Example {
    pub input: Input,
    pub right: usize,
}

pub struct Layer {
    pub inputs: usize,
    pub units: usize,
    /// One row for each input, then one of biases.
    pub weights: Vec<f32>,
    /// Adam's running means of the gradient and of its square.
    moments: Vec<[f32; 2]>,
}

pub struct Network {
    pub width: usize,
    pub vectors: Vec<f32>,
    /// Adagrad's sum of squared gradients for each vector.
    squares: Vec<f32>,
    pub layers: Vec<Layer>,
}

impl Network {
    /// `sizes` are those of the input and of each layer, all multiples of 16.
    pub fn new(vectors: usize, width: usize, sizes: &[usize], rng: &mut Rng) -> Self {
        let mut noise = |len, size: f32| (0..len).map(|_| (rng.f32() - 0.5) * size).collect();
        let layers = sizes.array_windows().map(|&[inputs, units]| Layer {
            inputs,
            units,
            weights: noise((inputs + 1) * units, (12.0 / inputs as f32).sqrt()),
            moments: vec![[0.0, 1.0]; (inputs + 1) * units],
        });
        let layers = layers.collect();
        Network { width, layers, vectors: noise(vectors * width, 0.2), squares: vec![0.1; vectors] }
    }

    /// Takes one step towards the right outputs, at `pace` (1 down to 0).
    pub fn learn(&mut self, batch: &[Example], pace: f32) {
        let mut values = vec![self.sum_vectors(batch)];
        for (index, layer) in self.layers.iter().enumerate() {
            let mut output = layer.forward(&values[index]);
            if index + 1 < self.layers.len() {
                output.iter_mut().for_each(|value| *value = value.max(0.0));
            }
            values.push(output);
        }
        let mut gradient = values.pop().expect("there is a layer");
        let outputs = gradient.len() / BATCH;
        let rows = gradient.chunks_mut(outputs).zip(batch);
        rows.for_each(|(row, example)| softmax_gradient(row, example.right));
        for (index, layer) in self.layers.iter_mut().enumerate().rev() {
            gradient = layer.backward(&values[index], &gradient, pace);
            if index > 0 {
                let pairs = gradient.iter_mut().zip(&values[index]);
                pairs.for_each(|(slope, &value)| *slope = if value > 0.0 { *slope } else { 0.0 });
            }
        }
        self.update_vectors(batch, &gradient, pace);
    }

    pub fn vector(&self, index: usize) -> &[f32] {
        &self.vectors[index * self.width..][..self.width]
    }

    fn sum_vectors(&self, batch: &[Example]) -> Vec<f32> {
        let mut sums = Vec::with_capacity(BATCH * self.layers[0].inputs);
        for indices in batch.iter().flat_map(|example| &example.input) {
            let [a, b, c] = indices.map(|index| self.vector(index));
            sums.extend(a.iter().zip(b).zip(c).map(|((a, b), c)| a + b + c));
        }
        sums
    }

    fn update_vectors(&mut self, batch: &[Example], gradient: &[f32], pace: f32) {
        let positions = batch.iter().flat_map(|example| &example.input);
        for (indices, slopes) in positions.zip(gradient.chunks(self.width)) {
            let square = slopes[..8].iter().map(|slope| slope * slope).sum::<f32>() / 8.0;
            for &index in indices {
                self.squares[index] += square;
                let rate = VECTOR_RATE * pace / self.squares[index].sqrt();
                let vector = &mut self.vectors[index * self.width..][..self.width];
                vector.iter_mut().zip(slopes).for_each(|(value, slope)| *value -= rate * slope);
            }
        }
    }
}

impl Layer {
    fn forward(&self, input: &[f32]) -> Vec<f32> {
        let (weights, biases) = self.weights.split_at(self.inputs * self.units);
        let mut output = multiply(input, weights, self.units);
        for row in output.chunks_mut(self.units) {
            row.iter_mut().zip(biases).for_each(|(value, bias)| *value += bias);
        }
        output
    }

    /// Updates the weights, and returns the gradient of the input.
    fn backward(&mut self, input: &[f32], gradient: &[f32], pace: f32) -> Vec<f32> {
        let weights = transpose(&self.weights[..self.inputs * self.units], self.units);
        let input_gradient = multiply(gradient, &weights, self.inputs);
        let mut inputs = transpose(input, self.inputs);
        // The biases are the weights of an input that is always 1.
        inputs.resize(inputs.len() + TILE_ROWS * BATCH, 1.0);
        let slopes = multiply(&inputs, gradient, self.units);
        let rate = LAYER_RATE * pace;
        for ((weight, [mean, square]), slope) in
            self.weights.iter_mut().zip(&mut self.moments).zip(slopes)
        {
            *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
            *square = 0.998 * *square + 0.002 * slope * slope + 1e-10;
            *weight -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight);
        }
        input_gradient
    }
}

/// Turns outputs into the gradient of the cross entropy.
fn softmax_gradient(outputs: &mut [f32], right: usize) {
    let top = outputs.iter().copied().fold(f32::MIN, f32::max);
    // Close to `exp`, but the same on every machine, and never so small as to be slow.
    let exp = |x: f32| (0..10).fold(1.0 + x.max(-25.0) / 1024.0, |power, _| power * power);
    outputs.iter_mut().for_each(|output| *output = exp(*output - top));
    let total: f32 = outputs.iter().sum();
    outputs.iter_mut().for_each(|output| *output /= total);
    outputs[right] -= 1.0;
}

const TILE_ROWS: usize = 8;

/// The product of two matrices, of which the second has `columns` columns.
fn multiply(left: &[f32], right: &[f32], columns: usize) -> Vec<f32> {
    if columns.is_multiple_of(32) {
        multiply_tiles::<32>(left, right, columns)
    } else {
        multiply_tiles::<16>(left, right, columns)
    }
}

/// Works on a tile of the product at a time, small enough to stay in registers.
fn multiply_tiles<const TILE: usize>(left: &[f32], right: &[f32], columns: usize) -> Vec<f32> {
    let depth = right.len() / columns;
    let mut product = vec![0.0; left.len() / depth * columns];
    for column in (0..columns).step_by(TILE) {
        let strip: Vec<[f32; TILE]> =
            right.chunks(columns).map(|row| row[column..].as_chunks().0[0]).collect();
        let tiles = left.chunks(TILE_ROWS * depth).zip(product.chunks_mut(TILE_ROWS * columns));
        for (left, product) in tiles {
            let left: [&[f32]; TILE_ROWS] =
                std::array::from_fn(|row| &left[row * depth..][..strip.len()]);
            let mut tile = [[0.0; TILE]; TILE_ROWS];
            for (step, right) in strip.iter().enumerate() {
                for row in 0..TILE_ROWS {
                    let factor = left[row][step];
                    tile[row] = std::array::from_fn(|i| tile[row][i] + factor * right[i]);
                }
            }
            for (row, sums) in product.chunks_mut(columns).zip(tile) {
                row[column..column + TILE].copy_from_slice(&sums);
            }
        }
    }
    product
}

fn transpose(matrix: &[f32], columns: usize) -> Vec<f32> {
    let rows = matrix.len() / columns;
    let mut transposed = vec![0.0; matrix.len()];
    for (band, values) in matrix.chunks(16 * columns).enumerate() {
        for (column, line) in transposed.chunks_mut(rows).enumerate() {
            let cells = line[band * 16..][..16].iter_mut().enumerate();
            cells.for_each(|(row, cell)| *cell = values[row * columns + column]);
        }
    }
    transposed
}
