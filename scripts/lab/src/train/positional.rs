//! The positional layer in floating point: its output, and its part of the gradient.

use super::model::add;
use super::parameters::Parameters;
use super::samples::Sample;
use logic::evaluator::nnue::PositionalWeights;
use logic::models::Color;

const WIDTH: usize = PositionalWeights::WIDTH;

pub struct PositionalPass {
    inputs: Vec<usize>,
    /// The hidden values, clipped.
    hidden: [f32; WIDTH],
}

impl PositionalPass {
    pub fn new() -> PositionalPass {
        PositionalPass { inputs: Vec::new(), hidden: [0.0; WIDTH] }
    }

    pub fn forward(&mut self, weights: &Parameters, sample: &Sample, head: usize) -> f32 {
        self.inputs.clear();
        PositionalWeights::for_each_input(&sample.board(), Color::White, |input| self.inputs.push(input));
        let (weights, mut sums) = (weights.parts(), [0.0; WIDTH]);
        for &input in &self.inputs {
            add(&mut sums, &weights.positional_inputs.as_chunks().0[input]);
        }
        self.hidden = std::array::from_fn(|lane| sums[lane].clamp(0.0, 1.0));
        let outputs = &weights.positional_outputs.as_chunks::<WIDTH>().0[head];
        let terms: [f32; WIDTH] =
            std::array::from_fn(|lane| self.hidden[lane] * self.hidden[lane] * outputs[lane]);
        let mut total = [0.0; 16];
        terms.as_chunks().0.iter().for_each(|terms| add(&mut total, terms));
        total.iter().sum()
    }

    /// Adds to `gradient`, given the `slope` of the loss at the output of the last forward pass.
    pub fn backward(&self, weights: &Parameters, head: usize, slope: f32, gradient: &mut Parameters) {
        let (outputs, gradient) =
            (&weights.parts().positional_outputs.as_chunks().0[head], gradient.parts_mut());
        let output_slopes = &mut gradient.positional_outputs.as_chunks_mut().0[head];
        let back = super::model::through_screlu(&self.hidden, outputs, slope, output_slopes);
        for &input in &self.inputs {
            add(&mut gradient.positional_inputs.as_chunks_mut().0[input], &back);
        }
    }
}
