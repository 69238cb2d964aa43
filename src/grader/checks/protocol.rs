//! The first stage's commands. Any engine that can move one pawn can pass these checks.

use crate::grader::exam::Exam;
use crate::grader::failure::{CheckResult, Failure};
use crate::remote::Fault;
use logic::models::{Kind, Move};
use logic::variants::Position;
use std::time::{Duration, Instant};

/// xboard kills an engine a second after `quit`. A busy machine gets longer.
const TIME_TO_QUIT: Duration = Duration::from_secs(5);
/// Every pawn and knight leaves home, so no move from the first position is legal after these.
const ALL_MOVED: &str = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 Nd2 Nd7 Ne2 Ne7";

pub fn handshake(exam: &mut Exam) -> CheckResult {
    let (features, variant) = (&exam.session.features, exam.candidate.variant);
    if !features.plays(variant) {
        Failure::wrong(format!(
            "leaves {} out of its `variants`, so xboard refuses the game",
            variant.cecp_name()
        ))
    } else if features.is_empty() {
        Failure::wrong("sends no `feature` line, so xboard waits for one when it starts")
    } else if features.value("done").is_none() {
        Failure::wrong("never sends done=1, so xboard waits for more features when it starts")
    } else {
        Ok(())
    }
}

/// A knight's move to the edge, which is legal whatever the engine's first move was, and gives no check.
fn quiet_move(exam: &Exam) -> Move {
    let position = exam.game().position();
    let moves = position.legal_moves();
    let is_quiet = |mv: &&Move| position.moving_piece(**mv).kind() == Kind::Knight && mv.to().file() == 7;
    *moves.iter().find(is_quiet).unwrap_or(&moves[0])
}

pub fn answers_as_black(exam: &mut Exam) -> CheckResult {
    exam.new_game();
    exam.expect_silence("after `new`, before White has moved")?;
    exam.play_text("e4");
    exam.expect_move()?;
    exam.expect_silence("after its move, when it is White's turn")
}

/// As a game between two engines begins.
pub fn go(exam: &mut Exam) -> CheckResult {
    exam.set_up(&exam.line(""));
    exam.go();
    exam.expect_move()?;
    exam.expect_silence("after its move, when it is Black's turn")?;
    exam.play(quiet_move(exam));
    exam.reply().map(drop)
}

pub fn machine_white(exam: &mut Exam) -> CheckResult {
    exam.new_game();
    exam.go();
    let reply = exam.reply_within(exam.candidate.short_timeout())?;
    reply.mv.map(drop).ok_or_else(|| exam.needless_resignation())
}

pub fn force(exam: &mut Exam) -> CheckResult {
    // An engine may lose sight of its one pawn when somebody else moves it, but not move it illegally.
    for (moves, may_resign) in
        [("Nf3 Nf6 Ng1 Ng8 e4", false), (ALL_MOVED, true), (&format!("{ALL_MOVED} Rg1"), true)]
    {
        exam.restart()?;
        exam.set_up(&exam.line(moves));
        exam.expect_silence("in force mode")?;
        exam.go();
        if exam.reply()?.mv.is_none() && !may_resign {
            return Err(exam.needless_resignation());
        }
    }
    Ok(())
}

pub fn change_of_sides(exam: &mut Exam) -> CheckResult {
    // Either knight blocks a pawn, which may be the engine's only one.
    for opening in ["Nf3", "Nc3"] {
        exam.restart()?;
        exam.new_game();
        exam.play_text(opening);
        exam.expect_move()?;
        exam.send("force");
        exam.go();
        if exam.reply()?.mv.is_some() {
            exam.send("force");
            exam.relay(quiet_move(exam));
            exam.expect_silence("in force mode")?;
            exam.go();
            return exam.reply().map(drop);
        }
    }
    Err(exam.needless_resignation())
}

pub fn new(exam: &mut Exam) -> CheckResult {
    exam.ask(&exam.line(ALL_MOVED))?;
    if exam.session.features.has("reuse") {
        exam.send("force");
    } else {
        exam.restart()?;
    }
    exam.new_game();
    exam.expect_silence("after `new`, before White has moved")?;
    exam.play_text("e4");
    exam.expect_move().map(drop)
}

pub fn result(exam: &mut Exam) -> CheckResult {
    exam.require("reuse")?;
    exam.new_game();
    exam.play_text("d4");
    exam.expect_move()?;
    exam.send("result 0-1 {White resigns}");
    exam.send("force");
    exam.ask(&exam.line(""))?.mv.map(drop).ok_or_else(|| exam.needless_resignation())
}

pub fn unknown_commands(exam: &mut Exam) -> CheckResult {
    exam.new_game();
    for command in ["computer", "nopost", "rating 1500 1500", "frobnicate 7"] {
        exam.send(command);
    }
    exam.expect_silence("in answer to a command that is no move")?;
    exam.play_text("e4");
    exam.expect_move().map(drop)
}

pub fn quit(exam: &mut Exam) -> CheckResult {
    // Only after a move is an engine without features known to have started.
    exam.ask(&exam.line(""))?;
    exam.game = None;
    exam.send("quit");
    let deadline = Instant::now() + TIME_TO_QUIT.min(exam.timeout());
    loop {
        match exam.session.process.read(deadline) {
            Ok(Some(_)) => {}
            Ok(None) => return Failure::wrong("keeps running after `quit`"),
            Err(Fault::Exited(_)) if exam.session.process.has_exited() => return Ok(()),
            Err(fault) => return Err(fault.into()),
        }
    }
}
