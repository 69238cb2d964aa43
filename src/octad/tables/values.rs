//! The values of all the positions that share a placement, and how they follow from those a move later.

use super::king_pairs::KingPairs;
use super::steps::Route;
use crate::octad::Value;
use logic::octad_book::placement::Symmetry;

/// Values for the side to move. A draw is in both sets, and an illegal position in neither.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Values {
    pub not_won: KingPairs,
    pub not_lost: KingPairs,
}

impl Values {
    pub fn drawn(legal: KingPairs) -> Values {
        Values { not_won: legal, not_lost: legal }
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
        match (self.not_won.contains(pair), self.not_lost.contains(pair)) {
            (true, false) => Value::Loss,
            (false, true) => Value::Win,
            _ => Value::Draw,
        }
    }

    /// Gives a value to a pair that has none yet.
    #[inline]
    pub fn insert(&mut self, pair: u8, value: Value) {
        self.not_won.insert_if(pair, value != Value::Win);
        self.not_lost.insert_if(pair, value != Value::Loss);
    }

    #[inline(always)]
    pub fn before(self, symmetry: Symmetry) -> Values {
        Values { not_won: self.not_won.before(symmetry), not_lost: self.not_lost.before(symmetry) }
    }
}

/// Where some moves include one that wins, and one that at least draws. Seen from the side that moves next.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    pub wins: KingPairs,
    pub holds: KingPairs,
}

impl Prospects {
    /// Takes one more move into account.
    #[inline(always)]
    pub fn add(&mut self, route: Route, after: Values) {
        self.wins |= route.origins(after.not_won & !after.not_lost);
        self.holds |= route.origins(after.not_won);
    }
}
