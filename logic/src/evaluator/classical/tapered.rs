//! Tapered evaluation: values that change with the game phase.

use crate::models::{Board, Kind};
use derive_more::{Add, AddAssign, Mul, Sub, Sum};

/// Minor pieces count 1, rooks 2 and queens 4, so a full board has this phase.
const FULL_PHASE: i32 = 24;

/// A value in the middlegame, and in the endgame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add, AddAssign, Mul, Sub, Sum)]
pub(super) struct Tapered(pub i32, pub i32);

impl Tapered {
    /// Blends the two by the pieces left, so that no single trade makes the evaluation jump.
    #[inline]
    pub fn on(self, board: &Board) -> i32 {
        let minors = board.kind(Kind::Knight) | board.kind(Kind::Bishop);
        let phase = minors.len() + 2 * board.kind(Kind::Rook).len() + 4 * board.kind(Kind::Queen).len();
        let phase = FULL_PHASE.min(phase as i32);
        (self.0 * phase + self.1 * (FULL_PHASE - phase)) / FULL_PHASE
    }
}
