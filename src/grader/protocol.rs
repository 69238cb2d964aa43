//! The first stage's commands. Any engine that can move a pawn can pass these checks.

use super::exam::Exam;
use super::failure::{Failure, Verdict};
use crate::remote::Fault;
use logic::models::Kind;
use logic::variants::Position;
use std::time::{Duration, Instant};

/// xboard kills an engine a second after `quit`. A busy machine gets a little longer.
const TIME_TO_QUIT: Duration = Duration::from_secs(3);

pub fn handshake(exam: &mut Exam) -> Verdict {
    let (features, seconds) = (&exam.session.features, exam.grader.patience.as_secs_f32());
    match features.value("done") {
        Some("1") => Ok(()),
        Some(_) => Failure::wrong(format!("sends done=0, but no done=1 within {seconds} s")),
        None if features.is_empty() => Failure::wrong(format!("sends no `feature` line within {seconds} s")),
        None => Failure::wrong("never sends done=1, so xboard waits for more features at every start"),
    }
}

/// Plays a quiet move at the edge, which is legal and blocks no pawn whatever the engine's first move was.
fn play_a_quiet_move(exam: &mut Exam) {
    let position = exam.game().position();
    let moves = position.legal_moves();
    let is_knight = |square| position.board().kind(Kind::Knight).contains(square);
    let mv = moves.iter().find(|mv| is_knight(mv.from()) && mv.to().file() == 7).unwrap_or(&moves[0]);
    exam.play(*mv);
}

pub fn answers_as_black(exam: &mut Exam) -> Verdict {
    exam.new_game();
    exam.send("random");
    exam.expect_silence("after `new`, before White has moved")?;
    exam.play_text("e4");
    exam.expect_move()?;
    exam.expect_silence("after its move, when it is White's turn")
}

pub fn go(exam: &mut Exam) -> Verdict {
    exam.new_game();
    exam.go();
    exam.expect_move()?;
    exam.expect_silence("after its move, when it is Black's turn")?;
    play_a_quiet_move(exam);
    exam.reply().map(drop)
}

pub fn force(exam: &mut Exam) -> Verdict {
    // A pawn has left each file on which an engine that ignored these moves would most likely start.
    for moves in ["e4 d5", "d4 a6 a3", "a3 e6 h3 h6"] {
        exam.set_up(&exam.line(moves));
        exam.expect_silence("in force mode")?;
        exam.go();
        exam.expect_move()?;
        exam.restart()?;
    }
    Ok(())
}

pub fn change_of_sides(exam: &mut Exam) -> Verdict {
    exam.new_game();
    exam.play_text("a3");
    exam.expect_move()?;
    exam.send("force");
    exam.go();
    exam.expect_move()?;
    exam.send("force");
    play_a_quiet_move(exam);
    exam.expect_silence("in force mode")?;
    exam.go();
    exam.reply().map(drop)
}

pub fn new(exam: &mut Exam) -> Verdict {
    // Every pawn moves, so an engine that keeps this board has no move that is legal on a fresh one.
    exam.set_up(&exam.line("a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 Nd2 Nd7 Ne2 Ne7"));
    exam.go();
    exam.reply()?;
    exam.send("force");
    exam.new_game();
    exam.expect_silence("after `new`, before White has moved")?;
    exam.play_text("e4");
    exam.expect_move().map(drop)
}

pub fn result(exam: &mut Exam) -> Verdict {
    exam.require("reuse")?;
    exam.new_game();
    exam.play_text("d4");
    exam.expect_move()?;
    exam.send("result 0-1 {White resigns}");
    exam.send("force");
    exam.new_game();
    exam.go();
    exam.expect_move().map(drop)
}

/// Only the king can answer this check, so a pawn mover has to resign.
pub fn resign(exam: &mut Exam) -> Verdict {
    exam.set_up(&exam.line("e4 e5 Qh5 Nc6 Qxf7+"));
    exam.go();
    exam.reply().map(drop)
}

pub fn unknown_commands(exam: &mut Exam) -> Verdict {
    exam.new_game();
    for command in ["computer", "nopost", "rating 1500 1500", "frobnicate 7"] {
        exam.send(command);
    }
    exam.expect_silence("in answer to a command that is no move")?;
    exam.play_text("e4");
    exam.expect_move().map(drop)
}

pub fn quit(exam: &mut Exam) -> Verdict {
    exam.new_game();
    exam.game = None;
    exam.settle(|_, _| Ok(()))?;
    exam.send("quit");
    let deadline = Instant::now() + TIME_TO_QUIT.min(exam.grader.patience);
    loop {
        match exam.session.process.read(deadline) {
            Ok(Some(_)) => {}
            Ok(None) => return Failure::wrong("keeps running after `quit`"),
            Err(Fault::Exited(_)) if exam.session.process.has_left_by_itself() => return Ok(()),
            Err(fault) => return Err(fault.into()),
        }
    }
}
