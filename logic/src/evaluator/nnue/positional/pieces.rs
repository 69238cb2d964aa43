//! Mobility and threat features.

use super::side::{Side, relative};
use super::tables::{BISHOP, KNIGHT, LOOSE, QUEEN, ROOK, SPACE, THREAT};
use crate::generators::{KingSafety, attacks};
use crate::models::{Bitboard, Board, Kind};

/// The four ranks of the other side, for one that plays upwards.
const FAR_HALF: Bitboard = Bitboard(!0 << 32);

/// Also adds the pieces' attacks to `side`. A slider x-rays its own side's larger ones, as in a battery.
#[inline(always)]
pub(super) fn activity(board: &Board, side: &mut Side, enemy: &Side, visit: &mut impl FnMut(usize)) {
    let (color, first, pawns) = (side.color, side.first, side.pawns);
    let usable = !(pawns | side.king.bitboard() | enemy.attacks(Kind::Pawn));
    let outposts = relative(color, FAR_HALF.shift(-8)) & !enemy.attack_span;
    let mut count = |kind, reach: Bitboard| {
        side.add_attacks(kind, reach);
        ((reach & usable).len(), (reach & enemy.zone).len())
    };
    let (rooks, queens) = (board.pieces(color, Kind::Rook), board.pieces(color, Kind::Queen));
    for from in board.pieces(color, Kind::Knight) {
        let (mobility, on_king) = count(Kind::Knight, attacks::knight(from));
        visit(first + KNIGHT.at([mobility, on_king, outposts.contains(from).into()]));
    }
    for from in board.pieces(color, Kind::Bishop) {
        let (mobility, on_king) = count(Kind::Bishop, attacks::bishop(from, board.occupied() ^ queens));
        let same_colour = if Bitboard::DARK.contains(from) { Bitboard::DARK } else { !Bitboard::DARK };
        visit(first + BISHOP.at([mobility, on_king, (pawns & same_colour).len() / 2]));
    }
    for from in rooks {
        let (mobility, on_king) = count(Kind::Rook, attacks::rook(from, board.occupied() ^ queens ^ rooks));
        let is_clear_of = |pawns: Bitboard| u32::from((pawns & Bitboard::file(from.file())).is_empty());
        visit(first + ROOK.at([mobility, on_king, is_clear_of(pawns) + is_clear_of(pawns | enemy.pawns)]));
    }
    for from in queens {
        let (mobility, on_king) = count(Kind::Queen, attacks::queen(from, board.occupied()));
        visit(first + QUEEN.at([mobility, on_king]));
    }
}

#[inline(always)]
pub(super) fn threats(board: &Board, side: &Side, enemy: &Side, visit: &mut impl FnMut(usize)) {
    let non_kings = board.color(side.color) ^ side.king.bitboard();
    let pinned = KingSafety::of(board, side.color).pinned;
    let well_defended = side.attacks(Kind::Pawn) | side.twice | side.attacked & !enemy.twice;
    // Skip well-defended pawns that only pieces attack: they are common and say little.
    for square in non_kings & enemy.attacked & !(side.pawns & well_defended & !enemy.attacks(Kind::Pawn)) {
        let on = |squares: Bitboard| u32::from(squares.contains(square));
        let victim = board.piece_on(square).map_or(0, |piece| piece.kind().index() as u32);
        let attackers: u32 = Kind::ALL.iter().map(|&kind| on(enemy.attacks(kind)) << kind.index()).sum();
        let defence = on(side.attacked) + on(well_defended);
        visit(side.first + THREAT.at([victim, attackers.trailing_zeros(), defence, on(pinned)]));
    }

    let pieces = non_kings ^ side.pawns;
    let safe_steps = enemy.ahead(enemy.pawns)
        & !(board.occupied() | side.attacks(Kind::Pawn))
        & (enemy.attacked | !side.attacked);
    let pawn_push_threats = pieces & attacks::pawns(enemy.color, safe_steps);
    visit(side.first + LOOSE.at([(pieces & !side.attacked).len(), pinned.len(), pawn_push_threats.len()]));

    let space = relative(side.color, FAR_HALF) & side.attacked & !enemy.attacks(Kind::Pawn) & !enemy.twice;
    let (bishops, own) = (board.kind(Kind::Bishop), board.pieces(side.color, Kind::Bishop).len());
    let are_opposite = ((bishops & Bitboard::DARK).len() == 1) & ((bishops & !Bitboard::DARK).len() == 1);
    visit(side.first + SPACE.at([space.len(), if own > 1 { 3 } else { own << u32::from(are_opposite) }]));
}
