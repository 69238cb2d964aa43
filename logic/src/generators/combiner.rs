//! The combiner: asks each piece's generator in turn for the moves on an 8x8 board.

use super::pawn::PawnRanks;
use super::{Masks, MoveFinder, MoveSink, bishop, castling, king, knight, pawn, queen, rook};
use crate::models::{Bitboard, Kind, Move, Square};

/// Hands `sink` the legal moves that `masks` want. `rights` holds the rooks that may still castle.
#[inline(always)]
pub(crate) fn generate(
    masks: &Masks,
    en_passant: Option<Square>,
    rights: Bitboard,
    sink: &mut impl MoveSink,
) {
    pawn::generate(masks, PawnRanks::of_chess(masks.us), en_passant, sink);
    knight::generate(masks, sink);
    bishop::generate(masks, sink);
    rook::generate(masks, sink);
    queen::generate(masks, sink);
    king::generate(masks, sink);
    castling::generate(masks, rights, sink);
}

/// Checks a move from elsewhere, such as the transposition table, by asking just the generator of its piece.
#[inline(always)]
pub(crate) fn is_legal(mut masks: Masks, en_passant: Option<Square>, rights: Bitboard, mv: Move) -> bool {
    let Some(piece) = masks.board.piece_on(mv.from()) else { return false };
    masks.victims &= mv.to().bitboard();
    masks.vacant &= mv.to().bitboard();
    let finder = &mut MoveFinder { sought: mv, found: false };
    match piece.kind() {
        Kind::Pawn => pawn::generate(&masks, PawnRanks::of_chess(masks.us), en_passant, finder),
        Kind::Knight => knight::generate(&masks, finder),
        Kind::Bishop => bishop::generate(&masks, finder),
        Kind::Rook => rook::generate(&masks, finder),
        Kind::Queen => queen::generate(&masks, finder),
        Kind::King if mv.is_castle() => castling::generate(&masks, rights, finder),
        Kind::King => king::generate(&masks, finder),
    }
    finder.found
}
