//! Maximum-likelihood Elo ratings for a tournament (the Bradley-Terry model).

use super::tally::{Tally, Z_95, expected_score};
use std::f64::consts::LN_10;

/// Each engine is credited with this many draws, spread over the field, so that a clean sweep is finite.
const PRIOR_DRAWS: f64 = 1.0;
/// The variance of one game between equals who never draw. It keeps the error of a few equal results above 0.
const PRIOR_VARIANCE: f64 = 0.25;
const MAX_ITERATIONS: usize = 10_000;
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// Above the average of the field.
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

/// Rates two or more engines, given the results by engine and opponent.
pub fn estimate(tallies: &[Vec<Tally>]) -> Vec<Rating> {
    let engines = tallies.len();
    let prior = PRIOR_DRAWS / (engines - 1) as f64;
    // An engine's results against each opponent, with the score that the ratings expect.
    let results = |engine: usize, elos: &[f64]| -> Vec<(&Tally, f64)> {
        let opponents = (0..engines).filter(|&opponent| opponent != engine);
        opponents.map(|other| (&tallies[engine][other], expected_score(elos[engine] - elos[other]))).collect()
    };

    // Zermelo's iteration, in Newman's faster form. At its fixed point every engine has its expected score.
    let mut elos = vec![0.0; engines];
    for _ in 0..MAX_ITERATIONS {
        let mut largest_step: f64 = 0.0;
        for engine in 0..engines {
            let (mut gained, mut lost) = (0.0, 0.0);
            for (tally, expected) in results(engine, &elos) {
                gained += (tally.points() + prior / 2.0) * (1.0 - expected);
                lost += (f64::from(tally.games()) - tally.points() + prior / 2.0) * expected;
            }
            let step = 400.0 * (gained / lost).log10();
            elos[engine] += step;
            largest_step = largest_step.max(step.abs());
        }
        if largest_step < TOLERANCE {
            break;
        }
    }

    let average = elos.iter().sum::<f64>() / engines as f64;
    let rate = |engine: usize| {
        // The variance of the engine's points, and the derivative of its expected points by its rating.
        let (mut variance, mut slope) = (PRIOR_VARIANCE, 0.0);
        for (tally, expected) in results(engine, &elos) {
            let squares = |games: u32, score: f64| f64::from(games) * (score - expected).powi(2);
            variance += squares(tally.wins, 1.0) + squares(tally.draws, 0.5) + squares(tally.losses, 0.0);
            slope += (f64::from(tally.games()) + prior) * expected * (1.0 - expected) * LN_10 / 400.0;
        }
        // The engine is itself a part of the average that it is measured from.
        let share = (engines - 1) as f64 / engines as f64;
        Rating { elo: elos[engine] - average, error: Z_95 * share * variance.sqrt() / slope }
    };
    (0..engines).map(rate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::{Format, GameId, Schedule};

    fn rate(schedule: &Schedule, engines: usize, mut play: impl FnMut([usize; 2]) -> usize) -> Vec<Rating> {
        let mut tallies = vec![vec![Tally::default(); engines]; engines];
        for GameId { pairing: [a, b], index } in schedule.game_ids() {
            let half_points = play([a, b]);
            tallies[a][b].add(index, half_points);
            tallies[b][a].add(index, 2 - half_points);
        }
        estimate(&tallies)
    }

    #[test]
    fn the_error_bars_of_simulated_tournaments_cover_the_true_rating_19_times_in_20() {
        let (truth, mut random) = ([20.0, -150.0, -60.0, 40.0, 150.0], fastrand::Rng::with_seed(1));
        for format in [Format::RoundRobin, Format::Gauntlet] {
            let (schedule, mut misses) = (Schedule::new(format, truth.len(), 60), 0);
            for _ in 0..200 {
                let ratings = rate(&schedule, truth.len(), |[a, b]| {
                    (0..2).filter(|_| random.f64() < expected_score(truth[a] - truth[b])).count()
                });
                misses +=
                    ratings.iter().zip(truth).filter(|(it, elo)| (it.elo - elo).abs() > it.error).count();
            }
            assert!((25..=90).contains(&misses), "{format:?}: {misses} misses in 1000");
        }
    }

    #[test]
    fn clean_sweeps_and_unplayed_games_have_finite_ratings() {
        for (engines, games) in [(2, 0), (3, 0), (3, 2), (30, 2), (4, 5000)] {
            let schedule = Schedule::new(Format::RoundRobin, engines, games);
            let ratings = rate(&schedule, engines, |[a, b]| 2 * usize::from(a > b));
            assert!(ratings.iter().all(|it| it.elo.is_finite() && it.error > 50.0), "{ratings:?}");
            assert!(ratings.is_sorted_by(|a, b| a.elo < b.elo || games == 0), "{ratings:?}");
            assert!(ratings.iter().map(|it| it.elo).sum::<f64>().abs() < 1e-6);
        }
    }
}
