//! Positions that a shallow search on material solves, and a random mover does not.

use super::games::loses_at_once;
use crate::grader::exam::{Clock, Exam, spell};
use crate::grader::failure::{CheckResult, Failure};
use logic::game::Game;
use logic::models::Move;
use logic::notation::read_move;
use logic::variants::Position;

pub struct Puzzle {
    /// Moves from the start.
    pub setup: &'static str,
    pub goal: Goal,
}

pub enum Goal {
    /// The only good move, and what it does.
    Play(&'static str, &'static str),
    /// Any move that ends the game with a win.
    Win,
    /// Any move but these, which lose the queen.
    Avoid(&'static [&'static str]),
    /// Any move that leaves no mate in one.
    Survive,
}

impl Goal {
    /// What is wrong with `mv`, if anything.
    pub fn objection(&self, game: &Game, mv: Move) -> Option<String> {
        let position = game.position();
        let is_played = |text: &str| read_move(position, text) == Ok(mv);
        let wins = |mv| position.after(mv).and_then(|after| after.outcome()?.winner).is_some();
        match *self {
            Goal::Play(text, effect) => (!is_played(text)).then(|| format!("misses {text}, which {effect}")),
            Goal::Win => {
                let missed = position.legal_moves().into_iter().find(|&other| wins(other) && !wins(mv))?;
                Some(format!("misses {}, which wins at once", spell(game, missed)))
            }
            Goal::Avoid(texts) => {
                texts.iter().any(|text| is_played(text)).then(|| "loses its queen".to_string())
            }
            Goal::Survive => loses_at_once(game, mv).then(|| "allows a mate in one".to_string()),
        }
    }
}

pub fn solve(exam: &mut Exam, puzzles: &[Puzzle]) -> CheckResult {
    // A short clock saves time, but only a mistake on the assignment's own clock counts.
    puzzles.iter().try_for_each(|puzzle| match attempt(exam, puzzle, Clock::MEDIUM) {
        Err(Failure::Blunder { .. }) => attempt(exam, puzzle, Clock::FULL),
        result => result,
    })
}

fn attempt(exam: &mut Exam, puzzle: &Puzzle, clock: Clock) -> CheckResult {
    exam.restart()?;
    exam.clock = clock;
    let game = exam.line(puzzle.setup);
    let mv = exam.ask(&game)?.mv.ok_or_else(|| exam.needless_resignation())?;
    let Some(objection) = puzzle.goal.objection(&game, mv) else { return Ok(()) };
    // To give up a queen for a check makes sense only where checks count.
    let gives_check = matches!(puzzle.goal, Goal::Avoid(_)) && exam.game().position().in_check();
    let text = format!("plays {} and {objection}", spell(&game, mv));
    exam.game = Some(game);
    Err(Failure::Blunder { text, gives_check })
}
