//! The network in floating point: its output, and the gradient of its error.

use super::parameters::Parameters;
use super::positional::PositionalPass;
use super::samples::{Inputs, Sample, sigmoid};

/// Hidden values are summed a tile at a time, in registers. Every width is a multiple of the narrow tile.
const WIDE_TILE: usize = 128;
const NARROW_TILE: usize = 32;

#[inline(always)]
pub fn add<const TILE: usize>(sums: &mut [f32; TILE], terms: &[f32; TILE]) {
    for lane in 0..TILE {
        sums[lane] += terms[lane];
    }
}

/// Carries the loss's `slope` at the output back to the sums of the `hidden` values, and adds to that of the `outputs`.
#[inline(always)]
pub fn through_screlu<const TILE: usize>(
    hidden: &[f32; TILE],
    outputs: &[f32; TILE],
    slope: f32,
    output_slopes: &mut [f32; TILE],
) -> [f32; TILE] {
    let mut back = [0.0; TILE];
    for lane in 0..TILE {
        let value = hidden[lane];
        output_slopes[lane] += slope * value * value;
        // A clipped value passes nothing back. At zero, the square's own slope sees to that.
        back[lane] = 2.0 * slope * outputs[lane] * if value < 1.0 { value } else { 0.0 };
    }
    back
}

/// One sample's trip through the network. It is kept between samples for its buffer.
pub struct Pass {
    /// Both sides' hidden values, clipped.
    hidden: Vec<f32>,
    positional: Option<PositionalPass>,
    /// The δ of the Huber loss, which is the squared error up to there and a straight line beyond.
    huber: f32,
}

impl Pass {
    pub fn new(weights: &Parameters, huber: f32) -> Pass {
        let positional = weights.has_positional().then(PositionalPass::new);
        Pass { hidden: vec![0.0; 2 * weights.width()], positional, huber }
    }

    pub fn loss(&mut self, weights: &Parameters, sample: &Sample) -> f32 {
        let output = self.forward::<NARROW_TILE>(weights, sample, &sample.inputs());
        self.loss_and_slope(sigmoid(output) - sample.target).0
    }

    #[inline(always)]
    fn loss_and_slope(&self, error: f32) -> (f32, f32) {
        let clipped = error.clamp(-self.huber, self.huber);
        (clipped * (2.0 * error - clipped), 2.0 * clipped)
    }

    /// Adds the gradient of the sample's loss to `gradient`, and returns that loss.
    pub fn learn(&mut self, weights: &Parameters, sample: &Sample, gradient: &mut Parameters) -> f32 {
        if weights.width().is_multiple_of(WIDE_TILE) {
            self.backward::<WIDE_TILE>(weights, sample, gradient)
        } else {
            self.backward::<NARROW_TILE>(weights, sample, gradient)
        }
    }

    /// The network's output, in units of `Weights::CENTIPAWNS`.
    #[inline(always)]
    fn forward<const TILE: usize>(&mut self, weights: &Parameters, sample: &Sample, inputs: &Inputs) -> f32 {
        let head = sample.head(weights.heads());
        let positional = self.positional.as_mut().map_or(0.0, |pass| pass.forward(weights, sample, head));
        let weights = weights.parts();
        let (rows, biases) = (weights.inputs.as_chunks::<TILE>().0, weights.hidden_biases.as_chunks().0);
        let tiles = biases.len();
        for (side, hidden) in self.hidden.as_chunks_mut::<TILE>().0.chunks_mut(tiles).enumerate() {
            for (tile, hidden) in hidden.iter_mut().enumerate() {
                let mut sums = biases[tile];
                for &input in inputs.of_side(side) {
                    add(&mut sums, &rows[usize::from(input) * tiles + tile]);
                }
                for lane in 0..TILE {
                    hidden[lane] = sums[lane].clamp(0.0, 1.0);
                }
            }
        }
        let outputs = weights.outputs[head * self.hidden.len()..].as_chunks::<NARROW_TILE>().0;
        let mut total = [0.0; NARROW_TILE];
        for (hidden, output) in self.hidden.as_chunks::<NARROW_TILE>().0.iter().zip(outputs) {
            add(&mut total, &std::array::from_fn(|lane| hidden[lane] * hidden[lane] * output[lane]));
        }
        total.iter().sum::<f32>() + positional + weights.output_biases[head]
    }

    fn backward<const TILE: usize>(
        &mut self,
        weights: &Parameters,
        sample: &Sample,
        gradient: &mut Parameters,
    ) -> f32 {
        let (inputs, head) = (sample.inputs(), sample.head(weights.heads()));
        let chance = sigmoid(self.forward::<TILE>(weights, sample, &inputs));
        let (loss, slope) = self.loss_and_slope(chance - sample.target);
        let slope = slope * chance * (1.0 - chance);
        if let Some(pass) = &self.positional {
            pass.backward(weights, head, slope, gradient);
        }
        let (tiles, first_output) = (weights.width() / TILE, head * self.hidden.len());
        let (outputs, gradient) =
            (weights.parts().outputs[first_output..].as_chunks::<TILE>().0, gradient.parts_mut());
        let (rows, biases) = (gradient.inputs.as_chunks_mut().0, gradient.hidden_biases.as_chunks_mut().0);
        let output_slopes = gradient.outputs[first_output..].as_chunks_mut::<TILE>().0;
        gradient.output_biases[head] += slope;
        for (index, hidden) in self.hidden.as_chunks::<TILE>().0.iter().enumerate() {
            let (side, tile) = (index / tiles, index % tiles);
            let back = through_screlu(hidden, &outputs[index], slope, &mut output_slopes[index]);
            add(&mut biases[tile], &back);
            for &input in inputs.of_side(side) {
                add(&mut rows[usize::from(input) * tiles + tile], &back);
            }
        }
        loss
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::first_weights::{graft, positional, random};
    use logic::engine::Engine;
    use logic::evaluator::nnue::{INPUTS, Network, Weights, inputs};
    use logic::game::Game;
    use logic::variants::{AnyPosition, Chess, Variant};

    fn position() -> Chess {
        Chess::from_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/1K5R b kq - 0 1").unwrap()
    }

    fn centipawns(weights: &Parameters, position: &AnyPosition) -> f32 {
        let sample = Sample::new(position, 0.5).unwrap();
        Pass::new(weights, 1.0).forward::<NARROW_TILE>(weights, &sample, &sample.inputs())
            * Weights::CENTIPAWNS as f32
    }

    fn parameters(network: &Network) -> Parameters {
        Parameters::new(&network.weights(), network.positional_weights().as_ref())
    }

    #[test]
    fn the_trainer_and_the_engine_read_a_network_alike() {
        let with_pockets = "r3k2r/3pqpb1/b3p3/4N3/8/5Q2/3BB3/1K5R[NPPPPPPPPPPRnnppp] b kq - 0 1";
        let with_pockets = AnyPosition::from_fen(Variant::Crazyhouse, with_pockets).unwrap();
        for (variant, position) in [(Variant::Chess, position().into()), (Variant::Crazyhouse, with_pockets)]
        {
            let output = centipawns(&parameters(&Network::built_in_for(variant)), &position);
            let score = Engine::new().evaluate(&Game::from_position(position));
            assert!(score.0.abs() > 20 && (output - score.0 as f32).abs() < 1.5, "{output} {score}");
        }
    }

    #[test]
    fn a_network_grafted_into_a_larger_one_judges_as_before() {
        let (network, dice) = (Network::built_in(), &mut fastrand::Rng::with_seed(1));
        let (width, heads) = (2 * network.width(), 2 * network.weights().output_biases.len());
        let new = graft(&network.weights(), random(inputs(Variant::Crazyhouse), width, heads, dice));
        let new = Parameters::new(&new, Some(&positional(network.positional_weights(), heads, dice)));
        let [before, after] =
            [parameters(&network), new].map(|weights| centipawns(&weights, &position().into()));
        assert!(before > 100.0 && (before - after).abs() < 5.0, "{before} {after}");
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let sample = Sample::new(&position().into(), 0.9).unwrap();
        for (width, huber) in [(NARROW_TILE, 1.0), (2 * WIDE_TILE, 1.0), (NARROW_TILE, 0.1)] {
            let dice = &mut fastrand::Rng::with_seed(1);
            let mut weights =
                Parameters::new(&random(INPUTS, width, 2, dice), Some(&positional(None, 2, dice)));
            let (mut gradient, mut pass) = (weights.blank(), Pass::new(&weights, huber));
            pass.learn(&weights, &sample, &mut gradient);
            let (parts, mut start) = (gradient.parts(), 0);
            for slopes in [
                parts.inputs,
                parts.hidden_biases,
                parts.outputs,
                parts.positional_inputs,
                parts.positional_outputs,
                parts.output_biases,
            ] {
                let (index, &slope) =
                    (start..).zip(slopes).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
                let [higher, lower, _] = [0.01, -0.02, 0.01].map(|step| {
                    weights.all_mut()[index] += step;
                    pass.loss(&weights, &sample)
                });
                assert!(
                    ((higher - lower) / 0.02 / slope - 1.0).abs() < 0.01,
                    "width {width}, weight {index}"
                );
                start += slopes.len();
            }
        }
    }
}
