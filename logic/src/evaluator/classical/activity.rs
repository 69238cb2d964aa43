//! Mobility and king attacks.

use super::tapered::Tapered;
use crate::generators::attacks;
use crate::models::{Board, Color, Kind, Piece};

struct PieceWeights {
    kind: Kind,
    /// A piece with this many squares gets neither bonus nor penalty.
    base_mobility: i32,
    per_square: Tapered,
    /// The weight of each of its attacks next to the enemy king.
    attack_units: i32,
}

const PIECES: [PieceWeights; 4] = [
    PieceWeights { kind: Kind::Knight, base_mobility: 4, per_square: Tapered(6, 6), attack_units: 3 },
    PieceWeights { kind: Kind::Bishop, base_mobility: 6, per_square: Tapered(5, 6), attack_units: 2 },
    PieceWeights { kind: Kind::Rook, base_mobility: 6, per_square: Tapered(4, 4), attack_units: 3 },
    PieceWeights { kind: Kind::Queen, base_mobility: 12, per_square: Tapered(2, 4), attack_units: 3 },
];
const MAX_KING_ATTACK: i32 = 400;

pub(super) struct Activity {
    pub mobility: Tapered,
    pub king_attack: Tapered,
}

#[inline(always)]
pub(super) fn of(board: &Board, side: Color) -> Activity {
    let usable = !board.color(side) & !attacks::pawns(!side, board.pieces(!side, Kind::Pawn));
    let near_king = attacks::king(board.king(!side));
    let (mut mobility, mut attack_units) = (Tapered(0, 0), 0);
    let mut add = |piece: &PieceWeights| {
        for from in board.pieces(side, piece.kind) {
            let reach = attacks::of(Piece::new(side, piece.kind), from, board.occupied());
            mobility += piece.per_square * ((reach & usable).len() as i32 - piece.base_mobility);
            attack_units += piece.attack_units * (reach & near_king).len() as i32;
        }
    };
    PIECES.iter().for_each(&mut add);
    // Squared, because two attackers are far more than twice as dangerous as one.
    Activity { mobility, king_attack: Tapered(MAX_KING_ATTACK.min(attack_units * attack_units / 2), 0) }
}
