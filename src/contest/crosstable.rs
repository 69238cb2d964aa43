//! The results of all pairings, and the standings that follow from them.

use super::ratings::{self, Rating};
use super::{Format, GameId, Tally};
use serde::Serialize;

/// What a game adds to the table.
#[derive(Clone, Debug)]
pub struct GameScore {
    pub id: GameId,
    /// Those of the pairing's first engine: 0, 1 or 2.
    pub half_points: usize,
    /// The place in the pairing of the engine that forfeited, and the cause.
    pub forfeit: Option<(usize, String)>,
}

pub struct Crosstable {
    pub names: Vec<String>,
    /// By engine and opponent.
    tallies: Vec<Vec<Tally>>,
    pub forfeits: Vec<Forfeit>,
}

#[derive(Serialize)]
pub struct Forfeit {
    /// These two count from 1, the game within its pairing.
    pub game: usize,
    pub engine: usize,
    pub name: String,
    pub opponent: String,
    pub cause: String,
}

/// One engine's row.
#[derive(Serialize)]
pub struct Standing<'a> {
    pub name: &'a str,
    pub points: f64,
    pub games: u32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub forfeits: usize,
    /// Above the average of the field.
    pub elo: f64,
    pub error: f64,
    /// The points against each engine, in the order of the standings. `None` where they have not met.
    pub against: Vec<Option<f64>>,
}

impl Crosstable {
    pub fn new(names: Vec<String>) -> Crosstable {
        let tallies = vec![vec![Tally::default(); names.len()]; names.len()];
        Crosstable { names, tallies, forfeits: Vec::new() }
    }

    pub fn add(&mut self, GameScore { id, half_points, forfeit }: GameScore) {
        let GameId { pairing: pairing @ [first, second], index } = id;
        self.tallies[first][second].add(index, half_points);
        self.tallies[second][first].add(index, 2 - half_points);
        if let Some((place, cause)) = forfeit {
            let [name, opponent] = [place, 1 - place].map(|place| self.names[pairing[place]].clone());
            self.forfeits.push(Forfeit {
                game: index + 1,
                engine: pairing[place] + 1,
                name,
                opponent,
                cause,
            });
        }
    }

    /// The results of the first of two engines against the second.
    pub fn tally(&self, [engine, opponent]: [usize; 2]) -> &Tally {
        &self.tallies[engine][opponent]
    }

    pub fn games(&self) -> usize {
        self.tallies.iter().flatten().map(|tally| tally.games() as usize).sum::<usize>() / 2
    }

    /// Best first. A round robin goes by points, and then by Sonneborn-Berger score. In a gauntlet the
    /// engines play unequal numbers of games, so it goes by rating.
    pub fn standings(&self, format: Format) -> Vec<Standing<'_>> {
        let ratings = ratings::estimate(&self.tallies);
        let points: Vec<f64> = self.tallies.iter().map(|row| row.iter().map(Tally::points).sum()).collect();
        let sort_key = |engine: usize| match format {
            Format::RoundRobin => {
                let weighted = self.tallies[engine].iter().zip(&points);
                (points[engine], weighted.map(|(tally, points)| tally.points() * points).sum())
            }
            Format::Gauntlet => (rounded(ratings[engine].elo), points[engine]),
        };
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        order.sort_by(|&a, &b| sort_key(b).partial_cmp(&sort_key(a)).expect("points and ratings are finite"));
        let standing = |&engine: &usize| {
            let (row, Rating { elo, error }) = (&self.tallies[engine], ratings[engine]);
            let total = |count: fn(&Tally) -> u32| row.iter().map(count).sum();
            let against = |&opponent: &usize| (row[opponent].games() > 0).then(|| row[opponent].points());
            Standing {
                name: &self.names[engine],
                points: points[engine],
                games: total(Tally::games),
                wins: total(|tally| tally.wins),
                losses: total(|tally| tally.losses),
                draws: total(|tally| tally.draws),
                forfeits: self.forfeits.iter().filter(|forfeit| forfeit.engine == engine + 1).count(),
                elo: rounded(elo),
                error: rounded(error),
                against: order.iter().map(against).collect(),
            }
        };
        order.iter().map(standing).collect()
    }
}

/// To two decimals, and never minus zero.
pub fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(format: Format, games: &[([usize; 2], usize)]) -> String {
        let mut table = Crosstable::new(["A", "B", "C", "D"].map(String::from).to_vec());
        for (index, &(pairing, half_points)) in games.iter().enumerate() {
            table.add(GameScore { id: GameId { pairing, index }, half_points, forfeit: None });
        }
        table.standings(format).iter().map(|standing| standing.name).collect()
    }

    #[test]
    fn a_tie_goes_to_the_engine_that_beat_the_better_opponents() {
        // A and D have 2 points, and B and C have 1. D beat A, and C beat D.
        let games = [([0, 1], 2), ([0, 2], 2), ([3, 0], 2), ([1, 2], 2), ([3, 1], 2), ([2, 3], 2)];
        assert_eq!(order(Format::RoundRobin, &games), "DACB");
    }

    #[test]
    fn in_a_gauntlet_more_games_do_not_make_a_higher_place() {
        let games = [([0, 1], 2), ([0, 1], 2), ([0, 2], 2), ([0, 2], 1), ([0, 3], 0), ([0, 3], 1)];
        assert_eq!(order(Format::Gauntlet, &games), "DACB");
    }
}
