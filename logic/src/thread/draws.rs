//! Draw offers, and the repetitions that a GUI may not count.

use crate::evaluator::{Evaluator, Material};
use crate::game::Game;
use crate::link::ClaimRisk;
use crate::models::{Bitboard, Cause, Kind, Score};
use crate::variants::{AnyPosition, Position};

/// Up to this move, the score says more about the opening than about the result.
const LAST_OPENING_MOVE: usize = 15;
const LAST_MIDDLEGAME_MOVE: usize = 40;
/// How far back XBoard looks for repetitions.
const XBOARD_PLIES: usize = 100;

/// True if the side that has just moved should take a draw, with this `score` of its own.
pub(super) fn accepts_offer(position: &AnyPosition, score: Score) -> bool {
    let pieces = |position: &AnyPosition| position.board().occupied().len();
    let is_ending = 5 * pieces(position) <= 2 * pieces(&AnyPosition::start(position.variant()));
    let is_material_down = Material.evaluate_once(position) > Score::DRAW;
    let highest_score = match position.move_number() {
        number if is_ending || number > LAST_MIDDLEGAME_MOVE => 15,
        number if is_material_down || number > LAST_OPENING_MOVE => -100,
        // In three-check, a network may call a sound opening lost.
        _ => return score.is_loss(),
    };
    score <= Score(highest_score)
}

/// Why XBoard may not see the third repetition that the rules see, if there is such a reason.
pub(super) fn claim_risk(game: &Game) -> Option<ClaimRisk> {
    let position = game.position();
    let is_claim = position.variant().description().draws_need_claim && !position.move_rule_reached();
    position.outcome().filter(|outcome| is_claim && outcome.cause == Cause::Repetition)?;
    let first = position.repetitions().nth(1)?;
    if first > XBOARD_PLIES {
        return Some(ClaimRisk::Miscounted);
    }
    let Some(&mv) = game.moves().iter().rev().nth(first) else {
        return (*game.start() != AnyPosition::start(position.variant())).then_some(ClaimRisk::SetUp);
    };
    let (board, to) = (position.board(), mv.to());
    let is_double_step = board.kind(Kind::Pawn).contains(to) && mv.origin()?.distance(to) == 2;
    let beside: Bitboard = [-1, 1].into_iter().filter_map(|files| to.step(files, 0)).collect();
    (is_double_step && (beside & board.pieces(position.side_to_move(), Kind::Pawn)).any())
        .then_some(ClaimRisk::Miscounted)
}
