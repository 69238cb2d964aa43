//! A list of moves that never allocates.

use crate::models::Move;
use arrayvec::ArrayVec;

/// Room for any position's moves. Games of chess reach 218, and a board packed with queens about 270.
///
/// Drops need the empty squares that more queens would fill. With every kind in hand, and even without kings,
/// a search over boards by simulated annealing peaks at 486.
pub const MAX_MOVES: usize = 512;

/// The moves of one position. It dereferences to a slice.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;
