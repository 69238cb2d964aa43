//! A number for each weight of a network, all in one row: the weights themselves, their gradient, or its moments.

use logic::evaluator::nnue::Weights;

/// A vector that straddles two cache lines takes twice as long to load, so the row begins with one.
const CACHE_LINE: usize = 64;

pub struct Parameters {
    buffer: Vec<f32>,
    start: usize,
    /// The lengths of the [`Parts`], in their order.
    lengths: [usize; 4],
}

/// The groups of weights, as in [`Weights`].
pub struct Parts<T> {
    pub inputs: T,
    pub hidden_biases: T,
    pub outputs: T,
    pub output_biases: T,
}

impl Parameters {
    fn zeros(lengths: [usize; 4]) -> Parameters {
        let length = lengths.iter().sum::<usize>();
        let mut buffer = vec![0.0; length + CACHE_LINE];
        let start = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        buffer.truncate(start + length);
        Parameters { buffer, start, lengths }
    }

    pub fn from_weights(weights: &Weights) -> Parameters {
        let parts = [&weights.inputs[..], &weights.hidden_biases, &weights.outputs, &weights.output_biases];
        let mut parameters = Parameters::zeros(parts.map(<[f32]>::len));
        parameters.all_mut().copy_from_slice(&parts.concat());
        parameters
    }

    pub fn to_weights(&self) -> Weights {
        let Parts { inputs, hidden_biases, outputs, output_biases } = self.parts();
        Weights {
            inputs: inputs.to_vec(),
            hidden_biases: hidden_biases.to_vec(),
            outputs: outputs.to_vec(),
            output_biases: output_biases.to_vec(),
        }
    }

    /// Zeros in the same shape.
    pub fn blank(&self) -> Parameters {
        Parameters::zeros(self.lengths)
    }

    pub fn width(&self) -> usize {
        self.lengths[1]
    }

    pub fn heads(&self) -> usize {
        self.lengths[3]
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        &mut self.buffer[self.start..]
    }

    #[inline(always)]
    pub fn parts(&self) -> Parts<&[f32]> {
        let (inputs, rest) = self.buffer[self.start..].split_at(self.lengths[0]);
        let (hidden_biases, rest) = rest.split_at(self.lengths[1]);
        let (outputs, output_biases) = rest.split_at(self.lengths[2]);
        Parts { inputs, hidden_biases, outputs, output_biases }
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> Parts<&mut [f32]> {
        let (inputs, rest) = self.buffer[self.start..].split_at_mut(self.lengths[0]);
        let (hidden_biases, rest) = rest.split_at_mut(self.lengths[1]);
        let (outputs, output_biases) = rest.split_at_mut(self.lengths[2]);
        Parts { inputs, hidden_biases, outputs, output_biases }
    }
}
