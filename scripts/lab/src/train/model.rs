//! The network in floating point: the forward and the backward pass.

use super::parameters::Parameters;
use super::positional;
use super::samples::{Active, Sample, sigmoid};

/// Activations are summed a tile at a time, in registers. Every width is a multiple of the narrow tile.
const WIDE_TILE: usize = 128;
const NARROW_TILE: usize = 32;

#[inline(always)]
pub fn add<const TILE: usize>(sums: &mut [f32; TILE], terms: &[f32; TILE]) {
    for lane in 0..TILE {
        sums[lane] += terms[lane];
    }
}

/// Backpropagates `grad` through the output layer: returns the pre-activations' gradient, and adds to the weights'.
#[inline(always)]
pub fn screlu_backward<const TILE: usize>(
    hidden: &[f32; TILE],
    outputs: &[f32; TILE],
    grad: f32,
    output_gradient: &mut [f32; TILE],
) -> [f32; TILE] {
    let mut back = [0.0; TILE];
    for lane in 0..TILE {
        let value = hidden[lane];
        output_gradient[lane] += grad * value * value;
        // The gradient is zero where the value was clipped. At 0 the factor `value` already makes it so.
        back[lane] = 2.0 * grad * outputs[lane] * if value < 1.0 { value } else { 0.0 };
    }
    back
}

/// The forward and backward pass of one sample. It is reused for its buffers.
pub struct Pass {
    /// Both sides' activations, clipped.
    hidden: Vec<f32>,
    active: Active,
    positional: Option<positional::Hidden>,
    /// The δ of the Huber loss, which is the squared error up to there and a straight line beyond.
    huber: f32,
}

impl Pass {
    pub fn new(weights: &Parameters, huber: f32) -> Pass {
        let positional = weights.has_positional().then_some([0.0; _]);
        Pass { hidden: vec![0.0; 2 * weights.width()], active: Active::default(), positional, huber }
    }

    pub fn loss(&mut self, weights: &Parameters, sample: &Sample) -> f32 {
        let output = self.forward::<NARROW_TILE>(weights, sample);
        self.loss_and_gradient(sigmoid(output) - sample.target).0
    }

    #[inline(always)]
    fn loss_and_gradient(&self, error: f32) -> (f32, f32) {
        let clipped = error.clamp(-self.huber, self.huber);
        (clipped * (2.0 * error - clipped), 2.0 * clipped)
    }

    /// Adds the gradient of the sample's loss to `gradient`, and returns that loss.
    pub fn accumulate(&mut self, weights: &Parameters, sample: &Sample, gradient: &mut Parameters) -> f32 {
        if weights.width().is_multiple_of(WIDE_TILE) {
            self.backward::<WIDE_TILE>(weights, sample, gradient)
        } else {
            self.backward::<NARROW_TILE>(weights, sample, gradient)
        }
    }

    /// The network's output, in units of `Weights::CENTIPAWNS`.
    #[inline(always)]
    fn forward<const TILE: usize>(&mut self, weights: &Parameters, sample: &Sample) -> f32 {
        sample.unpack(weights.buckets(), self.positional.is_some(), &mut self.active);
        let bucket = self.active.bucket;
        let positional =
            self.positional.as_mut().map_or(0.0, |hidden| positional::forward(weights, &self.active, hidden));
        let weights = weights.layers();
        let (rows, biases) = (weights.features.as_chunks::<TILE>().0, weights.feature_biases.as_chunks().0);
        let tiles = biases.len();
        for (side, hidden) in self.hidden.as_chunks_mut::<TILE>().0.chunks_mut(tiles).enumerate() {
            for (tile, hidden) in hidden.iter_mut().enumerate() {
                let mut sums = biases[tile];
                for &feature in &self.active.perspectives[side] {
                    add(&mut sums, &rows[feature * tiles + tile]);
                }
                for lane in 0..TILE {
                    hidden[lane] = sums[lane].clamp(0.0, 1.0);
                }
            }
        }
        let outputs = weights.outputs[bucket * self.hidden.len()..].as_chunks::<NARROW_TILE>().0;
        let mut total = [0.0; NARROW_TILE];
        for (hidden, output) in self.hidden.as_chunks::<NARROW_TILE>().0.iter().zip(outputs) {
            add(&mut total, &std::array::from_fn(|lane| hidden[lane] * hidden[lane] * output[lane]));
        }
        total.iter().sum::<f32>() + positional + weights.output_biases[bucket]
    }

    fn backward<const TILE: usize>(
        &mut self,
        weights: &Parameters,
        sample: &Sample,
        gradient: &mut Parameters,
    ) -> f32 {
        let probability = sigmoid(self.forward::<TILE>(weights, sample));
        let bucket = self.active.bucket;
        let (loss, grad) = self.loss_and_gradient(probability - sample.target);
        let grad = grad * probability * (1.0 - probability);
        if let Some(hidden) = &self.positional {
            positional::backward(weights, &self.active, hidden, grad, gradient);
        }
        let (tiles, first_output) = (weights.width() / TILE, bucket * self.hidden.len());
        let (outputs, gradient) =
            (weights.layers().outputs[first_output..].as_chunks::<TILE>().0, gradient.layers_mut());
        let (rows, biases) = (gradient.features.as_chunks_mut().0, gradient.feature_biases.as_chunks_mut().0);
        let output_gradient = gradient.outputs[first_output..].as_chunks_mut::<TILE>().0;
        gradient.output_biases[bucket] += grad;
        for (index, hidden) in self.hidden.as_chunks::<TILE>().0.iter().enumerate() {
            let (side, tile) = (index / tiles, index % tiles);
            let back = screlu_backward(hidden, &outputs[index], grad, &mut output_gradient[index]);
            add(&mut biases[tile], &back);
            for &feature in &self.active.perspectives[side] {
                add(&mut rows[feature * tiles + tile], &back);
            }
        }
        loss
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::init::{grow, random};
    use logic::evaluator::nnue::{Network, Weights};
    use logic::evaluator::{Evaluator, Nnue};
    use logic::game::Game;
    use logic::variants::{AnyPosition, Variant};

    fn position() -> AnyPosition {
        AnyPosition::from_fen(
            Variant::Chess,
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/1K5R b kq - 0 1",
        )
        .unwrap()
    }

    fn centipawns(weights: &Weights, variant: Variant, position: &AnyPosition) -> f32 {
        let (weights, sample) = (Parameters::new(weights), Sample::new(position, variant, 0.5).unwrap());
        Pass::new(&weights, 1.0).forward::<NARROW_TILE>(&weights, &sample) * Weights::CENTIPAWNS as f32
    }

    #[test]
    fn the_trainer_and_the_engine_read_a_network_alike() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for variant in [Variant::Chess, Variant::Crazyhouse, Variant::ThreeCheck] {
            let (network, mut game) = (Network::built_in(variant), Game::new(variant));
            let (weights, trained, mut nnue) = (network.dequantize(), network.variant(), Nnue::new(network));
            game.play_at_random(80, rng);
            for position in game.positions().take(game.moves().len()) {
                let (output, score) =
                    (centipawns(&weights, trained, &position), nnue.evaluate_once(&position));
                assert!((output - score.0 as f32).abs() < 1.5, "{output} {score}");
            }
        }
    }

    #[test]
    fn a_network_grown_into_a_larger_one_evaluates_as_before() {
        let (old, rng) = (Network::built_in(Variant::Chess).dequantize(), &mut fastrand::Rng::with_seed(1));
        let (size, buckets) = (2 * old.feature_biases.len(), 2 * old.output_biases.len());
        let new = grow(&old, random(Variant::Crazyhouse, size, buckets, true, rng), |bucket| bucket / 2);
        let [before, after] = [old, new].map(|weights| centipawns(&weights, Variant::Chess, &position()));
        assert!(before > 100.0 && (before - after).abs() < 5.0, "{before} {after}");
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let sample = Sample::new(&position(), Variant::Chess, 0.9).unwrap();
        for (width, huber) in [(NARROW_TILE, 1.0), (2 * WIDE_TILE, 1.0), (NARROW_TILE, 0.1)] {
            let mut weights =
                Parameters::new(&random(Variant::Chess, width, 2, true, &mut fastrand::Rng::with_seed(1)));
            let (mut gradient, mut pass) = (weights.zeros_like(), Pass::new(&weights, huber));
            pass.accumulate(&weights, &sample, &mut gradient);
            let (parts, mut start) = (gradient.layers(), 0);
            for grads in [
                parts.features,
                parts.feature_biases,
                parts.outputs,
                parts.positional_features,
                parts.positional_outputs,
                parts.output_biases,
            ] {
                let (index, &grad) =
                    (start..).zip(grads).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
                let [higher, lower, _] = [0.01, -0.02, 0.01].map(|step| {
                    weights.all_mut()[index] += step;
                    pass.loss(&weights, &sample)
                });
                assert!(((higher - lower) / 0.02 / grad - 1.0).abs() < 0.01, "width {width}, weight {index}");
                start += grads.len();
            }
        }
    }
}
