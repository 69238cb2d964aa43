//! One engine's results against another, and the Elo difference that they measure.

use super::pentanomial::{Pentanomial, bisect};
use std::collections::HashMap;
use std::f64::consts::SQRT_2;

/// The z-score of a two-sided 95% confidence interval.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// The chance that such an interval leaves out on each side.
const TAIL: f64 = 0.025;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    /// The pentanomial counts: how many pairs of games gave 0, ½, 1, 1½ and 2 points.
    pub pairs: [u32; 5],
    /// The half-points of the games whose partners are still being played, by pair.
    unpaired: HashMap<usize, usize>,
}

/// The expected score of an engine that is `elo` stronger.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

impl Tally {
    pub fn add(&mut self, game_index: usize, half_points: usize) {
        match half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
        match self.unpaired.remove(&(game_index / 2)) {
            Some(partner) => self.pairs[partner + half_points] += 1,
            None => self.unpaired.extend([(game_index / 2, half_points)]),
        }
    }

    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    pub fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// From 0 to 1. Before the first game it is a half.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => self.points() / f64::from(games),
        }
    }

    /// The logistic Elo difference. A clean sweep would be infinite, so it counts as a quarter point less.
    pub fn elo(&self) -> f64 {
        let edge = 0.25 / f64::from(self.games().max(1));
        elo_of(self.score().clamp(edge, 1.0 - edge))
    }

    /// The 95% confidence interval of the Elo difference. After a clean sweep one end is infinite.
    pub fn interval(&self) -> [f64; 2] {
        self.normal_interval().unwrap_or_else(|| self.likelihood_interval()).map(elo_of)
    }

    /// Half the width of the interval. Where that could be infinite, the distance to its end nearer to zero.
    pub fn error(&self) -> f64 {
        let [low, high] = self.interval();
        match self.normal_interval() {
            Some(_) => (high - low) / 2.0,
            None if self.score() >= 0.5 => self.elo() - low,
            None => high - self.elo(),
        }
    }

    /// Normalized Elo and its 95% error. It is undefined while all pairs have the same result.
    pub fn normalized_elo(&self) -> Option<[f64; 2]> {
        let margin = Z_95 * self.standard_error()?;
        Some([self.score(), 0.5 + margin].map(|score| self.sample().normalized_elo(score)))
    }

    /// The likelihood of superiority (LOS): the chance that this engine is the stronger one.
    pub fn los(&self) -> f64 {
        // Without any variance among the pairs, only the decisive games tell something, as in Cute Chess.
        let (wins, losses) = (f64::from(self.wins), f64::from(self.losses));
        let by_games = (wins - losses) / (wins + losses).max(1.0).sqrt();
        let z = self.standard_error().map_or(by_games, |error| (self.score() - 0.5) / error);
        libm::erfc(-z / SQRT_2) / 2.0
    }

    /// A game without its partner counts as half a pair with the same score.
    fn sample(&self) -> Pentanomial {
        let mut counts = self.pairs.map(f64::from);
        self.unpaired.values().for_each(|half_points| counts[2 * half_points] += 0.5);
        Pentanomial(counts)
    }

    fn standard_error(&self) -> Option<f64> {
        let sample = self.sample();
        Some(sample.deviation() / sample.count().sqrt()).filter(|&error| error > 0.0)
    }

    /// The score's interval by the normal approximation, as in fastchess, unless it is empty or passes 0 or 1.
    fn normal_interval(&self) -> Option<[f64; 2]> {
        let margin = Z_95 * self.standard_error()?;
        Some([self.score() - margin, self.score() + margin]).filter(|&[low, high]| 0.0 < low && high < 1.0)
    }

    /// The scores under which these results are at least `TAIL` times as likely as under the best fit. This
    /// is the Chernoff bound, which holds for any sample, and for a clean sweep it is Clopper-Pearson's.
    fn likelihood_interval(&self) -> [f64; 2] {
        let (sample, score) = (self.sample(), self.score());
        let is_plausible = |mean| sample.log_likelihood_of_mean(mean) > TAIL.ln();
        [0.0, 1.0]
            .map(|end| if score == end || self.games() == 0 { end } else { bisect(score, end, is_plausible) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pairs: &[(usize, [usize; 2])]) -> Tally {
        let games = pairs.iter().flat_map(|&(count, pair)| std::iter::repeat_n(pair, count)).flatten();
        let mut tally = Tally::default();
        games.enumerate().for_each(|(index, half_points)| tally.add(index, half_points));
        tally
    }

    fn of_pairs(counts: [usize; 5]) -> Tally {
        tally(&Vec::from_iter(counts.into_iter().zip([[0, 0], [0, 1], [2, 0], [1, 2], [2, 2]])))
    }

    /// The expected figures are what fastchess 1.8.2 prints for these pairs.
    #[test]
    fn the_figures_equal_those_of_fastchess() {
        for (pairs, expected) in [
            ([5, 15, 35, 35, 10], "52.51 35.13 73.34 48.15 99.86"),
            ([40, 210, 480, 190, 30], "-7.32 9.34 -12.24 15.62 6.23"),
            ([0, 0, 9, 1, 0], "17.39 32.48 81.89 152.27 85.41"),
            ([0, 1, 3, 8, 38], "412.80 117.79 598.44 68.10 100.00"),
        ] {
            let tally = of_pairs(pairs);
            let ([nelo, nelo_error], los) = (tally.normalized_elo().unwrap(), 100.0 * tally.los());
            let figures = [tally.elo(), tally.error(), nelo, nelo_error, los];
            assert_eq!(figures.map(|figure| format!("{figure:.2}")).join(" "), expected);
        }
    }

    #[test]
    fn a_lopsided_match_shows_who_is_stronger() {
        // By hand: 23 pairs are all won one time in 40 at a score of 0.025 ^ (1 / 23) = 0.852, or 304 Elo.
        let [sweep, swept] = [[0, 0, 0, 0, 23], [23, 0, 0, 0, 0]].map(of_pairs);
        let ends = [
            sweep.interval()[0],
            -swept.interval()[1],
            sweep.elo() - sweep.error(),
            -swept.elo() - swept.error(),
        ];
        assert!(ends.iter().all(|end| (end - 304.0).abs() < 1.0), "{ends:?}");
        assert_eq!([sweep.interval()[1], -swept.interval()[0]], [f64::INFINITY; 2]);
        assert!(sweep.los() > 0.9999 && swept.los() < 0.0001 && sweep.normalized_elo().is_none());
        let nearly = of_pairs([0, 0, 0, 1, 22]);
        assert!(nearly.elo() - nearly.error() > 250.0 && nearly.interval()[1].is_finite());
    }

    #[test]
    fn the_intervals_of_simulated_matches_cover_the_true_elo() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (elo, games) in [(0.0, 100), (150.0, 46), (500.0, 46), (-900.0, 46), (700.0, 7)] {
            let mut misses = |_: &_| {
                let mut tally = Tally::default();
                for index in 0..games {
                    tally.add(index, (0..2).filter(|_| rng.f64() < expected_score(elo)).count());
                }
                let [low, high] = tally.interval();
                elo < low || high < elo
            };
            let misses = (0..400).filter(|run| misses(run)).count();
            assert!(misses <= 36, "{misses} misses in 400 at {elo} Elo");
        }
    }

    #[test]
    fn games_may_end_in_any_order() {
        let mut tally = Tally::default();
        [(2, 0), (1, 2), (4, 1), (0, 2), (3, 1)].into_iter().for_each(|(index, half)| tally.add(index, half));
        assert_eq!((tally.games(), tally.pairs), (5, [0, 1, 0, 0, 1]));
    }

    #[test]
    fn small_and_one_sided_matches_have_finite_figures_and_some_doubt() {
        for tally in [tally(&[(1, [2, 2])]), tally(&[(10, [0, 0])]), tally(&[(3, [1, 1])])] {
            assert!(tally.elo().is_finite() && (50.0..2000.0).contains(&tally.error()), "{tally:?}");
        }
        assert_eq!((tally(&[]).elo(), tally(&[]).los(), tally(&[]).error()), (0.0, 0.5, f64::INFINITY));
    }
}
