//! AdamW: each weight steps along its recent mean gradient, scaled by how large its gradients have been.

use super::parameters::Parameters;
use logic::evaluator::nnue::Weights;

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// Keeps the steps of weights that are almost never used from blowing up.
const EPSILON: f32 = 1e-8;
/// Gradients that fade below this are cut to zero, because processors are very slow with tinier numbers.
const NEGLIGIBLE: f32 = 1e-30;

/// All that training changes, and so all that a checkpoint holds.
pub struct Optimiser {
    pub weights: Parameters,
    pub means: Parameters,
    pub squares: Parameters,
}

impl Optimiser {
    pub fn new(weights: Parameters) -> Optimiser {
        Optimiser { means: weights.blank(), squares: weights.blank(), weights }
    }

    /// Takes one step with the gradient summed over `samples`, and leaves that gradient zero.
    pub fn step(&mut self, gradient: &mut Parameters, samples: usize, rate: f32, decay: f32) {
        let (share, kept) = (1.0 / samples as f32, 1.0 - rate * decay);
        let flush = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };
        let moments = self.means.all_mut().iter_mut().zip(self.squares.all_mut());
        for ((weight, slope), (mean, square)) in
            self.weights.all_mut().iter_mut().zip(gradient.all_mut()).zip(moments)
        {
            let slope = std::mem::take(slope) * share;
            *mean = flush(slope + MEAN_MEMORY * (*mean - slope));
            *square = flush(slope * slope + SQUARE_MEMORY * (*square - slope * slope));
            let stepped = *weight * kept - rate * *mean / (square.sqrt() + EPSILON);
            *weight = flush(stepped.clamp(-Weights::LIMIT, Weights::LIMIT));
        }
    }
}
