//! Stage 1: the pawns' generator.

use crate::models::{Bitboard, Color, Kind, Move, Position, rank, shift, squares};

const PROMOTIONS: [Kind; 4] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];

/// The squares that these pawns attack: one step forward, to the left or to the right.
pub fn attacks(color: Color, pawns: Bitboard) -> Bitboard {
    shift(pawns, (-1, color.forward())) | shift(pawns, (1, color.forward()))
}

/// The pawn moves of the side to move, without a thought for its king. En passant and promotions to
/// anything but a queen can wait until stage 2.
pub fn moves(position: &Position) -> Vec<Move> {
    let (us, empty) = (position.side_to_move, !position.occupied());
    let victims = position.side(us.opponent()) | position.en_passant;
    let mut moves = Vec::new();
    for from in squares(position.pieces(us, Kind::Pawn)) {
        let one_step = shift(from.bit(), (0, us.forward())) & empty;
        let two_steps = shift(one_step, (0, us.forward())) & empty & rank(us.own_rank(3));
        for to in squares(one_step | two_steps | (attacks(us, from.bit()) & victims)) {
            if to.rank == us.own_rank(7) {
                moves.extend(PROMOTIONS.map(|kind| Move { from, to, promotion: Some(kind) }));
            } else {
                moves.push(Move { from, to, promotion: None });
            }
        }
    }
    moves
}
