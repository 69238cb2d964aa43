//! What an engine promises by declaring a feature, or by leaving one at its default.

use crate::grader::exam::{Clock, Exam};
use crate::grader::failure::{CheckResult, Failure};
use crate::remote::cecp::Output;
use crate::remote::{Fault, excerpt};
use logic::variants::Position;
use std::time::{Duration, Instant};

/// How long a move that should not come is waited for.
const AFTERMATH: Duration = Duration::from_millis(300);

pub fn ping(exam: &mut Exam) -> CheckResult {
    exam.require("ping")?;
    exam.set_up(&exam.line(""));
    exam.go();
    let (number, deadline) = (exam.session.send_ping(), Instant::now() + exam.timeout());
    let mut has_moved = false;
    loop {
        let line = exam.session.process.expect(deadline, "pong")?;
        match Output::parse(&line.text) {
            Output::Move(_) | Output::Resign => has_moved = true,
            Output::Pong(echo) if echo != number => {
                return Failure::wrong(format!("answers `ping {number}` with `pong {}`", excerpt(echo)));
            }
            Output::Pong(_) if has_moved => return Ok(()),
            Output::Pong(_) => return Failure::wrong("answers `go`, `ping` with the pong before its move"),
            _ => {}
        }
    }
}

/// The engine may finish its move or drop it, but by the pong it must have done one or the other.
pub fn interruption(exam: &mut Exam) -> CheckResult {
    exam.require("ping")?;
    exam.set_up(&exam.line(""));
    exam.go();
    exam.send("force");
    exam.settle(|_, _| Ok(()))?;
    let deadline = Instant::now() + AFTERMATH;
    while let Some(line) = exam.session.process.read(deadline)? {
        if let Output::Move(_) = Output::parse(&line.text) {
            return Failure::wrong(format!("prints \"{}\" after `force` and the pong", excerpt(&line.text)));
        }
    }
    if exam.session.features.has("reuse") {
        exam.new_game();
        exam.play_text("e4");
        exam.expect_move()?;
    }
    Ok(())
}

pub fn sigint(exam: &mut Exam) -> CheckResult {
    exam.require("sigint").map_err(|_| Failure::NotAsked("declares sigint=0, as it should".to_string()))?;
    exam.new_game();
    exam.play_text("e4");
    exam.expect_move()?;
    exam.session.process.interrupt();
    let mv = exam.game().position().legal_moves()[0];
    exam.play(mv);
    match exam.reply() {
        Err(Failure::Fault(Fault::Exited(_) | Fault::OutOfTime)) => {
            exam.remark =
                " The script cannot send the signal: type its commands, then press Ctrl-C.".to_string();
            Failure::wrong("does not survive the SIGINT that xboard sends with this move")
        }
        reply => reply.map(drop),
    }
}

pub fn playother(exam: &mut Exam) -> CheckResult {
    exam.require("playother")?;
    exam.set_up(&exam.line("e4"));
    exam.send("playother");
    exam.expect_silence("after `playother`, when it is Black's turn")?;
    exam.play_text("d5");
    exam.expect_move().map(drop)
}

pub fn analyze(exam: &mut Exam) -> CheckResult {
    // It holds by default, but a beginner who has never heard of it has promised nothing.
    if exam.session.features.value("analyze") != Some("1") {
        return Err(Failure::NotAsked("does not declare analyze=1".to_string()));
    }
    exam.set_up(&exam.line("a3 h6 h3 a6"));
    exam.send("analyze");
    let deadline = Instant::now() + exam.timeout();
    loop {
        match Output::parse(&exam.session.process.expect(deadline, "a line of analysis")?.text) {
            Output::Thinking(_) => break,
            Output::Move(_) => return Failure::wrong("plays a move while it is analysing"),
            _ => {}
        }
    }
    exam.send("exit");
    exam.send("force");
    exam.expect_silence("after `exit`, which only ends the analysis")?;
    exam.go();
    exam.expect_move().map(drop)
}

pub fn clock(exam: &mut Exam) -> CheckResult {
    const CLOCK: Duration = Duration::from_secs(5);
    exam.require("time")?;
    // The time control is generous, and only `time` tells that most of it is gone.
    exam.clock = Clock { remaining: CLOCK, ..Clock::FULL };
    exam.set_up(&exam.line("a3 h6 h3 a6"));
    exam.go();
    match exam.reply_within(CLOCK) {
        Err(Failure::Fault(Fault::OutOfTime)) => {
            Failure::wrong(format!("is still thinking when its last {CLOCK:?} have run out"))
        }
        reply => reply?.mv.map(drop).ok_or_else(|| exam.needless_resignation()),
    }
}
