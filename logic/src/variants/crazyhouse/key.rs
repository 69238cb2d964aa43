//! The Zobrist keys of the pockets and of the marks on promoted pieces.

use super::MAX_PIECES;
use crate::models::{Bitboard, Piece, Pockets};
use crate::update::zobrist::random_table;

const COUNTS: usize = MAX_PIECES as usize;
static POCKETS: [u64; 12 * COUNTS] = random_table(6);
static PROMOTED: [u64; 64] = random_table(7);

/// The key of holding exactly `count` of `piece`.
#[inline(always)]
pub(super) fn pocket(piece: Piece, count: u8) -> u64 {
    POCKETS[piece.index() * COUNTS + usize::from(count) % COUNTS]
}

pub(super) fn pockets(pockets: &Pockets) -> u64 {
    Pockets::pieces().fold(0, |key, piece| key ^ pocket(piece, pockets.count(piece)))
}

#[inline(always)]
pub(super) fn promoted(marks: Bitboard) -> u64 {
    marks.into_iter().fold(0, |key, square| key ^ PROMOTED[square.index()])
}
