//! The sequential probability ratio test (SPRT) on pairs of games, which stops a match as soon as it can tell.

use super::pentanomial::Pentanomial;
use super::tally::expected_score;
use std::str::FromStr;

/// Tests "the first engine is `elo1` stronger" (H1) against "it is `elo0` stronger" (H0).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub model: EloModel,
    /// The chances of accepting H1 when H0 is true, and the reverse.
    alpha: f64,
    beta: f64,
}

/// The kind of Elo in which the bounds are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    Logistic,
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The fit of a normalized Elo converges only up to about this size.
    pub const MAX_NORMALIZED: f64 = 100.0;

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio (LLR) of the pentanomial counts: the pairs with 0, ½, 1, 1½ and 2 points.
    pub fn llr(&self, pairs: [u32; 5]) -> f64 {
        let sample = Pentanomial(pairs.map(f64::from));
        let log_likelihood = |elo| match self.model {
            EloModel::Logistic => sample.log_likelihood_of_mean(expected_score(elo)),
            EloModel::Normalized => sample.log_likelihood_of_normalized_elo(elo),
        };
        log_likelihood(self.elo1) - log_likelihood(self.elo0)
    }

    pub fn decision(&self, pairs: [u32; 5]) -> Option<Hypothesis> {
        let (llr, (lower, upper)) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
        let model = EloModel::Logistic;
        let sprt = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Sprt { elo0, elo1, model, alpha: 0.05, beta: 0.05 },
            Ok(&[elo0, elo1, alpha, beta]) => Sprt { elo0, elo1, model, alpha, beta },
            _ => return Err("expected two Elo bounds, such as 0,10, and optionally alpha and beta"),
        };
        if !(-1000.0 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000.0) {
            return Err("ELO0 must be less than ELO1, and both between -1000 and 1000");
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

    /// The expected ratios are those of fastchess 1.8.2, with `model=logistic` and `model=normalized`.
    #[test]
    fn the_ratio_equals_that_of_fastchess() {
        for (pairs, expected) in [
            ([5, 15, 35, 35, 10], "1.37 1.05"),
            ([600, 2350, 3850, 2450, 750], "6.34 7.85"),
            ([40, 210, 480, 190, 30], "-5.39 -2.71"),
            ([3, 1, 1, 0, 0], "-0.15 -0.17"),
        ] {
            let llr = |model| Sprt { model, .."0,10".parse().unwrap() }.llr(pairs);
            assert_eq!(format!("{:.2} {:.2}", llr(EloModel::Logistic), llr(EloModel::Normalized)), expected);
        }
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
