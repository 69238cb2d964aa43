//! Where training starts: from chance, or from a smaller network.

use logic::evaluator::nnue::{PositionalWeights, Weights};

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

/// A positional layer for `heads`: the `old` one, which may have a fraction of them, or else a new one, nearly silent.
pub fn positional(
    old: Option<PositionalWeights>,
    heads: usize,
    random: &mut fastrand::Rng,
) -> PositionalWeights {
    const WIDTH: usize = PositionalWeights::WIDTH;
    let PositionalWeights { inputs, outputs } = old.unwrap_or_else(|| PositionalWeights {
        // Their mean stands in for a bias, without which half of the hidden values would start dead.
        inputs: (0..PositionalWeights::INPUTS * WIDTH).map(|_| 0.01 + 0.08 * (random.f32() - 0.5)).collect(),
        outputs: [0.02, -0.02].repeat(WIDTH / 2),
    });
    let heads_for_each = heads * WIDTH / outputs.len();
    PositionalWeights {
        inputs,
        outputs: outputs.chunks(WIDTH).flat_map(|head| head.repeat(heads_for_each)).collect(),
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
