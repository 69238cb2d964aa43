//! Positions that a search of three plies on material solves, and a random mover does not.

use super::exam::{Effort, Exam};
use super::failure::{Failure, Verdict};
use logic::game::Game;
use logic::models::Move;
use logic::notation::read_move;
use logic::variants::{Position, Variant};
use std::time::Duration;

/// A fourth ply serves the searches that see a mate only by finding no move after it.
const EFFORT: Effort = Effort { depth: Some(4), clock: Duration::from_secs(80) };

pub struct Puzzle {
    /// Moves from the start.
    pub setup: &'static str,
    pub goal: Goal,
}

pub enum Goal {
    /// The only good move, and what it does.
    Play(&'static str, &'static str),
    /// Any move but these, which lose the queen.
    Avoid(&'static [&'static str]),
    /// Any move that leaves no mate in one.
    Survive,
}

impl Goal {
    /// What is wrong with `mv`, if anything.
    pub fn objection(&self, game: &Game, mv: Move) -> Option<String> {
        let is_played = |text: &str| read_move(game.position(), text) == Ok(mv);
        match *self {
            Goal::Play(text, _) if is_played(text) => None,
            Goal::Play(text, effect) => Some(format!("misses {text}, which {effect}")),
            Goal::Avoid(texts) => {
                texts.iter().any(|text| is_played(text)).then(|| "loses its queen".to_string())
            }
            Goal::Survive => {
                let after = game.position().after(mv)?;
                let wins = |reply: Move| after.after(reply)?.outcome()?.winner;
                after.legal_moves().into_iter().find_map(wins).map(|_| "allows a mate in one".to_string())
            }
        }
    }
}

/// `need_chess` marks puzzles whose answers do not hold where checks count.
pub fn solve(exam: &mut Exam, puzzles: &[Puzzle], need_chess: bool) -> Verdict {
    if need_chess && exam.variant() != Variant::Chess {
        return Err(Failure::NotAsked("plays three-check, in which other moves are as good".to_string()));
    }
    exam.effort = EFFORT;
    for (index, puzzle) in puzzles.iter().enumerate() {
        if index > 0 {
            exam.restart()?;
        }
        let game = exam.line(puzzle.setup);
        exam.set_up(&game);
        exam.go();
        let mv = exam.expect_move()?;
        if let Some(objection) = puzzle.goal.objection(&game, mv) {
            exam.game = Some(game);
            return Failure::wrong(format!("plays {} and {objection}", exam.spell(mv)));
        }
    }
    Ok(())
}
