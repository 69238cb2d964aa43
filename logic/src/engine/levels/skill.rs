//! From a rating to the parameters that play at it.

use crate::settings::Settings;

/// The ratings that have been measured, with a column for each field of [`Skill`]. `scripts/levels/ladder.py` refits them.
const SKILLS: [[f64; 6]; 10] = [
    [200.0, 30.0, 6.0, 430.0, 4.2, 0.0],
    [550.0, 30.0, 6.0, 260.0, 3.1, 0.0],
    [900.0, 30.0, 4.9, 125.0, 2.0, 0.0],
    [1250.0, 30.0, 2.8, 22.0, 0.58, 0.0],
    [1400.0, 30.0, 2.1, 10.0, 0.28, 0.0],
    [1700.0, 460.0, 1.25, 4.3, 0.047, 0.0],
    [2000.0, 10000.0, 0.7, 2.0, 0.02, 0.0],
    [2300.0, 10000.0, 0.7, 2.0, 0.02, 0.75],
    [2600.0, 40000.0, 0.7, 2.0, 0.005, 1.0],
    [2750.0, 70000.0, 0.7, 2.0, 0.005, 1.0],
];

/// How a person of some rating plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skill {
    pub rating: u32,
    /// The search stops after this many nodes, but not before it has finished depth 1.
    pub nodes: u64,
    /// The weight of a move's appeal against its score.
    pub policy: f64,
    /// The temperature of the softmax over the root moves, in centipawns.
    pub temperature: f64,
    /// The chance of overlooking a move of average difficulty.
    pub oversight: f64,
    /// The share of its moves that come from the main search. A master's strength would take the small one too long.
    pub main_search: f64,
}

impl Skill {
    /// Interpolates between the two rows around `rating`: geometrically for the nodes, and linearly for the rest.
    fn at(rating: u32) -> Skill {
        let upper = SKILLS.partition_point(|row| row[0] <= rating.into()).clamp(1, SKILLS.len() - 1);
        let (low, high) = (SKILLS[upper - 1], SKILLS[upper]);
        let fraction = (f64::from(rating) - low[0]) / (high[0] - low[0]);
        let nodes = (low[1] * (high[1] / low[1]).powf(fraction)).round() as u64;
        let [policy, temperature, oversight, main_search] =
            [2, 3, 4, 5].map(|i| low[i] + (high[i] - low[i]) * fraction);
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
        assert!(SKILLS.iter().all(|row| Skill::at(row[0] as u32).nodes == row[1] as u64));
        assert_eq!(Settings::ELO, SKILLS[0][0] as u32..=SKILLS[SKILLS.len() - 1][0] as u32);
    }
}
