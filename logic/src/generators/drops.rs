//! Drops. A dropped piece uncovers nothing, so pins do not matter, and in check it must land in the checker's path.

use super::Masks;
use crate::models::{Bitboard, Kind};

/// The first and last ranks, where no pawn may be dropped.
pub(crate) const BACK_RANKS: Bitboard = Bitboard(Bitboard::rank(0).0 | Bitboard::rank(7).0);

/// Where a piece of this kind may be dropped, if the side to move holds one.
#[inline(always)]
pub(crate) fn squares(masks: &Masks, kind: Kind) -> Bitboard {
    let squares = masks.vacant & masks.check_mask;
    if kind == Kind::Pawn { squares & !BACK_RANKS } else { squares }
}
