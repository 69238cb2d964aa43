//! Zobrist keys: a random number for each fact about a position, all combined by XOR.
//!
//! XOR undoes itself, so a move updates the key by toggling just the facts that it changes.

use crate::models::{Bitboard, Board, Color, Placed, Square};
use crate::state::State;

static PIECES: [u64; 12 * 64] = random_table(1);
static CASTLING: [u64; 64] = random_table(2);
static EN_PASSANT: [u64; 64] = random_table(3);
pub(crate) const BLACK_TO_MOVE: u64 = random_table::<1>(4)[0];

#[inline(always)]
pub(crate) fn piece(Placed { piece, square }: Placed) -> u64 {
    PIECES[piece.index() * 64 + square.index()]
}

#[inline(always)]
pub(crate) fn castling(rights: Bitboard) -> u64 {
    rights.into_iter().fold(0, |key, square| key ^ CASTLING[square.index()])
}

#[inline(always)]
pub(crate) fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| EN_PASSANT[square.index()])
}

/// A position's key, from scratch.
pub(crate) fn key(board: &Board, state: &State) -> u64 {
    let side = if state.side_to_move == Color::Black { BLACK_TO_MOVE } else { 0 };
    let rest = side ^ castling(state.castling_rights) ^ en_passant(state.en_passant);
    board.placed().fold(rest, |key, placed| key ^ piece(placed))
}

/// Numbers from the SplitMix64 generator, computed while compiling. Each `stream` gives different ones.
pub(crate) const fn random_table<const N: usize>(stream: u64) -> [u64; N] {
    let mut table = [0; N];
    let mut index = 0;
    while index < N {
        let mut bits = (stream << 32 | index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        table[index] = bits ^ bits >> 31;
        index += 1;
    }
    table
}
