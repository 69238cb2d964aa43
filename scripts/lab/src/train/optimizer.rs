//! AdamW: each weight steps along its recent mean gradient, scaled by how large its gradients have been.

use super::parameters::Parameters;
use logic::evaluator::nnue::Weights;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
/// Bounds the steps of weights that are almost never used.
const EPSILON: f32 = 1e-8;
/// Gradients that fall below this are flushed to zero, because denormals are very slow.
const NEGLIGIBLE: f32 = 1e-30;

/// All that training changes, and so all that a checkpoint holds.
pub struct Optimizer {
    pub weights: Parameters,
    pub momentum: Parameters,
    pub velocity: Parameters,
}

impl Optimizer {
    pub fn new(weights: Parameters) -> Optimizer {
        Optimizer { momentum: weights.zeros_like(), velocity: weights.zeros_like(), weights }
    }

    /// Takes one step with the gradient summed over `samples`, and leaves that gradient zero.
    pub fn step(&mut self, gradient: &mut Parameters, samples: usize, rate: f32, decay: f32) {
        let (scale, kept) = (1.0 / samples as f32, 1.0 - rate * decay);
        let flush = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };
        let moments = self.momentum.all_mut().iter_mut().zip(self.velocity.all_mut());
        for ((weight, grad), (momentum, velocity)) in
            self.weights.all_mut().iter_mut().zip(gradient.all_mut()).zip(moments)
        {
            let grad = std::mem::take(grad) * scale;
            *momentum = flush(grad + BETA1 * (*momentum - grad));
            *velocity = flush(grad * grad + BETA2 * (*velocity - grad * grad));
            let stepped = *weight * kept - rate * *momentum / (velocity.sqrt() + EPSILON);
            *weight = flush(stepped.clamp(-Weights::LIMIT, Weights::LIMIT));
        }
    }
}
