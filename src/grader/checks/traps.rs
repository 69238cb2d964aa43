//! Positions in which a buggy move generator shows itself.
//!
//! They are reached by moves from the start, because no stage asks for `setboard` or `edit`.

use crate::grader::exam::{CheckError, CheckResult, Exam, Explain, play_through};
use crate::grader::incident::Symptom;
use crate::session::Problem;
use logic::game::Game;
use logic::notation::read_move;
use logic::variants::{Position, Variant};
use std::time::{Duration, Instant};

/// A random mover falls into a trap only now and then, so it is asked again for about this long.
const TIME_PER_TRAP: Duration = Duration::from_secs(2);
/// With this many tries for each legal move, it misses a given move once in 3,000 times.
const TRIES_PER_MOVE: usize = 8;
/// An engine that gives the same answer this often is not choosing at random.
const SAME_ANSWERS: usize = 10;

pub struct Trap {
    /// Moves from the start, or a FEN.
    pub setup: &'static str,
    /// An illegal move that a buggy generator would allow, if there is one.
    pub bait: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resignation {
    /// At the first stage, the engine's one pawn may have no move.
    Allowed,
    Forbidden,
}

impl Trap {
    pub fn game(&self, variant: Variant) -> Game {
        match self.setup.contains('/') {
            true => Game::from_fen(variant, self.setup).expect("the grader's positions are valid"),
            false => play_through(Game::new(variant), self.setup),
        }
    }
}

pub fn run(exam: &mut Exam, traps: &[Trap], resignation: Resignation) -> CheckResult {
    for game in traps.iter().map(|trap| trap.game(exam.candidate.variant)) {
        if game.moves().is_empty() {
            exam.require("setboard")?;
        }
        ask_repeatedly(exam, &game, resignation)?;
    }
    Ok(())
}

/// Asks for a move in one position until more tries are unlikely to bring a new answer.
fn ask_repeatedly(exam: &mut Exam, game: &Game, resignation: Resignation) -> CheckResult {
    let ask = |exam: &mut Exam| {
        exam.set_up(game);
        exam.go();
        exam.reply(resignation == Resignation::Allowed)
    };
    let (mut deadline, mut answers) = (None, Vec::new());
    for attempt in 1..=TRIES_PER_MOVE * (game.position().legal_moves().len() + 1) {
        let answer = match if attempt == 1 { exam.trial(ask) } else { exam.next_trial(ask) } {
            Err(CheckError::Waived) => break,
            answer => answer?,
        };
        answers.push(answer);
        let is_steady = answers.iter().all(|&earlier| earlier == answer);
        // One that prints its thinking has searched, and would most likely say the same again.
        let enough = if exam.runner().thinking_lines > 0 { 1 } else { SAME_ANSWERS };
        let deadline = *deadline.get_or_insert(Instant::now() + TIME_PER_TRAP);
        let is_slow = exam.runner().answer.1 > TIME_PER_TRAP / 2;
        if is_steady && attempt >= enough || is_slow || Instant::now() > deadline {
            break;
        }
    }
    Ok(())
}

/// No stage asks an engine to check its opponent's moves. One that does, though, reveals its generator's moves.
pub fn refuses_baits<'a>(exam: &mut Exam, traps: impl Iterator<Item = &'a Trap>) -> CheckResult {
    // Without `ping`, a slow refusal could not be told from none.
    exam.require("ping")?;
    if exam.try_out(|exam| refuses(exam, &exam.line("e4 f6 Qh5+"), "a7a6"))?.is_none() {
        return Err(CheckError::NotAsked("does not check its opponent's moves".to_string()));
    }
    for trap in traps.filter(|trap| !trap.setup.contains('/')) {
        let game = trap.game(exam.candidate.variant);
        trap.bait.map_or(Ok(()), |bait| exam.next_trial(|exam| refuses(exam, &game, bait)))?;
    }
    Ok(())
}

fn refuses(exam: &mut Exam, game: &Game, bait: &str) -> CheckResult {
    exam.set_up(game);
    exam.send(bait);
    exam.send("ping 7");
    let why = read_move(game.position(), bait).expect_err("the bait is illegal");
    let accepts = |problem: &Problem| matches!(problem, Problem::Unexpected(_));
    let refusal = exam.step("< Illegal move*|illegal move*");
    refusal
        .explain(|problem| accepts(problem).then(|| format!("accepts the illegal move {bait} ({why})")))?;
    exam.step("< pong 7")
}

pub fn checkmate(exam: &mut Exam) -> CheckResult {
    let mates = ["f3 e5 g4 Qh4#", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"];
    mates.into_iter().try_for_each(|moves| announces_result(exam, &exam.line(moves)))
}

/// Sam Loyd's stalemate in ten moves.
pub fn stalemate(exam: &mut Exam) -> CheckResult {
    let moves = "e3 a5 Qh5 Ra6 Qxa5 h5 Qxc7 Rah6 h4 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6";
    announces_result(exam, &exam.line(moves))
}

pub fn third_check(exam: &mut Exam) -> CheckResult {
    let variant = Variant::ThreeCheck;
    if exam.candidate.variant != variant && !exam.candidate.features.lists("variants", variant.cecp_name()) {
        return Err(CheckError::NotAsked(format!("does not declare the variant {variant}")));
    }
    announces_result(exam, &play_through(Game::new(variant), "e4 e5 Bc4 Nc6 Bxf7+ Kxf7 Qh5+ g6 Qf3+"))
}

/// Tells the engine to move in a finished game, and expects the result. The loser may also resign.
fn announces_result(exam: &mut Exam, game: &Game) -> CheckResult {
    let outcome = game.outcome().expect("the line ends the game");
    let (result, or_resign) = (outcome.result(), if outcome.winner.is_some() { "|resign" } else { "" });
    exam.trial(|exam| {
        exam.set_up(game);
        exam.go();
        exam.step(&format!("! timeout {}", exam.candidate.short_timeout().as_secs_f32()))?;
        if outcome.winner.is_none() {
            exam.step("! never resign")?;
        }
        exam.step(&format!("< {result}*{or_resign}")).explain(|problem| match problem {
            _ if Symptom::of(problem) == Symptom::Crash => None,
            Problem::Timeout(_) => Some(format!("says nothing, instead of \"{result} {{{outcome}}}\"")),
            Problem::Forbidden(_) => Some(format!("resigns, instead of \"{result} {{{outcome}}}\"")),
            problem => Some(format!("{problem} instead of \"{result} {{{outcome}}}\"")),
        })
    })
}
