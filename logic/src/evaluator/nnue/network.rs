//! The network's weights, quantized to 16-bit integers, and its forward pass.

use super::simd::{Block, Kernel, LANES, QA};
use super::{Features, NetworkError};
use crate::models::Score;
use crate::variants::Variant;
use std::sync::{Arc, LazyLock};

/// The quantization of the output layer: a weight of 1.0 is stored as this.
const QB: i32 = 64;
const POSITIONAL_BLOCKS: usize = 2;

/// The weights of a network, layer by layer, in the order of its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weights<T = Vec<f32>, Biases = T> {
    /// The feature transformer: for each feature, a row as long as the accumulator.
    pub features: T,
    /// Their number is the accumulator size, a multiple of 32.
    pub feature_biases: T,
    /// For each output bucket, a row for the side to move and a row for the other side.
    pub outputs: T,
    /// The positional layer, if there is one: a row for each feature. Some are always active, so it needs no biases.
    pub positional_features: T,
    /// For each output bucket, a row.
    pub positional_outputs: T,
    /// One for each output bucket.
    pub output_biases: Biases,
}

impl Weights {
    /// Larger weights would overflow the 16-bit arithmetic.
    pub const LIMIT: f32 = 1.98;
    /// An output of 1.0 is worth this many centipawns.
    pub const CENTIPAWNS: i32 = 400;
    /// The number of neurons in the positional layer.
    pub const POSITIONAL_SIZE: usize = POSITIONAL_BLOCKS * LANES;

    /// The length of each layer, in the order of the fields.
    pub fn lengths(variant: Variant, size: usize, buckets: usize, has_positional: bool) -> [usize; 6] {
        let positional = usize::from(has_positional) * Weights::POSITIONAL_SIZE;
        let (features, positional_features) = (Features::count(variant), Features::positional_count(variant));
        [
            features * size,
            size,
            2 * buckets * size,
            positional_features * positional,
            buckets * positional,
            buckets,
        ]
    }

    /// The layers, in the order of the fields.
    pub fn layers(&self) -> [&[f32]; 6] {
        let Weights {
            features,
            feature_biases,
            outputs,
            positional_features,
            positional_outputs,
            output_biases,
        } = self;
        [features, feature_biases, outputs, positional_features, positional_outputs, output_biases]
    }
}

/// A quantized network, ready to play.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    pub(super) variant: Variant,
    pub(super) weights: Weights<Vec<Block>, Vec<i32>>,
}

impl Network {
    /// The network that is embedded in the program for `variant`. It is unpacked on first use, for a quick start-up.
    pub fn built_in(variant: Variant) -> Arc<Network> {
        type Embedded = LazyLock<Arc<Network>>;
        fn unpack(bytes: &[u8]) -> Arc<Network> {
            Arc::new(Network::from_bytes(bytes).expect("the build embeds a valid network"))
        }
        static CHESS: Embedded = Embedded::new(|| unpack(include_bytes!(env!("DYAD_NETWORK"))));
        static CRAZYHOUSE: Embedded =
            Embedded::new(|| unpack(include_bytes!("../../../data/crazyhouse.nnue")));
        static THREE_CHECK: Embedded =
            Embedded::new(|| unpack(include_bytes!("../../../data/three-check.nnue")));
        match variant {
            Variant::Crazyhouse => CRAZYHOUSE.clone(),
            Variant::ThreeCheck => THREE_CHECK.clone(),
            _ => CHESS.clone(),
        }
    }

    /// The variant that it was trained for.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Fails if a network trained for `trained` cannot evaluate `played`. A chess one fits any variant without drops.
    pub fn check_compatible(trained: Variant, played: Variant) -> Result<(), NetworkError> {
        let fits =
            trained.has_drops() == played.has_drops() && (played.counts_checks() || !trained.counts_checks());
        if fits { Ok(()) } else { Err(NetworkError::WrongVariant { trained, played }) }
    }

    /// Rounds a trainer's weights to integers.
    pub fn quantize(variant: Variant, weights: &Weights) -> Result<Network, NetworkError> {
        let (size, buckets) = (weights.feature_biases.len(), weights.output_biases.len());
        let has_positional = !weights.positional_outputs.is_empty() || variant.counts_checks();
        super::file::check_shape(size, buckets)?;
        if weights.layers().map(<[f32]>::len) != Weights::lengths(variant, size, buckets, has_positional) {
            return Err(NetworkError::Shape { size, buckets });
        }
        let layer = |values: &[f32], one: i32| {
            let round =
                |value: &f32| (value.clamp(-Weights::LIMIT, Weights::LIMIT) * one as f32).round() as i16;
            Block::collect(values.iter().map(round))
        };
        let weights = Weights {
            features: layer(&weights.features, QA),
            feature_biases: layer(&weights.feature_biases, QA),
            outputs: layer(&weights.outputs, QB),
            positional_features: layer(&weights.positional_features, QA),
            positional_outputs: layer(&weights.positional_outputs, QB),
            output_biases: weights
                .output_biases
                .iter()
                .map(|bias| (bias * (QA * QB) as f32).round() as i32)
                .collect(),
        };
        Ok(Network { variant, weights })
    }

    /// The weights as floats, for more training.
    pub fn dequantize(&self) -> Weights {
        let layer = |blocks: &[Block], one: i32| {
            blocks.iter().flat_map(|block| block.0).map(|value| f32::from(value) / one as f32).collect()
        };
        let weights = &self.weights;
        Weights {
            features: layer(&weights.features, QA),
            feature_biases: layer(&weights.feature_biases, QA),
            outputs: layer(&weights.outputs, QB),
            positional_features: layer(&weights.positional_features, QA),
            positional_outputs: layer(&weights.positional_outputs, QB),
            output_biases: weights.output_biases.iter().map(|&bias| bias as f32 / (QA * QB) as f32).collect(),
        }
    }

    /// The accumulator size, in blocks.
    #[inline]
    pub(super) fn blocks(&self) -> usize {
        self.weights.feature_biases.len()
    }

    /// The feature transformer's weights for one feature.
    #[inline]
    pub(super) fn row(&self, feature: usize) -> &[Block] {
        &self.weights.features[feature * self.blocks()..][..self.blocks()]
    }

    #[inline(always)]
    pub(super) fn add_feature(&self, kernel: impl Kernel, accumulator: &mut [Block], feature: usize) {
        for (sum, weights) in accumulator.iter_mut().zip(self.row(feature)) {
            *sum = kernel.add(*sum, *weights);
        }
    }

    #[inline(always)]
    pub(super) fn remove_feature(&self, kernel: impl Kernel, accumulator: &mut [Block], feature: usize) {
        for (sum, weights) in accumulator.iter_mut().zip(self.row(feature)) {
            *sum = kernel.sub(*sum, *weights);
        }
    }

    /// The score, from the accumulators of the side to move and of the other side.
    #[inline(always)]
    pub(super) fn output(
        &self,
        kernel: impl Kernel,
        [ours, theirs]: [&[Block]; 2],
        features: Features,
    ) -> Score {
        let weights = &self.weights;
        let bucket = features.output_bucket(weights.output_biases.len());
        let (for_ours, for_theirs) = weights.outputs[2 * bucket * self.blocks()..].split_at(self.blocks());
        let mut sum = kernel.screlu_dot([(ours, for_ours), (theirs, for_theirs)]);
        if let Some(outputs) = weights.positional_outputs.as_chunks::<POSITIONAL_BLOCKS>().0.get(bucket) {
            // With the length known at compile time, the rows need no bounds checks.
            let count = super::positional::count(features.pockets.is_some(), features.checks_left.is_some());
            let rows = &weights.positional_features.as_chunks::<POSITIONAL_BLOCKS>().0[..count];
            let mut hidden = [Block::ZERO; POSITIONAL_BLOCKS];
            features.for_each_positional(
                #[inline(always)]
                |feature| {
                    for block in 0..POSITIONAL_BLOCKS {
                        hidden[block] = kernel.add(hidden[block], rows[feature][block]);
                    }
                },
            );
            sum = sum.wrapping_add(kernel.screlu_dot([(&hidden, outputs), (&[], &[])]));
        }
        let output = i64::from(sum / QA) + i64::from(weights.output_biases[bucket]);
        Score((output * i64::from(Weights::CENTIPAWNS) / i64::from(QA * QB)) as i32)
    }
}
