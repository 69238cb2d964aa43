//! Finds the legal move that a text names.

use super::candidates;
use super::illegal::{self, Illegal};
use super::move_pattern::{self, Pattern, PieceMove};
use super::write_move::{MoveFormat, coordinates};
use crate::containers::MoveList;
use crate::models::{Bitboard, Kind, Move};
use crate::variants::Position;

/// Why a text names no legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The text does not have the form of a move.
    #[error("not a move")]
    NotAMove,
    /// It has, but the position does not allow it.
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

/// Reads a move in any [`MoveFormat`], or as people type it: `0-0`, `e8Q`, `♘f3`, `E2-E4`, `@e4`.
///
/// A null move (`--`, `@@@@`, `0000`) gives [`Move::PASS`], which the caller may refuse.
///
/// ```
/// use logic::notation::read_move;
/// use logic::variants::Chess;
/// let start = Chess::start();
/// assert_eq!(read_move(&start, "Nf3"), read_move(&start, "g1f3"));
/// assert_eq!(read_move(&start, "e2e5").unwrap_err().to_string(), "a pawn does not move that way");
/// ```
pub fn read_move(position: &impl Position, text: &str) -> Result<Move, MoveError> {
    let pattern = move_pattern::read(text).ok_or(MoveError::NotAMove)?;
    let targets = match pattern {
        Pattern::PieceMove(PieceMove { to, .. }) | Pattern::Drop(_, to) => to.bitboard(),
        _ => Bitboard::FULL,
    };
    let mut moves = MoveList::new();
    candidates::collect(position, targets, &mut moves);
    if moves.is_empty() && position.count_moves() == 0 {
        return Err(Illegal::GameOver.into());
    }
    let mut matches = moves.iter().copied().filter(|&mv| match pattern {
        Pattern::Pass => false,
        Pattern::Castle(san) => position.variant().castling_name(mv).is_some_and(|name| name.san == san),
        Pattern::Legs(legs) => coordinates(position, mv, MoveFormat::Legs) == legs,
        Pattern::PieceMove(piece_move) => !mv.is_drop() && is_named_by(position, mv, &piece_move),
        Pattern::Drop(kind, to) => mv == Move::drop(kind, to),
    });
    match (matches.next(), matches.next()) {
        (Some(mv), None) => Ok(mv),
        (Some(_), Some(_)) => Err(Illegal::Ambiguous.into()),
        _ if pattern == Pattern::Pass && !position.in_check() => Ok(Move::PASS),
        _ => Err(illegal::explain(position, pattern).into()),
    }
}

fn is_named_by(position: &impl Position, mv: Move, piece_move: &PieceMove) -> bool {
    let arrives = if mv.is_castle() {
        // The king's destination names castling only if no plain step reaches it too.
        let king_to = position.destination(mv);
        piece_move.to == mv.to()
            || piece_move.to == king_to && piece_move.from().is_some() && mv.from().distance(king_to) > 1
    } else {
        piece_move.to == mv.to()
    };
    let kind = || position.board().piece_on(mv.from()).map_or(Kind::Pawn, |piece| piece.kind());
    arrives && piece_move.promotion == mv.promotion() && piece_move.fits(kind(), mv.from())
}
