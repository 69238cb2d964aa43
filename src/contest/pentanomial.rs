//! The pentanomial model of a match. The two games of a pair share an opening and are not independent, so
//! the sample is the pairs, each with 0, ½, 1, 1½ or 2 points.

use std::f64::consts::{LN_10, SQRT_2};

/// A pair's five possible results, as scores from 0 to 1.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Replaces a count of zero, so that no result is taken to be impossible. Fishtest and fastchess use the same.
const MIN_COUNT: f64 = 1e-3;
/// Normalized Elo for each standard deviation by which a pair's mean score is above a half.
const NELO_PER_SIGMA: f64 = 800.0 / LN_10 / SQRT_2;

/// How many pairs had each result.
#[derive(Clone, Copy, Debug)]
pub struct Pentanomial(pub [f64; 5]);

impl Pentanomial {
    pub fn count(self) -> f64 {
        self.0.iter().sum()
    }

    pub fn mean(self) -> f64 {
        self.average(|score| score)
    }

    pub fn deviation(self) -> f64 {
        let mean = self.mean();
        self.average(|score| (score - mean).powi(2)).sqrt()
    }

    fn average(self, of: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().zip(SCORES).map(|(count, score)| count * of(score)).sum::<f64>() / self.count()
    }

    /// A mean score in normalized Elo, whose error depends only on the number of games.
    pub fn normalized_elo(self, score: f64) -> f64 {
        NELO_PER_SIGMA * (score - 0.5) / self.deviation()
    }

    /// The highest log-likelihood among the distributions with this mean, relative to the highest of all.
    pub fn log_likelihood_of_mean(self, mean: f64) -> f64 {
        self.fit(SCORES.map(|score| score - mean)).0
    }

    /// The same for a normalized Elo. Its constraint depends on the distribution itself, so the fit is
    /// iterated from a uniform one, as in Fishtest.
    pub fn log_likelihood_of_normalized_elo(self, nelo: f64) -> f64 {
        let (mut log_likelihood, mut fitted) = (0.0, Pentanomial([1.0; 5]));
        for _ in 0..20 {
            let (mean, sigma) = (fitted.mean(), fitted.deviation());
            let lead =
                |score: f64| nelo / NELO_PER_SIGMA * sigma * (1.0 + ((score - mean) / sigma).powi(2)) / 2.0;
            (log_likelihood, fitted) = self.fit(SCORES.map(|score| score - 0.5 - lead(score)));
        }
        log_likelihood
    }

    /// The likeliest distribution under which `constraint`, a value for each result, has a mean of zero, and
    /// its log-likelihood. With a Lagrange multiplier λ, it divides each count by `1 + λ * constraint`.
    fn fit(self, constraint: [f64; 5]) -> (f64, Pentanomial) {
        let counts = self.0.map(|count| count.max(MIN_COUNT));
        let fitted = |lambda: f64| std::array::from_fn(|i| counts[i] / (1.0 + lambda * constraint[i]));
        let dot = |left: [f64; 5], right: [f64; 5]| left.iter().zip(right).map(|(a, b)| a * b).sum::<f64>();
        let [max, min] = [f64::max, f64::min].map(|pick| constraint.into_iter().fold(0.0, pick));
        let lambda = bisect(-1.0 / max, -1.0 / min, |lambda| dot(fitted(lambda), constraint) > 0.0);
        (-dot(counts, constraint.map(|value| (lambda * value).ln_1p())), Pentanomial(fitted(lambda)))
    }
}

/// The point between `inside` and `outside` at which `is_inside` turns false.
pub fn bisect(mut inside: f64, mut outside: f64, is_inside: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = f64::midpoint(inside, outside);
        (inside, outside) = if is_inside(middle) { (middle, outside) } else { (inside, middle) };
    }
    f64::midpoint(inside, outside)
}
