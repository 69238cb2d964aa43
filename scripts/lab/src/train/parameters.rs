//! A number for each weight of a network, all in one row: the weights themselves, their gradient, or its moments.

use logic::evaluator::nnue::{Network, NetworkError, PositionalWeights, Weights};
use logic::variants::Variant;

/// A vector that straddles two cache lines takes twice as long to load, so the row begins with one.
const CACHE_LINE: usize = 64;

pub struct Parameters {
    buffer: Vec<f32>,
    start: usize,
    /// The lengths of the [`Parts`], in their order.
    lengths: [usize; 6],
}

/// The groups of weights, as in [`Weights`] and [`PositionalWeights`]. The positional ones may be empty.
pub struct Parts<T> {
    pub inputs: T,
    pub hidden_biases: T,
    pub outputs: T,
    pub positional_inputs: T,
    pub positional_outputs: T,
    pub output_biases: T,
}

impl Parameters {
    fn zeros(lengths: [usize; 6]) -> Parameters {
        let length = lengths.iter().sum::<usize>();
        let mut buffer = vec![0.0; length + CACHE_LINE];
        let start = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        buffer.truncate(start + length);
        Parameters { buffer, start, lengths }
    }

    pub fn new(weights: &Weights, positional: Option<&PositionalWeights>) -> Parameters {
        let Weights { inputs, hidden_biases, outputs, output_biases } = weights;
        let positional = positional.map_or([&[][..]; 2], |layer| [&layer.inputs, &layer.outputs]);
        let parts = [&inputs[..], hidden_biases, outputs, positional[0], positional[1], output_biases];
        let mut parameters = Parameters::zeros(parts.map(<[f32]>::len));
        parameters.all_mut().copy_from_slice(&parts.concat());
        parameters
    }

    pub fn to_network(&self, variant: Variant) -> Result<Network, NetworkError> {
        let parts = self.parts();
        let weights = Weights {
            inputs: parts.inputs.to_vec(),
            hidden_biases: parts.hidden_biases.to_vec(),
            outputs: parts.outputs.to_vec(),
            output_biases: parts.output_biases.to_vec(),
        };
        let network = Network::quantise_for(variant, &weights)?;
        if !self.has_positional() {
            return Ok(network);
        }
        let (inputs, outputs) = (parts.positional_inputs.to_vec(), parts.positional_outputs.to_vec());
        network.with_positional(&PositionalWeights { inputs, outputs })
    }

    pub fn has_positional(&self) -> bool {
        self.lengths[3] > 0
    }

    /// Zeros in the same shape.
    pub fn blank(&self) -> Parameters {
        Parameters::zeros(self.lengths)
    }

    pub fn width(&self) -> usize {
        self.lengths[1]
    }

    pub fn heads(&self) -> usize {
        self.lengths[5]
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        &mut self.buffer[self.start..]
    }

    #[inline(always)]
    pub fn parts(&self) -> Parts<&[f32]> {
        let (inputs, rest) = self.buffer[self.start..].split_at(self.lengths[0]);
        let (hidden_biases, rest) = rest.split_at(self.lengths[1]);
        let (outputs, rest) = rest.split_at(self.lengths[2]);
        let (positional_inputs, rest) = rest.split_at(self.lengths[3]);
        let (positional_outputs, output_biases) = rest.split_at(self.lengths[4]);
        Parts { inputs, hidden_biases, outputs, positional_inputs, positional_outputs, output_biases }
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> Parts<&mut [f32]> {
        let (inputs, rest) = self.buffer[self.start..].split_at_mut(self.lengths[0]);
        let (hidden_biases, rest) = rest.split_at_mut(self.lengths[1]);
        let (outputs, rest) = rest.split_at_mut(self.lengths[2]);
        let (positional_inputs, rest) = rest.split_at_mut(self.lengths[3]);
        let (positional_outputs, output_biases) = rest.split_at_mut(self.lengths[4]);
        Parts { inputs, hidden_biases, outputs, positional_inputs, positional_outputs, output_biases }
    }
}
