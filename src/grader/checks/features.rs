//! What an engine offers by declaring a feature, or by leaving one at its default.

use crate::grader::exam::{CheckError, CheckResult, Clock, Exam, Explain, LEGAL_MOVE};
use crate::grader::incident::Symptom;
use crate::session::Problem;

/// A position that no opening book has.
const OUT_OF_BOOK: &str = "a3 h6 h3 a6";

/// Explains a failure of one kind with a fixed text.
fn if_symptom(symptom: Symptom, text: &str) -> impl FnOnce(&Problem) -> Option<String> {
    move |problem| (Symptom::of(problem) == symptom).then(|| text.to_string())
}

pub fn ping(exam: &mut Exam) -> CheckResult {
    exam.require("ping")?;
    exam.trial(|exam| {
        exam.set_up(&exam.line(""));
        exam.go();
        exam.send("ping 7");
        exam.reply(true)
            .explain(if_symptom(Symptom::Other, "answers `go`, `ping` with the pong before its move"))?;
        exam.step("< pong 7").explain(|problem| match problem {
            Problem::Timeout(_) | Problem::Unexpected(_) => Some(format!("owes `pong 7`, but {problem}")),
            _ => None,
        })
    })
}

/// The engine may finish its move or drop it, but by the pong it must have done one or the other.
pub fn interruption(exam: &mut Exam) -> CheckResult {
    exam.require("ping")?;
    exam.trial(|exam| {
        exam.set_up(&exam.line(""));
        exam.go();
        exam.send("force");
        exam.send("ping 7");
        exam.step("<< pong 7")
            .explain(if_symptom(Symptom::Silence, "does not answer `ping` after `go` and `force`"))?;
        exam.step("! silent 0.3")
            .explain(if_symptom(Symptom::Other, "prints a move after `force` and the pong"))?;
        if exam.candidate.features.has("reuse") {
            exam.open_with("e2e4")?;
        }
        Ok(())
    })
}

pub fn sigint(exam: &mut Exam) -> CheckResult {
    exam.require("sigint")
        .map_err(|_| CheckError::NotAsked("declares sigint=0, as it should".to_string()))?;
    exam.trial(|exam| {
        exam.open_with("e2e4")?;
        exam.step("! interrupt")?;
        exam.play("<legal>");
        let text = "does not survive the SIGINT that xboard sends with this move";
        exam.reply(true)
            .map(drop)
            .explain(if_symptom(Symptom::Crash, text))
            .explain(if_symptom(Symptom::Silence, text))
    })
}

pub fn playother(exam: &mut Exam) -> CheckResult {
    exam.require("playother")?;
    exam.trial(|exam| {
        exam.set_up(&exam.line("e4"));
        exam.send("playother");
        exam.expect_silence("after `playother`, when it is Black's turn")?;
        exam.play("d7d5");
        exam.expect_move(LEGAL_MOVE).map(drop)
    })
}

pub fn analyze(exam: &mut Exam) -> CheckResult {
    // It holds by default, but a beginner who has never heard of it has promised nothing.
    if exam.candidate.features.value("analyze") != Some("1") {
        return Err(CheckError::NotAsked("does not declare analyze=1".to_string()));
    }
    exam.trial(|exam| {
        exam.set_up(&exam.line(OUT_OF_BOOK));
        exam.send("analyze");
        let any_depth: Vec<String> = (1..=9).map(|digit| format!("{digit}* * * * *")).collect();
        (exam.step(&format!("< {}", any_depth.join("|"))))
            .explain(if_symptom(Symptom::Silence, "prints no line of analysis"))
            .explain(if_symptom(Symptom::Other, "plays a move while it is analysing"))?;
        exam.send("exit");
        exam.send("force");
        exam.expect_silence("after `exit`, which only ends the analysis")?;
        exam.go();
        exam.expect_move(LEGAL_MOVE).map(drop)
    })
}

pub fn clock(exam: &mut Exam) -> CheckResult {
    const SECONDS: u64 = 5;
    exam.require("time")?;
    // The time control is generous, and only `time` tells that most of it is gone.
    exam.clock = Clock { seconds_left: SECONDS, ..Clock::FULL };
    exam.trial(|exam| {
        exam.set_up(&exam.line(OUT_OF_BOOK));
        exam.expect_silence("in force mode")?;
        exam.go();
        exam.step(&format!("! timeout {SECONDS}"))?;
        let text = format!("is still thinking when its last {SECONDS} s have run out");
        exam.expect_move(LEGAL_MOVE).map(drop).explain(if_symptom(Symptom::Silence, &text))
    })
}
