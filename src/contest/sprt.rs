//! The sequential probability ratio test (SPRT) on pairs of games, which stops a match as soon as it can tell.

use super::tally::expected_score;
use std::str::FromStr;

/// Stands in for a count of zero, so that no result is taken to be impossible.
const TRACE: f64 = 1e-3;

/// Tests "the first engine is `elo1` stronger" (H1) against "it is `elo0` stronger" (H0).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chances of accepting H1 when H0 is true, and the reverse.
    alpha: f64,
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio (LLR) of the pentanomial counts: the pairs with 0, ½, 1, 1½ and 2 points.
    pub fn llr(&self, pairs: [u32; 5]) -> f64 {
        let counts = pairs.map(|count| f64::from(count).max(TRACE));
        log_likelihood(counts, expected_score(self.elo1)) - log_likelihood(counts, expected_score(self.elo0))
    }

    pub fn decision(&self, pairs: [u32; 5]) -> Option<Hypothesis> {
        let (llr, (lower, upper)) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The best log-likelihood, up to a constant, among all distributions of the five results with this mean.
///
/// By Lagrange, the best one divides each observed share by `1 + λ(score - mean)`, for the `λ` that
/// gives it the right mean. That mean falls as `λ` grows, so bisection finds it.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.into_iter().zip([0.0, 0.25, 0.5, 0.75, 1.0].map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        let excess: f64 = terms().map(|(count, offset)| count * offset / (1.0 + middle * offset)).sum();
        (low, high) = if excess > 0.0 { (middle, high) } else { (low, middle) };
    }
    let lambda = f64::midpoint(low, high);
    -terms().map(|(count, offset)| count * (1.0 + lambda * offset).ln()).sum::<f64>()
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
        let sprt = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 },
            Ok(&[elo0, elo1, alpha, beta]) => Sprt { elo0, elo1, alpha, beta },
            _ => return Err("expected two Elo bounds, such as 0,10, and perhaps two error rates"),
        };
        if !(-1000.0 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000.0) {
            return Err("the bounds must rise, and lie between -1000 and 1000");
        }
        let are_rates = [sprt.alpha, sprt.beta].iter().all(|&rate| 0.0 < rate && rate < 0.5);
        are_rates.then_some(sprt).ok_or("the error rates must lie between 0 and 0.5")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_sample_agrees_with_the_normal_approximation() {
        // By hand: 10,000 pairs of mean 0.51 and variance 0.0624 give N (s1 - s0) (2 mean - s0 - s1) / 2 var.
        let sprt: Sprt = "0,10".parse().unwrap();
        assert!((sprt.llr([600, 2350, 3850, 2450, 750]) - 6.47).abs() < 0.3);
        assert!((sprt.bounds().1 - 19f64.ln()).abs() < 1e-9);
    }

    #[test]
    fn a_few_pairs_decide_nothing() {
        let sprt: Sprt = "0,10".parse().unwrap();
        for pairs in [[0; 5], [0, 0, 0, 0, 5], [0, 0, 20, 0, 0], [5, 0, 0, 0, 0]] {
            assert_eq!(sprt.decision(pairs), None, "{pairs:?}");
        }
    }

    #[test]
    fn simulated_tests_err_at_about_the_promised_rate() {
        let (sprt, mut random) = ("0,50".parse::<Sprt>().unwrap(), fastrand::Rng::with_seed(1));
        for (elo, wrong) in [(0.0, Hypothesis::H1), (50.0, Hypothesis::H0)] {
            let mut run = || {
                let mut pairs = [0; 5];
                loop {
                    pairs[(0..4).filter(|_| random.f64() < expected_score(elo)).count()] += 1;
                    if let Some(decision) = sprt.decision(pairs) {
                        return decision;
                    }
                }
            };
            let errors = (0..400).filter(|_| run() == wrong).count();
            assert!((8..=32).contains(&errors), "{errors} errors in 400 at {elo} Elo");
        }
    }
}
