//! The evaluation of Octad, where a pawn is never more than three steps from promoting.

use crate::evaluator::Material;
use crate::generators::attacks;
use crate::models::{Board, Color, Kind, Score};
use crate::variants::{Position, Variant};

/// For a pawn on its first, second and third rank.
const PAWN_ADVANCE: [i32; 3] = [0, 25, 80];
/// A lone knight or bishop cannot mate, and on this board it stops only one pawn.
const MINOR_DISCOUNT: i32 = 130;
const PER_SQUARE_ATTACKED: i32 = 6;

fn value(board: &Board, side: Color) -> i32 {
    let advance = |rank: u8| PAWN_ADVANCE[usize::from(side.pick(rank, 3 - rank))];
    let pawns: i32 = board.pieces(side, Kind::Pawn).into_iter().map(|pawn| advance(pawn.rank())).sum();
    let minors = board.pieces(side, Kind::Knight) | board.pieces(side, Kind::Bishop);
    let attacked = attacks::attacked_by(board, side, board.occupied()) & Variant::Octad.area();
    Material::total(board, side) + pawns - MINOR_DISCOUNT * minors.len() as i32
        + PER_SQUARE_ATTACKED * attacked.len() as i32
}

pub(in crate::evaluator) fn octad(position: &impl Position) -> Score {
    let (board, us) = (position.board(), position.side_to_move());
    Score(value(board, us) - value(board, !us))
}
