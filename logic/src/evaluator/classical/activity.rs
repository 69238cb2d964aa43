//! How much the pieces do: the squares they reach, and their pressure on the enemy king.

use super::tapered::Tapered;
use crate::generators::attacks;
use crate::models::{Board, Color, Kind, Piece};

struct PieceWeights {
    kind: Kind,
    /// A piece with this many squares gets neither bonus nor penalty.
    usual_squares: i32,
    per_square: Tapered,
    /// The weight of each of its attacks next to the enemy king.
    menace: i32,
}

const PIECES: [PieceWeights; 4] = [
    PieceWeights { kind: Kind::Knight, usual_squares: 4, per_square: Tapered(6, 6), menace: 3 },
    PieceWeights { kind: Kind::Bishop, usual_squares: 6, per_square: Tapered(5, 6), menace: 2 },
    PieceWeights { kind: Kind::Rook, usual_squares: 6, per_square: Tapered(4, 4), menace: 3 },
    PieceWeights { kind: Kind::Queen, usual_squares: 12, per_square: Tapered(2, 4), menace: 3 },
];
const MOST_KING_ATTACK: i32 = 400;

pub(super) struct Activity {
    pub mobility: Tapered,
    pub king_attack: Tapered,
}

#[inline(always)]
pub(super) fn of(board: &Board, side: Color) -> Activity {
    let usable = !board.color(side) & !attacks::pawns(!side, board.pieces(!side, Kind::Pawn));
    let near_king = attacks::king(board.king(!side));
    let (mut mobility, mut menace) = (Tapered(0, 0), 0);
    let mut add = |piece: &PieceWeights| {
        for from in board.pieces(side, piece.kind) {
            let reach = attacks::of(Piece::new(side, piece.kind), from, board.occupied());
            mobility += piece.per_square * ((reach & usable).len() as i32 - piece.usual_squares);
            menace += piece.menace * (reach & near_king).len() as i32;
        }
    };
    PIECES.iter().for_each(&mut add);
    // Squared, because two attackers are far more than twice as dangerous as one.
    Activity { mobility, king_attack: Tapered(MOST_KING_ATTACK.min(menace * menace / 2), 0) }
}
