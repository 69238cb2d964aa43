//! Output that is not meant for xboard, but that xboard acts on.

use crate::grader::exam::Exam;
use crate::grader::failure::{CheckResult, Failure};
use crate::grader::finding::{FLOOD, printed};
use crate::remote::cecp::Output;
use crate::remote::{Speaker, excerpt};
use controller::trigger_words::{DRAW_CLAIM, FAILED_START};

/// What xboard makes of a line that is no command.
fn misreading(line: &str, skips_comments: bool) -> Option<&'static str> {
    let is_safe = ["tell", "Error", "offer draw"].iter().any(|start| line.starts_with(start));
    if is_safe || Output::parse(line) != Output::Other || skips_comments && line.starts_with('#') {
        return None;
    }
    let names_a_winner = |side, other| {
        line.starts_with(side) && !line[5..].trim_start().starts_with('(') && !line.contains(other)
    };
    if DRAW_CLAIM.iter().any(|phrase| line.contains(phrase)) {
        Some("a claim of a draw")
    } else if names_a_winner("White", "Black")
        || names_a_winner("Black", "White")
        || line.starts_with("checkmate")
    {
        Some("a claim of a win")
    } else {
        FAILED_START
            .iter()
            .any(|phrase| line.contains(phrase))
            .then_some("a sign that the engine did not start")
    }
}

fn listen_to_a_move(exam: &mut Exam) -> CheckResult {
    exam.new_game();
    exam.play_text("e4");
    exam.reply()?;
    exam.settle(|_, _| Ok(()))?;
    exam.game = None;
    Ok(())
}

pub fn misread_text(exam: &mut Exam) -> CheckResult {
    listen_to_a_move(exam)?;
    let skips_comments = exam.session.features.has("debug");
    let lines = exam.greeting.lines.iter().chain(&exam.session.process.transcript().lines);
    for line in lines.filter(|line| line.speaker != Speaker::Gui) {
        if let Some(meaning) = misreading(&line.text, skips_comments) {
            let text = excerpt(&line.text);
            return Failure::wrong(format!("prints \"{text}\", which xboard takes for {meaning}"));
        }
    }
    Ok(())
}

pub fn flood(exam: &mut Exam) -> CheckResult {
    listen_to_a_move(exam)?;
    match printed(&exam.greeting) + printed(exam.session.process.transcript()) {
        ..=FLOOD => Ok(()),
        lines => Failure::wrong(format!("floods its output with {lines} lines for one move")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_dangerous_text_is_flagged() {
        for line in ["Drawing the board", "White to move", "book.bin not found", "# Draw score 0"] {
            assert!(misreading(line, false).is_some(), "{line}");
        }
        for line in
            ["# Draw score 0", "1/2-1/2 {Draw by repetition}", "White (3):", "telluser book not found"]
        {
            assert_eq!(misreading(line, true), None, "{line}");
        }
    }
}
