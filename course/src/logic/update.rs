//! Stage 1: update, or what a move changes. Even a pawn mover has to follow its opponent's pieces.

use crate::models::{Kind, Move, Position, Square, rank};

/// The position after a move. It is a copy (copy-make), so there is never a move to take back.
/// Stage 1 needs the pieces and the side to move. Stage 2 adds en passant and castling, with their fields of
/// `Position`, and stage 3 the halfmove clock.
pub fn after(position: &Position, mv: Move) -> Position {
    let (us, from, to) = (position.side_to_move, mv.from, mv.to);
    let kind = position.kind_on(from).expect("a move should start from a piece");
    let mut next = *position;
    next.remove(from);
    next.remove(to);
    next.put(us, mv.promotion.unwrap_or(kind), to);

    // Two moves change a square that they do not name.
    if kind == Kind::Pawn && to.is_in(position.en_passant) {
        next.remove(Square { file: to.file, rank: from.rank });
    }
    if is_castling(position, mv) {
        next.remove(Square { file: if to.file > from.file { 7 } else { 0 }, ..from });
        next.put(us, Kind::Rook, from.halfway_to(to));
    }

    // A rook that moves or is captured can no longer castle, and neither can the rooks of a king that moves.
    let disturbed = if kind == Kind::King { rank(us.own_rank(0)) } else { from.bit() };
    next.castling_rooks = position.castling_rooks & !(disturbed | to.bit());

    let is_double_step = kind == Kind::Pawn && from.rank.abs_diff(to.rank) == 2;
    next.en_passant = if is_double_step { from.halfway_to(to).bit() } else { 0 };

    let is_irreversible = kind == Kind::Pawn || to.is_in(position.occupied());
    next.halfmove_clock = if is_irreversible { 0 } else { position.halfmove_clock.saturating_add(1) };
    next.side_to_move = us.opponent();
    next
}

/// Castling is written as the king's move of two squares, such as `e1g1`.
pub fn is_castling(position: &Position, mv: Move) -> bool {
    mv.from.file.abs_diff(mv.to.file) == 2 && position.kind_on(mv.from) == Some(Kind::King)
}
