//! Stage 2: the other pieces' generators, and the combiner that makes one list of legal moves.

pub mod attacks;
pub mod pawn;

use super::update;
use crate::models::{Kind, Move, Position, Square, rank, squares};

/// The moves after which the mover's king is safe. Trying each one covers checks and pins alike.
pub fn legal_moves(position: &Position) -> Vec<Move> {
    let mut moves = pseudo_legal_moves(position);
    moves.retain(|&mv| !attacks::is_in_check(&update::after(position, mv), position.side_to_move));
    moves
}

/// The moves that the pieces can make, though some may leave the king in check.
pub fn pseudo_legal_moves(position: &Position) -> Vec<Move> {
    let mut moves = pawn::moves(position);
    for kind in [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen, Kind::King] {
        add_piece_moves(position, kind, &mut moves);
    }
    add_castling(position, &mut moves);
    moves
}

/// Every piece but the pawn moves to the squares that it attacks, unless its own side stands there.
fn add_piece_moves(position: &Position, kind: Kind, moves: &mut Vec<Move>) {
    let us = position.side_to_move;
    for from in squares(position.pieces(us, kind)) {
        let targets = attacks::of(us, kind, from.bit(), position.occupied()) & !position.side(us);
        moves.extend(squares(targets).map(|to| Move { from, to, promotion: None }));
    }
}

/// Castling needs the right, nothing between king and rook, and no attack on the king's path.
fn add_castling(position: &Position, moves: &mut Vec<Move>) {
    let us = position.side_to_move;
    let from = Square { file: 4, rank: us.own_rank(0) };
    let in_view = attacks::of(us, Kind::Rook, from.bit(), position.occupied());
    for rook in squares(position.castling_rooks & rank(from.rank) & in_view) {
        let to = Square { file: if rook.file > from.file { 6 } else { 2 }, ..from };
        let path = from.bit() | from.halfway_to(to).bit() | to.bit();
        if !attacks::is_attacked(position, path, us.opponent()) {
            moves.push(Move { from, to, promotion: None });
        }
    }
}
