//! Mating a bare king. Every such position is won, so the evaluation has to say which are nearer the mate.

use crate::evaluator::Material;
use crate::models::{Bitboard, Board, Color, Kind, Score, Square};

/// More than other evaluations give for the same material, so that the last enemy piece is worth taking.
const CERTAIN_WIN: i32 = 3000;
const PER_STEP_TO_CORNER: i32 = 30;
const PER_STEP_BETWEEN_KINGS: i32 = 15;

/// The score for `us`, if one side has a bare king and the other can force mate without a pawn.
#[inline]
pub(super) fn evaluate(board: &Board, us: Color) -> Option<Score> {
    let weak = Color::ALL.into_iter().find(|&side| !board.color(side).has_several())?;
    let (king, hunter) = (board.king(weak), board.king(!weak));
    let bishops = board.kind(Kind::Bishop);
    let (dark, light) = ((bishops & Bitboard::DARK).any(), (bishops & !Bitboard::DARK).any());
    let cornered = if board.straight_sliders().any() || dark && light {
        from_centre(king.file()) + from_centre(king.rank())
    } else if bishops.any() && board.kind(Kind::Knight).any() {
        2 * towards_corners_of_colour(king, dark)
    } else {
        return None;
    };
    let steps = i32::from(king.file().abs_diff(hunter.file()) + king.rank().abs_diff(hunter.rank()));
    let progress = PER_STEP_TO_CORNER * cornered - PER_STEP_BETWEEN_KINGS * steps;
    let score = Score(CERTAIN_WIN + Material::total(board, !weak) + progress);
    Some(if us == weak { -score } else { score })
}

fn from_centre(line: u8) -> i32 {
    i32::from(line.max(7 - line)) - 4
}

/// Bishop and knight mate only in a corner that the bishop reaches: far from the other long diagonal.
fn towards_corners_of_colour(king: Square, dark: bool) -> i32 {
    i32::from(king.rank().abs_diff(if dark { 7 - king.file() } else { king.file() }))
}
