//! One engine's results against another, and the difference in Elo that they point to.

use std::collections::HashMap;

/// The z-score of a two-sided 95% confidence interval.
pub const Z_95: f64 = 1.959_964;
/// The variance of a pair's score if its two games were tosses of a coin.
const COIN_VARIANCE: f64 = 0.125;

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

    /// A clean sweep would be infinitely many Elo, so it counts as a quarter of a point less.
    fn finite_score(&self) -> f64 {
        let edge = 0.25 / f64::from(self.games().max(1));
        self.score().clamp(edge, 1.0 - edge)
    }

    pub fn elo(&self) -> f64 {
        let score = self.finite_score();
        400.0 * (score / (1.0 - score)).log10()
    }

    /// Half the width of the 95% interval. The two games of a pair share an opening and are not
    /// independent, so the sample is the pairs.
    pub fn error(&self) -> f64 {
        let count = f64::from(self.pairs.iter().sum::<u32>().max(1));
        let shares = || self.pairs.iter().zip(0..).map(|(&n, k)| (f64::from(n) / count, f64::from(k) / 4.0));
        let mean: f64 = shares().map(|(share, score)| share * score).sum();
        let variance: f64 = shares().map(|(share, score)| share * (score - mean).powi(2)).sum();
        // A few pairs that all end alike do not prove that there is no doubt.
        let margin = Z_95 * (variance.max(COIN_VARIANCE / count) / count).sqrt();
        // The slope of the Elo curve converts it, because in a lopsided match the interval would pass 100%.
        let score = self.finite_score();
        margin * 400.0 / (std::f64::consts::LN_10 * score * (1.0 - score))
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

    #[test]
    fn elo_and_error_follow_the_pairs() {
        // By hand: mean 0.575, variance 0.063125, margin 1.96 * sqrt(0.063125 / 100) = 0.04924,
        // and 400 / (ln 10 * 0.575 * 0.425) = 710.9 Elo for a whole point.
        let tally = tally(&[(5, [0, 0]), (15, [0, 1]), (35, [2, 0]), (35, [1, 2]), (10, [2, 2])]);
        assert_eq!((tally.wins, tally.losses, tally.draws, tally.pairs), (90, 60, 50, [5, 15, 35, 35, 10]));
        assert_eq!(format!("{:.1} {:.1}", tally.elo(), tally.error()), "52.5 35.0");
    }

    #[test]
    fn a_lopsided_match_shows_who_is_stronger() {
        let tally = tally(&[(27, [2, 2]), (2, [2, 1]), (1, [2, 0])]);
        assert!(tally.elo() - tally.error() > 300.0, "{} {}", tally.elo(), tally.error());
    }

    #[test]
    fn games_may_end_in_any_order() {
        let mut tally = Tally::default();
        [(2, 0), (1, 2), (4, 1), (0, 2), (3, 1)].into_iter().for_each(|(index, half)| tally.add(index, half));
        assert_eq!((tally.games(), tally.pairs), (5, [0, 1, 0, 0, 1]));
    }

    #[test]
    fn small_and_one_sided_matches_have_finite_figures_and_some_doubt() {
        for tally in [tally(&[]), tally(&[(1, [2, 2])]), tally(&[(10, [0, 0])]), tally(&[(3, [1, 1])])] {
            assert!(tally.elo().is_finite() && tally.error() > 50.0, "{tally:?}");
        }
    }
}
