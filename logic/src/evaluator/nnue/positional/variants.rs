//! The features that only crazyhouse and three-check networks have. Both games are decided by attacks on the king.

use super::king::Danger;
use super::side::Side;
use super::tables::{CHECKERS, CONTACT, DROP_CHECKS, EXPOSURE, HAND, PRESSURE, SACRIFICES};
use crate::generators::{attacks, checks::Checks};
use crate::models::{Bitboard, Board, Kind, Piece, Pockets};

/// What the opponent's pocket can do to the king of `side`.
#[inline(always)]
pub(super) fn drops(
    board: &Board,
    pockets: &Pockets,
    side: &Side,
    enemy: &Side,
    danger: &Danger,
    mut visit: impl FnMut(usize),
) {
    let held = Pockets::KINDS.map(|kind| u32::from(pockets.count(Piece::new(enemy.color, kind))));
    let (empty, hand) = (!board.occupied(), held.iter().sum::<u32>());
    let pawn = attacks::pawn(side.color, side.king);
    let checking = [
        pawn,
        attacks::knight(side.king),
        danger.diagonal,
        danger.straight,
        danger.diagonal | danger.straight,
    ];
    let can_drop =
        |kind: usize, squares: Bitboard| u32::from((held[kind] > 0) & (checking[kind] & squares).any());
    let safe = empty & (!side.attacked | danger.weak);
    let [pawn, knight, bishop, rook, queen] = [0, 1, 2, 3, 4].map(|kind| can_drop(kind, safe));
    visit(DROP_CHECKS.at([pawn, knight, bishop, rook, queen, danger.flights]));

    let contact = side.attacks(Kind::King) & empty & danger.weak;
    visit(CONTACT.at([(checking[1] & safe).len(), contact.len(), hand]));
    let kinds = (0..5).map(|kind| can_drop(kind, empty)).sum();
    visit(SACRIFICES.at([kinds, (danger.weak & side.zone).len(), hand]));
    let pressure = (side.zone & enemy.attacked).len();
    for (kind, count) in (0..).zip(held) {
        visit(HAND.at([kind, count, pressure]));
    }
}

/// How easily the opponent, who needs `left` more checks, can give one to the king of `side`.
#[inline(always)]
pub(super) fn checks(
    board: &Board,
    left: u8,
    side: &Side,
    enemy: &Side,
    danger: &Danger,
    mut visit: impl FnMut(usize),
) {
    let (left, theirs) = (u32::from(left.max(1) - 1), board.color(enemy.color));
    let checks = Checks::of(board, enemy.color);
    let by_pawn =
        enemy.ahead(enemy.pawns) & !board.occupied() | enemy.attacks(Kind::Pawn) & board.color(side.color);
    let reach = |kind| if kind == Kind::Pawn { by_pawn } else { enemy.attacks(kind) & !theirs };
    let moves = Pockets::KINDS.map(|kind| checks.squares(kind) & reach(kind));
    let all: u32 = moves.iter().map(|squares| squares.len()).sum();
    let safe = moves.iter().map(|&squares| (squares & danger.safe).len()).sum();
    visit(CHECKERS.at([left, all, safe, checks.discoverers().any().into()]));

    let open = (danger.diagonal | danger.straight) & !board.color(side.color);
    visit(EXPOSURE.at([left, open.len(), board.pieces(enemy.color, Kind::Queen).any().into()]));
    visit(PRESSURE.at([left, (side.zone & enemy.attacked).len(), (theirs ^ enemy.pawns).len() - 1]));
}
