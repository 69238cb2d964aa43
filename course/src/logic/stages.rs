//! What the engine knows at each stage: 1 has pawns, 2 has all the rules, and 3 looks ahead.

use super::generators::{attacks::is_in_check, legal_moves, pawn};
use super::{search, update::is_castling};
use crate::link::{Limits, SharedFlags};
use crate::models::{Kind, Move, Position};
use std::hash::{BuildHasher, RandomState};

/// Stage 1 can ask only whose piece it is, and trusts XBoard to check the rest.
pub fn allows(stage: u8, position: &Position, mv: Move) -> bool {
    match stage {
        1 => mv.from.is_in(position.side(position.side_to_move)),
        _ => legal_moves(position).contains(&mv),
    }
}

/// A move for the last position of the `game`.
pub fn choose(stage: u8, game: &[Position], limits: Limits, flags: &SharedFlags) -> Option<Move> {
    let position = game.last()?;
    // The standard library has no random numbers, but each of its hashers has a random key.
    let roll = |mv| RandomState::new().hash_one(mv);
    match stage {
        // The foremost pawn goes on, captures if it can, and becomes a queen. It does not notice check.
        1 => pawn::moves(position).into_iter().max_by_key(|mv| {
            let progress = position.side_to_move.own_rank(mv.from.rank);
            (progress, mv.from.file != mv.to.file, mv.promotion == Some(Kind::Queen))
        }),
        // Castling if it is legal, and otherwise any move at random.
        2 => legal_moves(position).into_iter().max_by_key(|&mv| (is_castling(position, mv), roll(mv))),
        _ => search::best_move(game, limits, flags),
    }
}

/// Having no move is a loss, unless we know enough to see that it is stalemate.
pub fn resigns(stage: u8, position: &Position) -> bool {
    stage == 1 || is_in_check(position, position.side_to_move)
}
