//! Searches every position of a game, and weighs each move by the winning chances that it lost.

use crate::human::words::{for_white, winning_chances};
use logic::engine::Engine;
use logic::models::{Move, Score};
use logic::pgn::Record;
use logic::search::Limits;
use logic::variants::{AnyPosition, Position};

/// The far end of a search's line is the least reliable.
const PLIES_SHOWN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub name: &'static str,
    pub sign: &'static str,
    pub glyph: u8,
    /// In hundredths of the point.
    pub least_loss: u8,
}

/// The mildest first.
pub const FAULTS: [Fault; 3] = [
    Fault { name: "Inaccuracy", sign: "?!", glyph: 6, least_loss: 5 },
    Fault { name: "Mistake", sign: "?", glyph: 2, least_loss: 10 },
    Fault { name: "Blunder", sign: "??", glyph: 4, least_loss: 15 },
];

/// One move of the game. Scores are White's.
pub struct Review {
    /// Where it was played, without the moves that led there.
    pub position: AnyPosition,
    pub played: Move,
    pub best_line: Vec<Move>,
    pub before: Score,
    pub after: Score,
}

impl Review {
    /// The mover's winning chances before and after, in hundredths.
    pub fn chances(&self) -> [f64; 2] {
        [self.before, self.after]
            .map(|score| 100.0 * winning_chances(for_white(score, self.position.side_to_move())))
    }

    /// The engine's own choice loses nothing, whatever a later search finds. Nor does an author's null move.
    pub fn loss(&self) -> f64 {
        let [before, after] = self.chances();
        let is_judged =
            self.best_line.first().is_some_and(|&best| best != self.played) && self.played != Move::PASS;
        if is_judged { (before - after).max(0.0) } else { 0.0 }
    }

    pub fn fault(&self) -> Option<Fault> {
        FAULTS.into_iter().rfind(|fault| self.loss() >= fault.least_loss.into())
    }

    /// True if the move won the game on the board, which leaves nothing to evaluate.
    pub fn has_won(&self) -> bool {
        self.after.moves_to_mate() == Some(0)
    }
}

/// Goes from the last move to the first, so that each search profits from those of later positions.
pub fn review(record: &Record, engine: &mut Engine, limits: &Limits, on_move: impl Fn()) -> Vec<Review> {
    let mut game = record.game();
    engine.new_game();
    let mut judge = |game: &logic::game::Game, is_last: bool| {
        let position = game.position();
        // A game that goes on has not been drawn, whatever could have been claimed.
        let outcome = if is_last { position.outcome() } else { None };
        let (score, line) = match outcome.map(|outcome| outcome.winner) {
            Some(Some(_)) => (Score::mated_in(0), Vec::new()),
            Some(None) => (Score::DRAW, Vec::new()),
            None => {
                let best = engine.search(game, limits, &mut ()).lines.into_iter().next();
                best.map_or((Score::DRAW, Vec::new()), |line| (line.score, line.moves))
            }
        };
        (for_white(score, position.side_to_move()), line)
    };
    let (mut after, mut reviews) = (judge(&game, true).0, Vec::new());
    while let Some(played) = game.undo() {
        let (before, mut best_line) = judge(&game, false);
        best_line.truncate(PLIES_SHOWN);
        let position =
            AnyPosition::from_bytes(&game.position().to_bytes()).expect("a game's positions are valid");
        reviews.push(Review { position, played, best_line, before, after });
        after = before;
        on_move();
    }
    reviews.reverse();
    reviews
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::variants::Variant;

    #[test]
    fn the_same_centipawns_matter_less_in_a_decided_game() {
        let position = AnyPosition::start(Variant::Chess);
        let moves = position.legal_moves();
        let sign = |before, after, best: usize| {
            let (position, best_line) = (position.clone(), vec![moves[best]]);
            let review =
                Review { position, played: moves[0], best_line, before: Score(before), after: Score(after) };
            review.fault().map_or("", |fault| fault.sign)
        };
        assert_eq!([-50, -60, -110, -170].map(|after| sign(0, after, 1)), ["", "?!", "?", "??"]);
        assert_eq!([sign(1200, 900, 1), sign(0, 300, 1), sign(0, -300, 0)], [""; 3]);
    }
}
