//! The textbook generator: list the pseudo-legal moves, then filter out those that leave the king attacked.
//!
//! It is several times slower than the masks, and obviously correct, so the tests use it as their oracle.

use crate::containers::MoveList;
use crate::generators::pawn::PawnRanks;
use crate::generators::{attacks, castling};
use crate::models::{Bitboard, Delta, Kind, Move, MoveKind, Placed, Square};
use crate::state::Chess;

/// Lists the legal moves of a chess position. Implement it to try a generator of your own.
pub trait Generator {
    /// Every legal move, in any order.
    fn legal_moves(&self, position: &Chess) -> MoveList;
}

/// Generates, then filters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain;

impl Generator for Plain {
    fn legal_moves(&self, position: &Chess) -> MoveList {
        let mut moves = pseudo_legal_moves(position);
        moves.retain(|mv| keeps_king_safe(position, *mv));
        moves
    }
}

/// The pseudo-legal moves: those that the pieces can make, even if they leave the king in check.
pub fn pseudo_legal_moves(position: &Chess) -> MoveList {
    let (board, us) = (&position.record.board, position.record.state.side_to_move);
    let mut moves = MoveList::new();
    for Placed { piece, square: from } in board.placed().filter(|placed| placed.piece.color() == us) {
        if piece.kind() == Kind::Pawn {
            add_pawn_moves(position, from, &mut moves);
            continue;
        }
        for to in attacks::of(piece, from, board.occupied()) & !board.color(us) {
            let kind = if board.piece_on(to).is_some() { MoveKind::Capture } else { MoveKind::Quiet };
            moves.push(Move::new(from, to, kind));
        }
    }
    add_castling(position, &mut moves);
    moves
}

fn add_pawn_moves(position: &Chess, from: Square, moves: &mut MoveList) {
    let (board, us) = (&position.record.board, position.record.state.side_to_move);
    let ranks = PawnRanks::of_chess(us);
    let mut add = |to: Square, kind: MoveKind| {
        if ranks.promotion.contains(to) {
            moves.extend(
                Kind::PROMOTIONS.map(|piece| Move::promotion_to(from, to, piece, kind != MoveKind::Quiet)),
            );
        } else {
            moves.push(Move::new(from, to, kind));
        }
    };
    let ahead = from.offset(us.forward());
    if board.piece_on(ahead).is_none() {
        add(ahead, MoveKind::Quiet);
        let further = ahead.offset(us.forward());
        if ranks.skipped.contains(ahead) && board.piece_on(further).is_none() {
            add(further, MoveKind::Quiet);
        }
    }
    for to in attacks::pawn(us, from) {
        if board.color(!us).contains(to) {
            add(to, MoveKind::Capture);
        } else if position.record.state.en_passant == Some(to) {
            add(to, MoveKind::EnPassant);
        }
    }
}

fn add_castling(position: &Chess, moves: &mut MoveList) {
    let (board, us) = (&position.record.board, position.record.state.side_to_move);
    let king = board.king(us);
    for rook in position.record.state.castling_rights & board.color(us) {
        let (king_to, rook_to) = castling::destinations(king, rook);
        let needed = castling::path(king, king_to) | castling::path(rook, rook_to);
        if (needed & board.occupied() & !king.bitboard() & !rook.bitboard()).is_empty() {
            moves.push(Move::new(king, rook, MoveKind::Castle));
        }
    }
}

/// The filter: plays `mv` on a copy of the board and looks for attacks on the mover's king.
pub fn keeps_king_safe(position: &Chess, mv: Move) -> bool {
    let us = position.record.state.side_to_move;
    let mut board = position.record.board.clone();
    let delta = Delta::of(&board, mv, castling::destinations);
    let crossed =
        if mv.is_castle() { castling::path(delta.added.square, mv.from()) } else { Bitboard::EMPTY };
    if (crossed & attacks::attacked_by(&board, !us, board.occupied())).any() {
        return false;
    }
    board.apply(&delta);
    attacks::attackers(&board, board.king(us), !us, board.occupied()).is_empty()
}
