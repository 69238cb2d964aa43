//! King safety features.

use super::side::{Side, beside, files};
use super::tables::{CHECKS, KING, SHELTER};
use crate::generators::attacks;
use crate::models::{Bitboard, Board, Kind};

/// How exposed a king is.
pub(super) struct Danger {
    /// The squares that the opponent attacks, and that at most the king or the queen defends.
    pub weak: Bitboard,
    /// The squares that an enemy piece can move to without being lost.
    pub safe: Bitboard,
    /// The squares from which a bishop or a rook would give check.
    pub diagonal: Bitboard,
    pub straight: Bitboard,
    pub flights: u32,
}

#[inline(always)]
pub(super) fn safety(board: &Board, side: &Side, enemy: &Side, visit: &mut impl FnMut(usize)) -> Danger {
    let king = side.king;
    let poorly_guarded = !side.attacked | side.attacks(Kind::King) | side.attacks(Kind::Queen);
    let weak = enemy.attacked & !side.twice & poorly_guarded;
    let (rank, file) = (king.relative_to(side.color).rank(), king.file().min(7 - king.file()));
    let faces_queen = board.pieces(enemy.color, Kind::Queen).any();
    visit(side.first + KING.at([rank.into(), file.into(), (weak & side.zone).len(), faces_queen.into()]));

    let safe = !board.color(enemy.color) & (!side.attacked | weak & enemy.twice);
    let can_check = |kind, squares: Bitboard| u32::from((squares & safe & enemy.attacks(kind)).any());
    let (diagonal, straight) =
        (attacks::bishop(king, board.occupied()), attacks::rook(king, board.occupied()));
    let flights = side.attacks(Kind::King) & !board.color(side.color) & !enemy.attacked;
    let checks = [
        can_check(Kind::Knight, attacks::knight(king)),
        can_check(Kind::Bishop, diagonal),
        can_check(Kind::Rook, straight),
        can_check(Kind::Queen, diagonal | straight),
        flights.len(),
    ];
    visit(side.first + CHECKS.at(checks));

    let row = king.bitboard() | beside(king.bitboard());
    let shelter = side.pawns & side.zone;
    let bare_files = row & !files(side.pawns);
    visit(side.first + SHELTER.at([shelter.len(), bare_files.len(), (side.zone & enemy.attacked).len()]));
    Danger { weak, safe, diagonal, straight, flights: flights.len() }
}
