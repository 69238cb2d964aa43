//! From a rating to the parameters that play at it.

use crate::settings::Settings;

/// Levels 1 to 9, with a column for each parameter of [`Skill`]. `scripts/levels/ladder.py` measures and refits them.
const SKILLS: [[f64; 5]; 9] = [
    [30.0, 6.0, 400.0, 4.0, 0.0],
    [30.0, 6.0, 240.0, 3.0, 0.0],
    [30.0, 4.5, 85.0, 1.6, 0.0],
    [30.0, 2.3, 10.0, 0.35, 0.0],
    [60.0, 1.2, 4.0, 0.06, 0.0],
    [900.0, 1.0, 3.0, 0.03, 0.0],
    [6000.0, 0.6, 2.0, 0.01, 0.0],
    [8000.0, 0.6, 2.0, 0.01, 1.0],
    [30000.0, 0.6, 2.0, 0.01, 1.0],
];

/// How a person of some rating plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skill {
    pub rating: u32,
    /// The search stops after this many nodes, but not before it has finished depth 1.
    pub nodes: u64,
    /// The weight of a move's appeal against its score.
    pub policy: f64,
    /// Of the softmax over the root moves, in centipawns.
    pub temperature: f64,
    /// The chance of overlooking a move of average difficulty.
    pub oversight: f64,
    /// The share of its moves that come from the main search. A master's strength would take the small one too long.
    pub main_search: f64,
}

impl Skill {
    /// Interpolates between the two levels around `rating`: geometrically for the nodes, and linearly for the rest.
    fn at(rating: u32) -> Skill {
        let ratings = Settings::LEVEL_RATINGS;
        let upper = ratings.partition_point(|&level| level < rating).clamp(1, ratings.len() - 1);
        let fraction =
            f64::from(rating - ratings[upper - 1]) / f64::from(ratings[upper] - ratings[upper - 1]);
        let (low, high) = (SKILLS[upper - 1], SKILLS[upper]);
        let [_, policy, temperature, oversight, main_search] =
            [0, 1, 2, 3, 4].map(|i| low[i] + (high[i] - low[i]) * fraction);
        let nodes = (low[0] * (high[0] / low[0]).powf(fraction)).round() as u64;
        Skill { rating, nodes, policy, temperature, oversight, main_search }
    }

    /// How many plies of the opening book the player knows.
    pub fn book_plies(self) -> usize {
        2 + self.rating as usize / 200
    }

    /// The exponent of the book's weights. Below 1, rare moves come up more often.
    pub fn book_exponent(self) -> f64 {
        0.6 + f64::from(self.rating) / 4000.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strength {
    Random,
    Limited(Skill),
    Full,
}

impl Strength {
    pub fn of(settings: &Settings) -> Strength {
        let of_level = |level: usize| Settings::LEVEL_RATINGS.get(level.checked_sub(1)?).copied();
        match settings.chosen_rating().or(of_level(settings.level as usize)) {
            Some(rating) => Strength::Limited(Skill::at(rating)),
            None if settings.level == 0 => Strength::Random,
            None => Strength::Full,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_improves_with_the_rating() {
        for rating in *Settings::ELO.start()..*Settings::ELO.end() {
            let (low, high) = (Skill::at(rating), Skill::at(rating + 1));
            assert!(
                low.nodes <= high.nodes && low.main_search <= high.main_search && low.policy >= high.policy,
                "{low:?} {high:?}"
            );
            assert!(
                low.temperature >= high.temperature && low.oversight >= high.oversight,
                "{low:?} {high:?}"
            );
        }
        assert_eq!(Skill::at(Settings::LEVEL_RATINGS[4]).nodes, SKILLS[4][0] as u64);
    }
}
