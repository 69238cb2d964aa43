//! The win/draw/loss values of all positions that differ only in the kings' squares, as sets of king pairs.

use super::king_pairs::KingPairs;
use super::moves::Route;
use crate::octad::Value;
use logic::octad_book::board::Symmetry;

/// From the perspective of the side to move. A draw is in both sets, and an illegal position in neither.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct WdlSets {
    pub not_won: KingPairs,
    pub not_lost: KingPairs,
}

impl WdlSets {
    pub fn drawn(legal: KingPairs) -> WdlSets {
        WdlSets { not_won: legal, not_lost: legal }
    }

    #[inline(always)]
    pub fn legal(self) -> KingPairs {
        self.not_won | self.not_lost
    }

    #[inline(always)]
    pub fn draws(self) -> KingPairs {
        self.not_won & self.not_lost
    }

    #[inline]
    pub fn get(self, pair: u8) -> Value {
        // Without a branch, which would be unpredictable.
        let index = 1 + usize::from(self.not_lost.contains(pair)) - usize::from(self.not_won.contains(pair));
        [Value::Loss, Value::Draw, Value::Win][index]
    }

    /// Gives a value to a pair that has none yet.
    #[inline]
    pub fn insert(&mut self, pair: u8, value: Value) {
        self.not_won.insert_if(pair, value != Value::Win);
        self.not_lost.insert_if(pair, value != Value::Loss);
    }

    #[inline(always)]
    pub fn untransform(self, symmetry: Symmetry) -> WdlSets {
        WdlSets { not_won: self.not_won.untransform(symmetry), not_lost: self.not_lost.untransform(symmetry) }
    }
}

/// The king pairs for which some move wins, and some move at least draws, as seen after the move.
#[derive(Clone, Copy, Default)]
pub struct MoveResults {
    pub wins: KingPairs,
    pub holds: KingPairs,
}

impl MoveResults {
    /// Takes one more move into account.
    #[inline(always)]
    pub fn add(&mut self, route: Route, after: WdlSets) {
        self.wins = self.wins | route.origins(after.not_won & !after.not_lost);
        self.holds = self.holds | route.origins(after.not_won);
    }
}
