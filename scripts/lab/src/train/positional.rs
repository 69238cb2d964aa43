//! The positional layer in floating point: the forward and the backward pass.

use super::model::add;
use super::parameters::Parameters;
use super::samples::Active;
use logic::evaluator::nnue::Weights;

const WIDTH: usize = Weights::POSITIONAL_SIZE;

pub type Hidden = [f32; WIDTH];

/// Returns the output, and leaves the clipped activations in `hidden`.
pub fn forward(weights: &Parameters, active: &Active, hidden: &mut Hidden) -> f32 {
    let (weights, mut sums) = (weights.layers(), [0.0; WIDTH]);
    for &feature in &active.positional {
        add(&mut sums, &weights.positional_features.as_chunks().0[feature]);
    }
    *hidden = std::array::from_fn(|lane| sums[lane].clamp(0.0, 1.0));
    let outputs = &weights.positional_outputs.as_chunks::<WIDTH>().0[active.bucket];
    let terms: [f32; WIDTH] = std::array::from_fn(|lane| hidden[lane] * hidden[lane] * outputs[lane]);
    let mut total = [0.0; 16];
    terms.as_chunks().0.iter().for_each(|terms| add(&mut total, terms));
    total.iter().sum()
}

/// Adds to `gradient`, given the `grad` of the loss at the output of the last forward pass.
pub fn backward(
    weights: &Parameters,
    active: &Active,
    hidden: &Hidden,
    grad: f32,
    gradient: &mut Parameters,
) {
    let (outputs, gradient) =
        (&weights.layers().positional_outputs.as_chunks().0[active.bucket], gradient.layers_mut());
    let output_gradient = &mut gradient.positional_outputs.as_chunks_mut().0[active.bucket];
    let back = super::model::screlu_backward(hidden, outputs, grad, output_gradient);
    for &feature in &active.positional {
        add(&mut gradient.positional_features.as_chunks_mut().0[feature], &back);
    }
}
