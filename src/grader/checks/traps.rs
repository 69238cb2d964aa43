//! Positions in which a faulty move generator shows itself.
//!
//! They are reached by moves from the start, because no stage asks for `setboard` or `edit`.

use crate::grader::exam::{Exam, play_through};
use crate::grader::failure::{CheckResult, Failure};
use crate::pgn::GameResult;
use crate::remote::cecp::Output;
use crate::remote::excerpt;
use logic::game::Game;
use logic::notation::read_move;
use logic::variants::{Position, Variant};
use std::time::{Duration, Instant};

/// A random mover falls into a trap only now and then, so it is asked again for about this long.
const TIME_PER_TRAP: Duration = Duration::from_secs(1);
/// With so many tries for each legal move, it misses a given move once in 3,000 times.
const TRIES_PER_MOVE: usize = 8;
/// An engine that gives the same answer so many times is not choosing at random.
const SAME_ANSWERS: usize = 10;

pub struct Trap {
    /// Moves from the start, or a FEN.
    pub setup: &'static str,
    /// An illegal move that a faulty generator would allow, if there is one.
    pub bait: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resignation {
    /// At the first stage, the engine's one pawn may have no move.
    Allowed,
    Needless,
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
        exam.restart()?;
        ask_repeatedly(exam, &game, resignation)?;
    }
    Ok(())
}

/// Asks for a move in one position until more tries are unlikely to bring a new answer.
pub fn ask_repeatedly(exam: &mut Exam, game: &Game, resignation: Resignation) -> CheckResult {
    let (deadline, mut answers) = (Instant::now() + TIME_PER_TRAP, Vec::new());
    for attempt in 1..=TRIES_PER_MOVE * (game.position().legal_moves().len() + 1) {
        match answers.last() {
            // Some engines exit when they have resigned.
            Some(None) => exam.restart()?,
            _ => exam.recycle()?,
        }
        if attempt > 1 {
            exam.remark = format!(" The fault showed on try {attempt}, so run the script several times.");
        }
        let reply = exam.ask(game)?;
        if reply.mv.is_none() && resignation == Resignation::Needless {
            return Err(exam.needless_resignation());
        }
        answers.push(reply.mv);
        let is_steady = answers.iter().all(|&answer| answer == reply.mv);
        // One that prints its thinking has searched, and would most likely say the same again.
        let enough = if reply.thought.is_some() { 1 } else { SAME_ANSWERS };
        if is_steady && attempt >= enough || Instant::now() > deadline {
            break;
        }
    }
    exam.remark.clear();
    Ok(())
}

/// No stage asks an engine to check its opponent's moves. One that does, though, lays its generator open.
pub fn refuses_baits<'a>(exam: &mut Exam, traps: impl Iterator<Item = &'a Trap>) -> CheckResult {
    // Without `ping`, a slow refusal could not be told from none.
    exam.require("ping")?;
    if !refuses(exam, &exam.line("e4 f6 Qh5+"), "a7a6").unwrap_or(false) {
        return Err(Failure::NotAsked("does not check its opponent's moves".to_string()));
    }
    for trap in traps.filter(|trap| !trap.setup.contains('/')) {
        let game = trap.game(exam.candidate.variant);
        if let Some(bait) = trap.bait
            && !refuses(exam, &game, bait)?
        {
            let why = read_move(game.position(), bait).expect_err("the bait is illegal");
            return Failure::wrong(format!("accepts the illegal move {bait} ({why})"));
        }
    }
    Ok(())
}

fn refuses(exam: &mut Exam, game: &Game, bait: &str) -> CheckResult<bool> {
    exam.recycle()?;
    exam.set_up(game);
    exam.session.send_move_text(bait);
    let mut is_refused = false;
    let settled = exam.settle(|_, line| {
        is_refused |= matches!(Output::parse(line), Output::IllegalMove(rest) if rest.contains(bait) || !rest.contains(':'));
        Ok(())
    });
    settled.map(|()| is_refused)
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
    if exam.candidate.variant != variant && !exam.session.features.lists("variants", variant.cecp_name()) {
        return Err(Failure::NotAsked(format!("does not declare the variant {variant}")));
    }
    announces_result(exam, &play_through(Game::new(variant), "e4 e5 Bc4 Nc6 Bxf7+ Kxf7 Qh5+ g6 Qf3+"))
}

/// Tells the engine to move in a finished game, and expects the result. The loser may also resign.
fn announces_result(exam: &mut Exam, game: &Game) -> CheckResult {
    exam.restart()?;
    exam.set_up(game);
    exam.go();
    let outcome = game.outcome().expect("the line ends the game");
    let wanted = format!("\"{} {{{outcome}}}\"", outcome.result());
    let deadline = Instant::now() + exam.candidate.short_timeout();
    while let Some(line) = exam.session.read(deadline)? {
        match Output::parse(&line.text) {
            Output::Claim(result) if result == GameResult::from(Some(outcome)) => return Ok(()),
            Output::Resign if outcome.winner.is_some() => return Ok(()),
            Output::Claim(_) | Output::Resign | Output::Move(_) => {
                return Failure::wrong(format!("prints \"{}\" instead of {wanted}", excerpt(&line.text)));
            }
            output => exam.session.refuse_refusal(output, &line.text)?,
        }
    }
    Failure::wrong(format!("says nothing, instead of {wanted}"))
}
