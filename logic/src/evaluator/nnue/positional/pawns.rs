//! Pawn structure features.

use super::side::{Side, beside, files};
use super::tables::{PASSER, PAWNS, RACE, STRUCTURE};
use crate::models::{Bitboard, Board, Kind};

#[inline(always)]
pub(super) fn structure(board: &Board, side: &Side, enemy: &Side, visit: &mut impl FnMut(usize)) {
    let pawns = side.pawns;
    visit(side.first + PAWNS.at([pawns.len(), (side.ahead(pawns) & enemy.pawns).len()]));

    let (isolated, doubled) = (pawns & !beside(files(pawns)), pawns & side.front_span);
    let connected = pawns & (side.attacks(Kind::Pawn) | beside(pawns));
    visit(side.first + STRUCTURE.at([isolated.len(), doubled.len(), connected.len()]));

    let controlled = enemy.attacked & !side.attacked;
    for pawn in pawns & !(enemy.front_span | enemy.attack_span) {
        let (steps, stop) =
            (u32::from(pawn.relative_to(side.color).rank() - 1), pawn.offset(side.color.forward()));
        let on_stop = |squares: Bitboard| u32::from(squares.contains(stop));
        let obstacle = (on_stop(enemy.attacked) + on_stop(controlled)).max(3 * on_stop(board.occupied()));
        visit(side.first + PASSER.at([steps, obstacle, connected.contains(pawn).into()]));
        let [own, other] =
            [side.king, enemy.king].map(|king| u32::from(king.distance(stop).saturating_sub(1)));
        visit(side.first + RACE.at([steps, own, other]));
    }
}
