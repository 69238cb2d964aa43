//! The first stage's commands. Any engine that can move one pawn can pass these checks.

use crate::grader::exam::{CheckResult, Exam, Explain, LEGAL_MOVE};
use crate::session::Problem;
use std::time::Duration;

/// xboard kills an engine a second after `quit`. A busy machine gets longer.
const TIME_TO_QUIT: Duration = Duration::from_secs(5);
/// Every pawn and knight leaves home, so no move from the start position is legal after these.
const ALL_MOVED: &str = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 Nd2 Nd7 Ne2 Ne7";
/// A knight's move to the edge, which is legal whatever the engine has played.
const QUIET_MOVE: &str = "<legal>";

pub fn handshake(exam: &mut Exam) -> CheckResult {
    let (features, variant) = (&exam.candidate.features, exam.candidate.variant.cecp_name());
    let (missing, complaint) = if !features.plays(exam.candidate.variant) {
        (
            format!("variants=*{variant}"),
            format!("leaves {variant} out of its `variants`, so xboard refuses the game"),
        )
    } else if features.is_empty() {
        ("done=1".into(), "sends no `feature` line, so xboard waits for one when it starts".into())
    } else if features.value("done") != Some("1") {
        ("done=1".into(), "never sends done=1, so xboard waits for more features when it starts".into())
    } else {
        return Ok(());
    };
    exam.conversation.skips_handshake = true;
    exam.trial(|exam| {
        exam.send("xboard");
        exam.send("protover 2");
        exam.step("! timeout 2")?;
        let is_silent = |problem: &Problem| matches!(problem, Problem::Timeout(_)).then(|| complaint.clone());
        exam.step(&format!("<< feature *{missing}*")).explain(is_silent)
    })
}

/// The engine has Black, and answers 1. e4.
fn answers_e4(exam: &mut Exam) -> CheckResult {
    exam.play("e2e4");
    exam.expect_move(LEGAL_MOVE).map(drop)
}

/// The engine has just moved, and answers the next move too. Its one pawn may be stuck by then.
fn keeps_its_side(exam: &mut Exam) -> CheckResult {
    exam.play(QUIET_MOVE);
    exam.reply(true).map(drop)
}

pub fn answers_as_black(exam: &mut Exam) -> CheckResult {
    exam.trial(|exam| {
        exam.new_game();
        exam.expect_silence("after `new`, before White has moved")?;
        answers_e4(exam)?;
        exam.expect_silence("after its move, when it is White's turn")
    })
}

/// As a game between two engines begins.
pub fn go(exam: &mut Exam) -> CheckResult {
    exam.trial(|exam| {
        exam.ask(&exam.line(""))?;
        exam.expect_silence("after its move, when it is Black's turn")?;
        keeps_its_side(exam)
    })
}

/// New Game and Machine White, with no `force` between them.
fn starts_as_white(exam: &mut Exam) -> CheckResult {
    exam.new_game();
    exam.go();
    exam.expect_move(LEGAL_MOVE)?;
    keeps_its_side(exam)
}

fn starts_as_white_soon(exam: &mut Exam) -> CheckResult {
    exam.step(&format!("! timeout {}", exam.candidate.short_timeout().as_secs_f32()))?;
    starts_as_white(exam)
}

pub fn machine_white(exam: &mut Exam) -> CheckResult {
    exam.trial(starts_as_white_soon)
}

pub fn force(exam: &mut Exam) -> CheckResult {
    // An engine may lose sight of its one pawn when somebody else moves it, but not move it illegally.
    for (moves, may_resign) in
        [("Nf3 Nf6 Ng1 Ng8 e4", false), (ALL_MOVED, true), (&format!("{ALL_MOVED} Rg1"), true)]
    {
        exam.trial(|exam| {
            exam.set_up(&exam.line(moves));
            exam.expect_silence("in force mode")?;
            exam.go();
            exam.reply(may_resign)
        })?;
    }
    Ok(())
}

pub fn change_of_sides(exam: &mut Exam) -> CheckResult {
    // Either knight blocks a pawn, which may be the engine's only one.
    for (opening, may_resign) in [("g1f3", true), ("b1c3", false)] {
        let has_moved = exam.trial(|exam| {
            exam.open_with(opening)?;
            exam.send("force");
            exam.go();
            if exam.reply(may_resign)?.is_none() {
                return Ok(false);
            }
            exam.send("force");
            exam.send(QUIET_MOVE);
            exam.expect_silence("in force mode")?;
            exam.go();
            exam.reply(true).map(|_| true)
        })?;
        if has_moved {
            break;
        }
    }
    Ok(())
}

pub fn new(exam: &mut Exam) -> CheckResult {
    let plays_black = |exam: &mut Exam| {
        exam.new_game();
        exam.expect_silence("after `new`, before White has moved")?;
        answers_e4(exam)?;
        keeps_its_side(exam)
    };
    // xboard gives such an engine a new process for each game.
    if !exam.candidate.features.has("reuse") {
        return exam.trial(plays_black);
    }
    exam.trial(|exam| {
        exam.set_up(&exam.line(ALL_MOVED));
        exam.go();
        exam.reply(true)?;
        exam.send("force");
        plays_black(exam)
    })?;
    // The game before ends with Black to move, which shows a side to move that `new` leaves as it was.
    let plays_white = |exam: &mut Exam| exam.ask(&exam.line("")).and_then(|_| keeps_its_side(exam));
    let mut next_games: Vec<fn(&mut Exam) -> CheckResult> = vec![plays_black, plays_white];
    next_games.extend(exam.try_out(starts_as_white_soon)?.map(|()| starts_as_white as fn(&mut Exam) -> _));
    next_games.into_iter().try_for_each(|next_game| {
        exam.trial(|exam| {
            exam.set_up(&exam.line("e4"));
            next_game(exam)
        })
    })
}

pub fn result(exam: &mut Exam) -> CheckResult {
    exam.require("reuse")?;
    exam.trial(|exam| {
        exam.open_with("d2d4")?;
        exam.send("result 0-1 {White resigns}");
        exam.send("force");
        exam.ask(&exam.line("")).map(drop)
    })
}

pub fn unknown_commands(exam: &mut Exam) -> CheckResult {
    exam.trial(|exam| {
        exam.new_game();
        ["computer", "nopost", "rating 1500 1500", "frobnicate 7"]
            .into_iter()
            .for_each(|command| exam.send(command));
        exam.expect_silence("in answer to a command that is no move")?;
        answers_e4(exam)
    })
}

pub fn quit(exam: &mut Exam) -> CheckResult {
    exam.trial(|exam| {
        // Only after a move is an engine without features known to have started.
        exam.ask(&exam.line(""))?;
        exam.send("quit");
        exam.step(&format!("! timeout {}", TIME_TO_QUIT.min(exam.candidate.settings.timeout).as_secs_f32()))?;
        let runs_on = |problem: &Problem| matches!(problem, Problem::StillRunning(_));
        exam.step("! ends").explain(|problem| runs_on(problem).then(|| "keeps running after `quit`".into()))
    })
}
