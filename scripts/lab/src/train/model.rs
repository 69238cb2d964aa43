//! The network in floating point: its output, and the gradient of its error.

use super::samples::{Inputs, Sample, sigmoid};
use logic::evaluator::nnue::Weights;

const LANES: usize = 32;
type Lanes = [f32; LANES];

/// The four groups of weights, in a fixed order.
pub fn parts(weights: &mut Weights) -> [&mut Vec<f32>; 4] {
    [&mut weights.inputs, &mut weights.hidden_biases, &mut weights.outputs, &mut weights.output_biases]
}

/// Zeros in the shape of `weights`.
pub fn zeros(weights: &Weights) -> Weights {
    let mut zeros = weights.clone();
    parts(&mut zeros).into_iter().for_each(|part| part.fill(0.0));
    zeros
}

/// Small random weights. All heads start alike, so that the hidden layer is not pulled different ways.
pub fn random(inputs: usize, width: usize, heads: usize, random: &mut fastrand::Rng) -> Weights {
    let mut draw =
        |count: usize, reach: f32| (0..count).map(|_| (2.0 * random.f32() - 1.0) * reach).collect::<Vec<_>>();
    let (inputs, head) = (draw(inputs * width, 0.04), draw(width, 1.0 / (width as f32).sqrt()));
    // What is good for one side is bad for the other.
    let both_sides: Vec<f32> = head.iter().copied().chain(head.iter().map(|weight| -weight)).collect();
    Weights {
        inputs,
        hidden_biases: vec![0.1; width],
        outputs: both_sides.repeat(heads),
        output_biases: vec![0.0; heads],
    }
}

/// Copies `old` into a network that has at least as many inputs and hidden values, and a multiple of its heads.
///
/// What is new starts nearly silent, so the result judges as `old` did.
pub fn graft(old: &Weights, mut new: Weights) -> Weights {
    const NEW_OUTPUT_SHARE: f32 = 0.05;
    let (old_width, width) = (old.hidden_biases.len(), new.hidden_biases.len());
    let mut old_rows = old.inputs.chunks(old_width);
    for row in new.inputs.chunks_mut(width) {
        match old_rows.next() {
            Some(old_row) => row[..old_width].copy_from_slice(old_row),
            None => row[..old_width].fill(0.0),
        }
    }
    new.hidden_biases[..old_width].copy_from_slice(&old.hidden_biases);
    let heads_for_each = new.output_biases.len() / old.output_biases.len();
    for (index, row) in new.outputs.chunks_mut(width).enumerate() {
        let (head, side) = (index / 2, index % 2);
        row.iter_mut().for_each(|weight| *weight *= NEW_OUTPUT_SHARE);
        let old_row = &old.outputs[(head / heads_for_each * 2 + side) * old_width..][..old_width];
        row[..old_width].copy_from_slice(old_row);
        new.output_biases[head] = old.output_biases[head / heads_for_each];
    }
    new
}

fn lanes(values: &[f32]) -> &[Lanes] {
    values.as_chunks().0
}

fn lanes_mut(values: &mut [f32]) -> &mut [Lanes] {
    values.as_chunks_mut().0
}

#[inline(always)]
fn add(sums: &mut Lanes, terms: &Lanes) {
    *sums = std::array::from_fn(|lane| sums[lane] + terms[lane]);
}

/// One sample's trip through the network. It is kept between samples for its buffer.
pub struct Pass {
    /// Both sides' hidden values, clipped.
    hidden: Vec<Lanes>,
}

impl Pass {
    pub fn new(weights: &Weights) -> Pass {
        Pass { hidden: vec![[0.0; LANES]; 2 * weights.hidden_biases.len() / LANES] }
    }

    /// The network's output, in units of [`Weights::CENTIPAWNS`].
    pub fn forward(&mut self, weights: &Weights, inputs: &Inputs, head: usize) -> f32 {
        let (rows, biases) = (lanes(&weights.inputs), lanes(&weights.hidden_biases));
        let (blocks, outputs) = (biases.len(), &lanes(&weights.outputs)[head * self.hidden.len()..]);
        let mut total = [0.0; LANES];
        for (side, block) in (0..2).flat_map(|side| (0..blocks).map(move |block| (side, block))) {
            let mut sums = biases[block];
            for &input in inputs.of_side(side) {
                add(&mut sums, &rows[usize::from(input) * blocks + block]);
            }
            let (clipped, output) = (sums.map(|sum| sum.clamp(0.0, 1.0)), &outputs[side * blocks + block]);
            add(&mut total, &std::array::from_fn(|lane| clipped[lane] * clipped[lane] * output[lane]));
            self.hidden[side * blocks + block] = clipped;
        }
        total.iter().sum::<f32>() + weights.output_biases[head]
    }

    /// The sample's squared error.
    pub fn loss(&mut self, weights: &Weights, sample: &Sample) -> f32 {
        let head = sample.head(weights.output_biases.len());
        (sigmoid(self.forward(weights, &sample.inputs(), head)) - sample.target).powi(2)
    }

    /// Adds the gradient of the sample's squared error to `gradient`, and returns that error.
    pub fn backward(&mut self, weights: &Weights, sample: &Sample, gradient: &mut Weights) -> f32 {
        let (inputs, head) = (sample.inputs(), sample.head(weights.output_biases.len()));
        let chance = sigmoid(self.forward(weights, &inputs, head));
        let slope = 2.0 * (chance - sample.target) * chance * (1.0 - chance);
        gradient.output_biases[head] += slope;
        let blocks = self.hidden.len() / 2;
        for (index, hidden) in self.hidden.iter().enumerate() {
            let (side, block, output) = (index / blocks, index % blocks, head * 2 * blocks + index);
            add(&mut lanes_mut(&mut gradient.outputs)[output], &hidden.map(|value| slope * value * value));
            let output = &lanes(&weights.outputs)[output];
            // A clipped value passes nothing back. At zero, the square's own slope sees to that.
            let unclipped = hidden.map(|value| if value < 1.0 { value } else { 0.0 });
            let back = std::array::from_fn(|lane| 2.0 * slope * output[lane] * unclipped[lane]);
            add(&mut lanes_mut(&mut gradient.hidden_biases)[block], &back);
            let rows = lanes_mut(&mut gradient.inputs);
            for &input in inputs.of_side(side) {
                add(&mut rows[usize::from(input) * blocks + block], &back);
            }
        }
        (chance - sample.target).powi(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::engine::Engine;
    use logic::evaluator::nnue::{INPUTS, Network, inputs};
    use logic::game::Game;
    use logic::variants::{AnyPosition, Chess, Variant};

    fn position() -> Chess {
        Chess::from_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/1K5R b kq - 0 1").unwrap()
    }

    fn centipawns(weights: &Weights, position: &AnyPosition) -> f32 {
        let sample = Sample::new(position, 0.5).unwrap();
        let head = sample.head(weights.output_biases.len());
        Pass::new(weights).forward(weights, &sample.inputs(), head) * Weights::CENTIPAWNS as f32
    }

    #[test]
    fn the_trainer_and_the_engine_read_a_network_alike() {
        let with_pockets = "r3k2r/3pqpb1/b3p3/4N3/8/5Q2/3BB3/1K5R[NPPPPPPPPPPRnnppp] b kq - 0 1";
        let with_pockets = AnyPosition::from_fen(Variant::Crazyhouse, with_pockets).unwrap();
        for (variant, position) in [(Variant::Chess, position().into()), (Variant::Crazyhouse, with_pockets)]
        {
            let output = centipawns(&Network::built_in_for(variant).weights(), &position);
            let score = Engine::new().evaluate(&Game::from_position(position));
            assert!(score.0.abs() > 20 && (output - score.0 as f32).abs() < 1.5, "{output} {score}");
        }
    }

    #[test]
    fn a_network_grafted_into_a_larger_one_judges_as_before() {
        let old = Network::built_in().weights();
        let (width, heads) = (2 * old.hidden_biases.len(), 2 * old.output_biases.len());
        let new =
            graft(&old, random(inputs(Variant::Crazyhouse), width, heads, &mut fastrand::Rng::with_seed(1)));
        let [before, after] = [old, new].map(|weights| centipawns(&weights, &position().into()));
        assert!(before > 100.0 && (before - after).abs() < 5.0, "{before} {after}");
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let sample = Sample::new(&position().into(), 0.9).unwrap();
        let mut weights = random(INPUTS, 32, 2, &mut fastrand::Rng::with_seed(1));
        let mut gradient = zeros(&weights);
        let mut pass = Pass::new(&weights);
        pass.backward(&weights, &sample, &mut gradient);
        for (part, slopes) in parts(&mut gradient).into_iter().enumerate() {
            let (index, &slope) =
                slopes.iter().enumerate().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
            let [higher, lower] = [0.01, -0.02].map(|step| {
                parts(&mut weights)[part][index] += step;
                pass.loss(&weights, &sample)
            });
            parts(&mut weights)[part][index] += 0.01;
            assert!(((higher - lower) / 0.02 / slope - 1.0).abs() < 0.01, "part {part}");
        }
    }
}
