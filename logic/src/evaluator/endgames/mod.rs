//! Endgame knowledge that a general evaluation lacks. All of it holds under the rules of chess only.
//!
//! [`mates`] has the mop-up evaluation of the elementary mates, [`kpk`] is a bitbase, and [`draws`] scales down
//! drawish endings. [`long_wins`] picks the moves in KBNK and KQKR, which a short search cannot win.

mod draws;
mod geometry;
mod kpk;
mod long_wins;
mod material_key;
mod mates;
mod retrograde;

pub(crate) use long_wins::quickest_wins;

use crate::models::{Board, Color, Kind, Score};
use crate::variants::Position;

/// No rule here is about more than two pieces a side, kings and pawns apart, unless a king is bare.
const MAX_NON_PAWNS: u32 = 6;

/// The specialized endgame score, or else the `general` one, scaled down where the ending is drawish.
#[inline(always)]
pub(super) fn evaluate(position: &impl Position, general: impl FnOnce() -> Score) -> Score {
    let (board, us) = (position.board(), position.side_to_move());
    let is_ending = position.as_chess().is_some()
        && ((board.occupied() ^ board.kind(Kind::Pawn)).len() <= MAX_NON_PAWNS
            || Color::ALL.iter().any(|&side| !board.color(side).has_several()));
    if is_ending && let Some(score) = known_score(board, us) {
        return score;
    }
    let score = general();
    if is_ending { draws::scale(board, us, score) } else { score }
}

fn known_score(board: &Board, us: Color) -> Option<Score> {
    Color::ALL.into_iter().find_map(|strong| {
        let score = mates::score(board, strong, us).or_else(|| kpk::score(board, strong, us))?;
        Some(if us == strong { score } else { -score })
    })
}
