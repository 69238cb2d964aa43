//! Positions in which a faulty move generator shows itself.
//!
//! Most are reached by moves from the start, because no stage asks for `setboard` or `edit`.

use super::exam::{Exam, play_through};
use super::failure::{Failure, Verdict};
use crate::remote::cecp::Output;
use crate::remote::excerpt;
use logic::game::Game;
use logic::notation::read_move;
use logic::pgn::GameResult;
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

impl Trap {
    pub fn game(&self, variant: Variant) -> Game {
        match self.setup.contains('/') {
            true => Game::from_fen(variant, self.setup).expect("the grader's positions are valid"),
            false => play_through(Game::new(variant), self.setup),
        }
    }
}

/// The first stage may resign in any of them, since it may know only some of its pawns' moves.
pub fn spring(exam: &mut Exam, traps: &[Trap], may_resign: bool) -> Verdict {
    let games: Vec<Game> = traps.iter().map(|trap| trap.game(exam.variant())).collect();
    if games.iter().any(|game| game.moves().is_empty()) {
        exam.require("setboard")?;
    }
    let is_judge = !may_resign && traps.iter().any(|trap| trap.bait.is_some()) && judges_moves(exam)?;
    for (trap, game) in traps.iter().zip(&games) {
        ask_repeatedly(exam, game, may_resign)?;
        if let Some(bait) = trap.bait.filter(|_| is_judge)
            && !refuses(exam, game, bait)?
        {
            let why = read_move(game.position(), bait).expect_err("the bait is illegal");
            return Failure::wrong(format!("accepts the illegal move {bait} ({why})"));
        }
    }
    Ok(())
}

fn begin(exam: &mut Exam, game: &Game) -> Verdict {
    if exam.game.is_some() && !exam.session.features.has("reuse") {
        exam.restart()?;
    }
    exam.forget();
    exam.set_up(game);
    Ok(())
}

/// Asks for a move in one position until more tries are unlikely to bring a new answer.
pub fn ask_repeatedly(exam: &mut Exam, game: &Game, may_resign: bool) -> Verdict {
    let (deadline, mut answers) = (Instant::now() + TIME_PER_TRAP, Vec::new());
    for attempt in 1..=TRIES_PER_MOVE * (game.position().legal_moves().len() + 1) {
        begin(exam, game)?;
        if attempt > 1 {
            exam.remark = format!(" The script showed a fault on try {attempt}, so run it several times.");
        }
        exam.go();
        let reply = exam.reply()?;
        if reply.mv.is_none() && !may_resign {
            return Err(exam.needless_resignation());
        }
        answers.push(reply.mv);
        let is_steady = answers.iter().all(|&answer| answer == reply.mv);
        // One that prints its thinking has searched, and would most likely say the same again.
        let enough = if reply.thought.is_some() { 2 } else { SAME_ANSWERS };
        if is_steady && attempt >= enough || Instant::now() > deadline {
            break;
        }
    }
    exam.remark.clear();
    Ok(())
}

/// No stage asks an engine to check its opponent's moves. One that does, though, lays its generator open.
fn judges_moves(exam: &mut Exam) -> Verdict<bool> {
    // Without `ping`, a slow refusal could not be told from none.
    if !exam.session.features.has("ping") {
        return Ok(false);
    }
    let is_judge = refuses(exam, &exam.line("e4 f6 Qh5+"), "a7a6").unwrap_or(false);
    // Having taken the move, an engine may be in any state, or dead.
    if !is_judge {
        exam.restart()?;
    }
    Ok(is_judge)
}

fn refuses(exam: &mut Exam, game: &Game, bait: &str) -> Verdict<bool> {
    begin(exam, game)?;
    exam.session.send_move_text(bait);
    let mut is_refused = false;
    let settled = exam.settle(|_, line| {
        is_refused |= matches!(Output::parse(line), Output::IllegalMove(rest) if rest.contains(bait) || !rest.contains(':'));
        Ok(())
    });
    settled.map(|()| is_refused)
}

/// Tells the engine to move at the end of each of these finished games.
pub fn game_over(exam: &mut Exam, lines: &[&str]) -> Verdict {
    for (index, moves) in lines.iter().enumerate() {
        if index > 0 {
            exam.restart()?;
        }
        exam.set_up(&exam.line(moves));
        exam.go();
        await_result(exam)?;
    }
    Ok(())
}

/// In a finished game, expects the right result. The loser may also resign.
pub fn await_result(exam: &mut Exam) -> Verdict {
    let outcome = exam.game().outcome().expect("the line ends the game");
    let wanted = format!("\"{} {{{outcome}}}\"", outcome.result());
    let deadline = Instant::now() + exam.grader.patience;
    while let Some(line) = exam.session.process.read(deadline)? {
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
