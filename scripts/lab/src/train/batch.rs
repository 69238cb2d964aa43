//! The gradient of a batch, split among threads.

use super::model::Pass;
use super::parameters::Parameters;
use super::samples::Sample;

/// One thread's buffers.
pub struct Worker {
    pass: Pass,
    pub gradient: Parameters,
    pub loss: f64,
}

impl Worker {
    pub fn new(weights: &Parameters, huber: f32) -> Worker {
        Worker { pass: Pass::new(weights, huber), gradient: weights.zeros_like(), loss: 0.0 }
    }

    fn accumulate(&mut self, weights: &Parameters, samples: &[Sample]) {
        let losses = samples.iter().map(|sample| self.pass.accumulate(weights, sample, &mut self.gradient));
        self.loss += f64::from(losses.sum::<f32>());
    }

    /// Adds the gradient and the loss of `batch` to its own, with a thread for each of the `helpers`.
    pub fn accumulate_with(&mut self, helpers: &mut [Worker], weights: &Parameters, batch: &[Sample]) {
        let mut shares = batch.chunks(batch.len().div_ceil(1 + helpers.len()));
        let own = shares.next().unwrap_or_default();
        std::thread::scope(|scope| {
            for (helper, share) in helpers.iter_mut().zip(shares) {
                scope.spawn(|| helper.accumulate(weights, share));
            }
            self.accumulate(weights, own);
        });
        for helper in helpers {
            self.loss += std::mem::take(&mut helper.loss);
            for (sum, grad) in self.gradient.all_mut().iter_mut().zip(helper.gradient.all_mut()) {
                *sum += std::mem::take(grad);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::init;
    use logic::game::Game;
    use logic::variants::Variant;

    #[test]
    fn any_number_of_threads_finds_the_same_gradient() {
        let (mut random, mut game) = (fastrand::Rng::with_seed(1), Game::new(Variant::Chess));
        game.play_at_random(10, &mut random);
        let batch: Vec<_> =
            game.positions().filter_map(|position| Sample::new(&position, Variant::Chess, 0.9)).collect();
        let weights = Parameters::new(&init::random(Variant::Chess, 32, 1, false, &mut random));
        let [mut alone, mut helped] = [0, 2].map(|count| {
            let mut helpers: Vec<_> = (0..count).map(|_| Worker::new(&weights, 1.0)).collect();
            let mut worker = Worker::new(&weights, 1.0);
            (0..2).for_each(|_| worker.accumulate_with(&mut helpers, &weights, &batch));
            worker
        });
        assert!(alone.loss > 1.0 && (alone.loss - helped.loss).abs() < 1e-4);
        let mut grads = alone.gradient.all_mut().iter().zip(helped.gradient.all_mut());
        assert!(grads.all(|(alone, helped)| (*alone - *helped).abs() < 1e-4));
    }
}
