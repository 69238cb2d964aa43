//! Positions that a shallow search on material solves, and a random mover does not.

use super::games::loses_at_once;
use crate::grader::exam::{CheckResult, Clock, Exam, Explain, LEGAL_MOVE};
use crate::remote::cecp::Output;
use crate::remote::excerpt;
use crate::session::{Problem, coordinates};
use logic::game::Game;
use logic::models::Move;
use logic::notation::read_move;
use logic::variants::Position;

/// How often each puzzle has to be solved by an engine that may be moving at random.
const ROUNDS_IF_IN_DOUBT: usize = 3;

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
    pub fn good_moves(&self, game: &Game) -> Vec<Move> {
        let position = game.position();
        let is_good = |&mv: &Move| match *self {
            Goal::Play(text, _) => read_move(position, text) == Ok(mv),
            Goal::Win => position.after(mv).and_then(|after| after.outcome()?.winner).is_some(),
            Goal::Avoid(texts) => texts.iter().all(|text| read_move(position, text) != Ok(mv)),
            Goal::Survive => !loses_at_once(game, mv),
        };
        position.legal_moves().into_iter().filter(is_good).collect()
    }

    /// What is wrong with any other move.
    fn objection(&self, game: &Game) -> String {
        match *self {
            Goal::Play(text, effect) => format!("misses {text}, which {effect}"),
            Goal::Win => format!(
                "misses {}, which wins at once",
                coordinates(game.position(), self.good_moves(game)[0])
            ),
            Goal::Avoid(_) => "loses its queen".to_string(),
            Goal::Survive => "allows a mate in one".to_string(),
        }
    }
}

pub fn solve(exam: &mut Exam, puzzles: &[Puzzle]) -> CheckResult {
    let rounds = if exam.is_in_doubt() { ROUNDS_IF_IN_DOUBT } else { 1 };
    for puzzle in puzzles.iter().cycle().take(rounds * puzzles.len()) {
        // A short clock saves time, but only a mistake on the assignment's own clock counts.
        exam.clock = Clock::MEDIUM;
        if exam.try_out(|exam| attempt(exam, puzzle))?.is_none() {
            exam.clock = Clock::FULL;
            exam.trial(|exam| attempt(exam, puzzle))?;
        }
    }
    Ok(())
}

fn attempt(exam: &mut Exam, Puzzle { setup, goal }: &Puzzle) -> CheckResult {
    let game = exam.line(setup);
    let (position, good) = (game.position(), goal.good_moves(&game));
    let bad: Vec<Move> = position.legal_moves().into_iter().filter(|mv| !good.contains(mv)).collect();
    let any_of = |moves: &[Move]| {
        moves.iter().map(|&mv| format!("move {}", coordinates(position, mv))).collect::<Vec<_>>().join("|")
    };
    exam.set_up(&game);
    let pattern = if bad.len() < good.len() {
        exam.step(&format!("! never {}", any_of(&bad)))?;
        LEGAL_MOVE.to_string()
    } else {
        any_of(&good)
    };
    exam.go();
    let objection =
        |problem: &Problem| Some(format!("plays {} and {}", wrong_move(problem)?, goal.objection(&game)));
    exam.expect_move(&pattern).map(drop).explain(objection)
}

/// The engine's move, if it was legal but not the one that the step asked for.
pub fn wrong_move(problem: &Problem) -> Option<String> {
    let (Problem::Unexpected(line) | Problem::Forbidden(line)) = problem else { return None };
    if let Output::Move(text) = Output::parse(line) { Some(excerpt(text)) } else { None }
}
