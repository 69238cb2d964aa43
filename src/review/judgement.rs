//! What one move cost, and what that is called.

use crate::human::words::{self, for_white, winning_chances};
use logic::models::{Color, Move, Score};
use logic::variants::{AnyPosition, Position, make_or_pass};

/// A player can be expected to find a mate in this many moves.
const MAX_MISSED_MATE: i32 = 5;
/// Only a mate this short counts as missed by a move that mates more slowly.
const MAX_DELAYED_MATE: i32 = 2;
/// How every judgement's comment ends.
pub(super) const WAS_BEST: &str = " was best.";

/// An inaccuracy, a mistake or a blunder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub name: &'static str,
    pub symbol: &'static str,
    pub glyph: u8,
    /// The drop in win probability, in percent, from which it applies.
    pub min_loss: u8,
}

const INACCURACY: Judgement = Judgement { name: "Inaccuracy", symbol: "?!", glyph: 6, min_loss: 5 };
pub(super) const MISTAKE: Judgement = Judgement { name: "Mistake", symbol: "?", glyph: 2, min_loss: 10 };
const BLUNDER: Judgement = Judgement { name: "Blunder", symbol: "??", glyph: 4, min_loss: 15 };
/// The mildest first.
pub const JUDGEMENTS: [Judgement; 3] = [INACCURACY, MISTAKE, BLUNDER];

/// One move of the game. Scores are White's.
pub struct MoveReview {
    /// Its place in the main line, from 0.
    pub ply: usize,
    /// Where it was played, without the moves that led there.
    pub position: AnyPosition,
    pub played: Move,
    pub best_line: Vec<Move>,
    /// The best play after `played`.
    pub refutation: Vec<Move>,
    pub before: Score,
    pub after: Score,
}

impl MoveReview {
    pub fn position_after(&self) -> AnyPosition {
        let mut position = self.position.clone();
        make_or_pass(&mut position, self.played);
        position
    }

    /// A side's winning chances before and after, in percent.
    pub fn chances(&self, side: Color) -> [f64; 2] {
        [self.before, self.after].map(|score| 100.0 * winning_chances(for_white(score, side)))
    }

    /// The winning chances that the mover gave away, in percent.
    pub fn loss(&self) -> f64 {
        let [before, after] = self.chances(self.position.side_to_move());
        if self.is_judged() { (before - after).max(0.0) } else { 0.0 }
    }

    /// The length in moves of a short mate that the mover had and let slip.
    pub fn missed_mate(&self) -> Option<u32> {
        let side = self.position.side_to_move();
        let mate = |score| for_white(score, side).moves_to_mate().filter(|&moves| moves > 0);
        let had = mate(self.before).filter(|_| self.is_judged() && !self.has_won())?;
        let is_missed = match mate(self.after) {
            Some(left) => left >= had && had <= MAX_DELAYED_MATE,
            None => had <= MAX_MISSED_MATE,
        };
        is_missed.then_some(had.unsigned_abs())
    }

    /// A missed mate counts even if it costs no winning chances.
    pub fn judgement(&self) -> Option<Judgement> {
        let least = self.missed_mate().map(|moves| if moves == 1 { MISTAKE } else { INACCURACY });
        JUDGEMENTS
            .into_iter()
            .rfind(|&judgement| self.loss() >= judgement.min_loss.into() || least == Some(judgement))
    }

    /// The judgement as a comment: "Mistake. Missed mate in 1. Qxf7# was best."
    pub fn comment(&self) -> Option<String> {
        let (name, best) = (self.judgement()?.name, words::san(&self.position, self.best_line[0]));
        let missed = self.missed_mate().map_or(String::new(), |moves| format!("Missed mate in {moves}. "));
        Some(format!("{name}. {missed}{best}{WAS_BEST}"))
    }

    /// True if the move won the game on the board, which leaves nothing to evaluate.
    pub fn has_won(&self) -> bool {
        self.after.moves_to_mate() == Some(0)
    }

    /// The engine's own choice loses nothing, whatever a later search finds. Nor does an author's null move.
    fn is_judged(&self) -> bool {
        self.best_line.first().is_some_and(|&best| best != self.played) && self.played != Move::PASS
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use logic::variants::Variant;

    /// A move of White's at an even ply and of Black's at an odd one, which the engine would not have played.
    pub fn review(ply: usize, before: Score, after: Score) -> MoveReview {
        let mut position = AnyPosition::start(Variant::Chess);
        if ply % 2 == 1 {
            position.pass();
        }
        let moves = position.legal_moves();
        MoveReview {
            ply,
            position,
            played: moves[0],
            best_line: vec![moves[1]],
            refutation: vec![],
            before,
            after,
        }
    }

    fn symbol(review: &MoveReview) -> &'static str {
        review.judgement().map_or("", |judgement| judgement.symbol)
    }

    #[test]
    fn the_same_centipawns_matter_less_in_a_decided_game() {
        let sign_for = |before, after| symbol(&review(0, Score(before), Score(after)));
        assert_eq!([-50, -60, -110, -170].map(|after| sign_for(0, after)), ["", "?!", "?", "??"]);
        assert_eq!([sign_for(1200, 900), sign_for(0, 300)], [""; 2]);
        let own_choice = review(0, Score(0), Score(-300));
        assert_eq!(symbol(&MoveReview { played: own_choice.best_line[0], ..own_choice }), "");
    }

    #[test]
    fn a_short_mate_is_missed_by_losing_or_delaying_it() {
        let mate = |moves: usize| Score::mate_in(2 * moves - 1);
        let cases = [
            (mate(1), mate(3), Some(1), "?"),
            (mate(1), Score(0), Some(1), "??"),
            (mate(1), -Score::mated_in(0), None, ""),
            (mate(2), mate(1), None, ""),
            (mate(2), mate(2), Some(2), "?!"),
            (mate(4), mate(6), None, ""),
            (mate(4), Score(2000), Some(4), "?!"),
            (mate(9), Score(2000), None, ""),
            (-mate(3), -mate(1), None, ""),
        ];
        for (before, after, missed, expected) in cases {
            for review in [review(0, before, after), review(1, -before, -after)] {
                assert_eq!(
                    (review.missed_mate(), symbol(&review)),
                    (missed, expected),
                    "{before} to {after}"
                );
            }
        }
    }
}
