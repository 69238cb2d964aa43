//! One float for each weight of a network, in a flat buffer: the weights themselves, their gradient, or its moments.

use logic::evaluator::nnue::{Network, NetworkError, Weights};
use logic::variants::Variant;

/// A vector that straddles two cache lines takes twice as long to load, so the buffer is aligned to one.
const CACHE_LINE: usize = 64;

pub struct Parameters {
    buffer: Vec<f32>,
    start: usize,
    /// The lengths of the layers, in their order.
    lengths: [usize; 6],
}

impl Parameters {
    fn zeros(lengths: [usize; 6]) -> Parameters {
        let length = lengths.iter().sum::<usize>();
        let mut buffer = vec![0.0; length + CACHE_LINE];
        let start = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        buffer.truncate(start + length);
        Parameters { buffer, start, lengths }
    }

    pub fn new(weights: &Weights) -> Parameters {
        let mut parameters = Parameters::zeros(weights.layers().map(<[f32]>::len));
        parameters.all_mut().copy_from_slice(&weights.layers().concat());
        parameters
    }

    pub fn to_network(&self, variant: Variant) -> Result<Network, NetworkError> {
        let layers = self.layers();
        let weights = Weights {
            features: layers.features.into(),
            feature_biases: layers.feature_biases.into(),
            outputs: layers.outputs.into(),
            positional_features: layers.positional_features.into(),
            positional_outputs: layers.positional_outputs.into(),
            output_biases: layers.output_biases.into(),
        };
        Network::quantize(variant, &weights)
    }

    pub fn has_positional(&self) -> bool {
        self.lengths[3] > 0
    }

    /// Zeros in the same shape.
    pub fn zeros_like(&self) -> Parameters {
        Parameters::zeros(self.lengths)
    }

    pub fn width(&self) -> usize {
        self.lengths[1]
    }

    pub fn buckets(&self) -> usize {
        self.lengths[5]
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        &mut self.buffer[self.start..]
    }

    #[inline(always)]
    pub fn layers(&self) -> Weights<&[f32]> {
        let (features, rest) = self.buffer[self.start..].split_at(self.lengths[0]);
        let (feature_biases, rest) = rest.split_at(self.lengths[1]);
        let (outputs, rest) = rest.split_at(self.lengths[2]);
        let (positional_features, rest) = rest.split_at(self.lengths[3]);
        let (positional_outputs, output_biases) = rest.split_at(self.lengths[4]);
        Weights { features, feature_biases, outputs, positional_features, positional_outputs, output_biases }
    }

    #[inline(always)]
    pub fn layers_mut(&mut self) -> Weights<&mut [f32]> {
        let (features, rest) = self.buffer[self.start..].split_at_mut(self.lengths[0]);
        let (feature_biases, rest) = rest.split_at_mut(self.lengths[1]);
        let (outputs, rest) = rest.split_at_mut(self.lengths[2]);
        let (positional_features, rest) = rest.split_at_mut(self.lengths[3]);
        let (positional_outputs, output_biases) = rest.split_at_mut(self.lengths[4]);
        Weights { features, feature_biases, outputs, positional_features, positional_outputs, output_biases }
    }
}
