//! The ladder of playing strength. Going down it, the engine looks less far, judges worse and misses more.

use crate::evaluator::Material;
use crate::models::{Board, Color, Kind};
use crate::settings::Settings;

/// How a weakened engine plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rung {
    /// An estimate; docs/strength.md says how it was made.
    elo: u32,
    /// No iteration begins after so many positions.
    pub nodes: u32,
    /// Evaluations are off by up to so many centipawns.
    pub noise: u32,
    /// The chance in a hundred of not seeing a move.
    pub oversight: u32,
}

/// Levels 1 to 9.
const RUNGS: [Rung; 9] = [
    Rung { elo: 200, nodes: 1, noise: 700, oversight: 70 },
    Rung { elo: 550, nodes: 20, noise: 330, oversight: 42 },
    Rung { elo: 900, nodes: 60, noise: 220, oversight: 28 },
    Rung { elo: 1250, nodes: 140, noise: 175, oversight: 20 },
    Rung { elo: 1550, nodes: 320, noise: 130, oversight: 12 },
    Rung { elo: 1850, nodes: 800, noise: 85, oversight: 6 },
    Rung { elo: 2150, nodes: 3_000, noise: 42, oversight: 1 },
    Rung { elo: 2450, nodes: 10_000, noise: 20, oversight: 0 },
    Rung { elo: 2750, nodes: 25_000, noise: 8, oversight: 0 },
];

/// From this level up, a player has learnt to finish a won game...
const LEARNT_TO_FINISH: u32 = RUNGS[2].elo;
/// ...which takes about so many positions a move with a rook, and more with bishop and knight.
const NODES_TO_FINISH: u32 = 2_000;

impl Rung {
    /// How this player goes about the position. The technique of mating is drilled, and so has no slips.
    pub fn facing(self, board: &Board, us: Color) -> Rung {
        let has_no_pieces = !(board.color(!us) & !board.kind(Kind::Pawn)).has_several();
        let lead = Material::total(board, us) - Material::total(board, !us);
        let is_won = !board.color(!us).has_several() || has_no_pieces && lead >= Material::value(Kind::Rook);
        if is_won && self.elo >= LEARNT_TO_FINISH {
            Rung { nodes: self.nodes + NODES_TO_FINISH, noise: 0, oversight: 0, ..self }
        } else {
            self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Strength {
    Random,
    Weakened(Rung),
    Full,
}

impl Strength {
    pub fn of(settings: &Settings) -> Strength {
        match settings.level as usize {
            _ if settings.limit_strength => Strength::Weakened(at_elo(settings.elo)),
            0 => Strength::Random,
            level => RUNGS.get(level - 1).copied().map_or(Strength::Full, Strength::Weakened),
        }
    }
}

/// A blend of the two rungs around `elo`.
fn at_elo(elo: u32) -> Rung {
    let Some(&[low, high]) = RUNGS.windows(2).find(|pair| elo <= pair[1].elo) else { return RUNGS[8] };
    let (climbed, step) = (elo.saturating_sub(low.elo), high.elo - low.elo);
    let blend = |low: u32, high: u32| (low * (step - climbed) + high * climbed) / step;
    Rung {
        elo,
        nodes: blend(low.nodes, high.nodes),
        noise: blend(low.noise, high.noise),
        oversight: blend(low.oversight, high.oversight),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_levels_rating_gives_that_level_and_others_lie_between() {
        assert_eq!(Settings::ELO, RUNGS[0].elo..=RUNGS[8].elo);
        for rung in RUNGS {
            assert_eq!(at_elo(rung.elo), rung);
        }
        let between = at_elo((RUNGS[4].elo + RUNGS[5].elo) / 2);
        assert!(RUNGS[4].nodes < between.nodes && between.nodes < RUNGS[5].nodes);
    }
}
