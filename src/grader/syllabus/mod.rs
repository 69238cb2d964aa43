//! Every check: its stage, what it asks, and what to tell the student who fails it.
//!
//! A check counts if the assignment asks for it. Whatever else a good engine does is advice.

mod stage1;
mod stage2;
mod stage3;

use super::checks::puzzles::{self, Puzzle};
use super::checks::traps::{self, Resignation, Trap};
use super::exam::{CheckResult, Exam};
use logic::variants::Variant;

pub const LAST_STAGE: u8 = 3;

pub struct Check {
    pub stage: u8,
    pub name: &'static str,
    pub is_advice: bool,
    pub is_set_in: fn(Variant) -> bool,
    /// Earlier checks without which this one cannot be run, or would pass for no good reason.
    pub needs: &'static [&'static str],
    /// Earlier checks whose failure would explain one of this check, which is run all the same.
    pub like: &'static [&'static str],
    /// An illegal move here means that the engine has not followed the moves before it.
    pub is_about_board: bool,
    /// Continues "The engine", for a check that it passes.
    pub on_pass: &'static str,
    pub advice: &'static str,
    pub task: Task,
}

pub enum Task {
    /// A short conversation, in which the commands matter and the position does not.
    Dialogue(fn(&mut Exam) -> CheckResult),
    /// Games, in which any bug can show.
    Games(fn(&mut Exam) -> CheckResult),
    Run(fn(&mut Exam) -> CheckResult),
    /// The engine plays a legal move or resigns.
    PawnTraps(&'static [Trap]),
    /// It plays a legal move.
    Traps(&'static [Trap]),
    Puzzles(&'static [Puzzle]),
}

impl Task {
    pub fn run(&self, exam: &mut Exam) -> CheckResult {
        match *self {
            Task::Dialogue(check) | Task::Games(check) | Task::Run(check) => check(exam),
            Task::PawnTraps(traps) => traps::run(exam, traps, Resignation::Allowed),
            Task::Traps(traps) => traps::run(exam, traps, Resignation::Forbidden),
            Task::Puzzles(puzzles) => puzzles::solve(exam, puzzles),
        }
    }

    fn traps(&self) -> &'static [Trap] {
        if let Task::PawnTraps(traps) | Task::Traps(traps) = *self { traps } else { &[] }
    }
}

impl Check {
    /// What the checks of a stage have in common, unless they say otherwise.
    const fn defaults(stage: u8, is_advice: bool, needs: &'static [&'static str]) -> Check {
        let task = Task::Traps(&[]);
        Check {
            stage,
            is_advice,
            needs,
            like: &[],
            is_about_board: false,
            is_set_in: |_| true,
            name: "",
            on_pass: "",
            advice: "",
            task,
        }
    }
}

const fn baited(setup: &'static str, bait: &'static str) -> Trap {
    Trap { setup, bait: Some(bait) }
}

/// The only legal moves are of the kind that the check is about.
const fn forced(setup: &'static str) -> Trap {
    Trap { setup, bait: None }
}

/// The checks in the order in which they run.
pub fn syllabus() -> impl Iterator<Item = &'static Check> {
    [stage1::CHECKS, stage2::CHECKS, stage3::CHECKS].into_iter().flatten()
}

pub fn find_check(name: &str) -> &'static Check {
    syllabus().find(|check| check.name == name).expect("the grader names only its own checks")
}

pub fn check_names() -> impl Iterator<Item = &'static str> {
    syllabus().map(|check| check.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::VARIANTS;
    use crate::grader::exam::play_through;
    use logic::game::Game;
    use logic::notation::{MoveError, read_move};
    use logic::variants::Position;

    fn checks_and_their_variants() -> impl Iterator<Item = (&'static Check, Variant)> {
        let pairs = syllabus().flat_map(|check| VARIANTS.map(|variant| (check, variant)));
        pairs.filter(|&(check, variant)| (check.is_set_in)(variant))
    }

    #[test]
    fn a_check_needs_only_earlier_ones_and_nothing_that_counts_needs_advice() {
        for (index, check) in syllabus().enumerate() {
            for need in check.needs.iter().chain(check.like) {
                let needed = syllabus().take(index).find(|earlier| earlier.name == *need).expect(need);
                assert!(check.is_advice || !needed.is_advice, "{}", check.name);
            }
        }
    }

    #[test]
    fn baits_are_illegal_and_forced_moves_are_of_their_kind() {
        for (check, variant) in checks_and_their_variants() {
            for trap in check.task.traps() {
                let (game, setup) = (trap.game(variant), trap.setup);
                let (position, moves) = (game.position(), game.position().legal_moves());
                assert_eq!(position.outcome(), None, "{setup}");
                let is_illegal = |bait| matches!(read_move(position, bait), Err(MoveError::Illegal(_)));
                assert!(trap.bait.is_none_or(is_illegal), "{setup}");
                let is_as_named = match check.name {
                    "pawn moves" => !position.in_check() && position.king_safety().pinned.is_empty(),
                    "en passant" => moves.iter().all(|mv| mv.is_en_passant()),
                    "promotion" => moves.iter().all(|mv| mv.promotion().is_some()),
                    "drops" => moves.iter().all(|mv| mv.is_drop()),
                    "double check" => position.king_safety().checkers.has_several(),
                    "every piece" => moves.iter().filter(|mv| !mv.is_drop()).count() == 1,
                    _ => true,
                };
                assert!(is_as_named, "{variant}: {setup}");
            }
        }
    }

    #[test]
    fn every_puzzle_has_right_and_wrong_answers() {
        for (check, variant) in checks_and_their_variants() {
            let Task::Puzzles(puzzles) = check.task else { continue };
            for Puzzle { setup, goal } in puzzles {
                let game = play_through(Game::new(variant), setup);
                let moves = game.position().legal_moves();
                let right = goal.good_moves(&game).len();
                assert!(0 < right && right < moves.len(), "{variant}: {setup}");
            }
        }
    }
}
