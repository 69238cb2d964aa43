//! Reads a position whose variant is not given.

use logic::models::{Bitboard, Color};
use logic::notation::FenError;
use logic::variants::{AnyPosition, Position, Variant};

/// A position of the variant that the FEN implies, or else of `otherwise`.
pub(super) fn from_unlabelled_fen(fen: &str, otherwise: Variant) -> Result<AnyPosition, FenError> {
    let position = AnyPosition::from_fen(Variant::of_fen(fen, otherwise), fen)?;
    let claimed =
        fen.split_whitespace().nth(2).map_or(0, |rights| rights.matches(char::is_alphabetic).count());
    let has_all_rights = |position: &AnyPosition| position.castling_rights().into_iter().count() == claimed;
    if position.variant() != Variant::Chess || has_all_rights(&position) {
        return Ok(position);
    }
    // Rights that were merely left standing after a king or rook moved seldom make sense in Chess960.
    let shuffled = AnyPosition::from_fen(Variant::Chess960, fen)?;
    Ok(if has_all_rights(&shuffled) && could_start_mirrored(&shuffled) { shuffled } else { position })
}

/// True unless both sides may castle, with kings on different files.
fn could_start_mirrored(position: &AnyPosition) -> bool {
    let kings = Color::ALL.map(|side| position.board().king(side));
    let may_castle = |rank| (position.castling_rights() & Bitboard::rank(rank)).any();
    kings[0].file() == kings[1].file() || !(may_castle(0) && may_castle(7))
}
