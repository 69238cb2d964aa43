//! Pawn structure, worked out for all of a side's pawns at once with file fills.

use super::tapered::Tapered;
use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind};

/// By rank, for a pawn that no enemy pawn can stop.
const PASSED: [Tapered; 8] = [
    Tapered(0, 0),
    Tapered(0, 6),
    Tapered(0, 12),
    Tapered(4, 30),
    Tapered(18, 55),
    Tapered(40, 100),
    Tapered(70, 140),
    Tapered(0, 0),
];
const DOUBLED: Tapered = Tapered(-8, -20);
const ISOLATED: Tapered = Tapered(-10, -10);
const PROTECTED: Tapered = Tapered(8, 6);
/// Each pawn next to the king, or a step further ahead.
const SHELTER: Tapered = Tapered(12, 0);

/// The squares that lie ahead of `pawns` on their files.
#[inline(always)]
fn ahead(side: Color, pawns: Bitboard) -> Bitboard {
    let step = side.forward();
    [1, 2, 4].iter().fold(pawns.shift(step), |span, ranks| span | span.shift(step * ranks))
}

#[inline(always)]
pub(super) fn structure(board: &Board, side: Color) -> Tapered {
    let (ours, theirs) = (board.pieces(side, Kind::Pawn), board.pieces(!side, Kind::Pawn));
    let stopped = ahead(!side, theirs) | attacks::pawns(!side, theirs | ahead(!side, theirs));
    let behind_ours = ahead(!side, ours);
    let neighbours = attacks::pawns(side, ours | ahead(side, ours) | behind_ours);
    let around_king = attacks::king(board.king(side));
    let passed = (ours & !stopped & !behind_ours).into_iter();
    passed.map(|pawn| PASSED[usize::from(pawn.relative_to(side).rank())]).sum::<Tapered>()
        + DOUBLED * (ours & behind_ours).len() as i32
        + ISOLATED * (ours & !neighbours).len() as i32
        + PROTECTED * (ours & attacks::pawns(side, ours)).len() as i32
        + SHELTER * (ours & (around_king | around_king.shift(side.forward()))).len() as i32
}
