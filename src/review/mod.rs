//! Reviews a game: searches every position, and judges each move by the winning chances that it lost.

mod judgement;
mod moments;
mod notes;

pub use judgement::{JUDGEMENTS, Judgement, MoveReview};
pub use moments::deciding_moments;
pub use notes::{annotate, erase};

use crate::human::words::for_white;
use crate::pgn::Record;
use logic::engine::Engine;
use logic::game::Game;
use logic::models::{Move, Score};
use logic::search::Limits;
use logic::variants::{AnyPosition, Position};

/// The far end of a search's line is the least reliable.
const PLIES_SHOWN: usize = 8;

/// Reviews the main line. `on_move` is called for each move. If it returns false, the review ends empty.
///
/// It goes from the last move to the first, so that each search finds the later positions in the hash table.
pub fn review(
    record: &Record,
    engine: &mut Engine,
    limits: &Limits,
    mut on_move: impl FnMut(&MoveReview) -> bool,
) -> Vec<MoveReview> {
    let (mut game, mut reviews) = (record.game(), Vec::new());
    engine.new_game();
    // Only here: a game that goes on has not been drawn, whatever could have been claimed.
    let (mut after, mut refutation) = match game.position().outcome().map(|outcome| outcome.winner) {
        Some(Some(_)) => (for_white(Score::mated_in(0), game.position().side_to_move()), Vec::new()),
        Some(None) => (Score::DRAW, Vec::new()),
        None => best_play(&game, engine, limits),
    };
    while let Some(played) = game.undo() {
        let (before, best_line) = best_play(&game, engine, limits);
        let position =
            AnyPosition::from_bytes(&game.position().to_bytes()).expect("a game's positions are valid");
        let review =
            MoveReview { ply: game.moves().len(), position, played, best_line, refutation, before, after };
        if !on_move(&review) {
            return Vec::new();
        }
        (after, refutation) = (before, review.best_line.clone());
        reviews.push(review);
    }
    reviews.reverse();
    reviews
}

/// White's score, and the line that leads to it.
fn best_play(game: &Game, engine: &mut Engine, limits: &Limits) -> (Score, Vec<Move>) {
    let best = engine.search(game, limits, &mut ()).lines.into_iter().next();
    let (score, mut line) = best.map_or((Score::DRAW, Vec::new()), |line| (line.score, line.moves));
    line.truncate(PLIES_SHOWN);
    (for_white(score, game.position().side_to_move()), line)
}
