//! Output that is not meant for xboard, but that xboard acts on.

use crate::grader::exam::{CheckResult, Exam, Explain};
use crate::grader::incident::{FLOOD, printed};
use crate::remote::cecp::Output;
use crate::remote::{Speaker, Transcript, excerpt};
use crate::session::{Problem, escape};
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

fn play_a_move(exam: &mut Exam) -> CheckResult {
    exam.new_game();
    exam.play("e2e4");
    exam.reply(true)?;
    // A pong would not wait for stderr.
    exam.step("! silent 0.3")
}

/// Looks for a bad line in the output of one move. To be evidence, it has to come again when it is forbidden.
fn forbid(exam: &mut Exam, find: impl Fn(&Transcript) -> Option<(&str, String)>) -> CheckResult {
    exam.trial(play_a_move)?;
    let Some((line, complaint)) = find(&exam.runner().connection.process.transcript) else { return Ok(()) };
    // Numbers may differ from run to run.
    let parts: Vec<String> = line.split(|c: char| c.is_ascii_digit()).map(escape).collect();
    let pattern = parts.join("*");
    let is_vague = !pattern.contains(char::is_alphabetic) || pattern.starts_with(' ');
    let pattern = if is_vague { escape(line).replacen(' ', "\\x20", 1) } else { pattern };
    exam.conversation.settings.push(format!("! never {pattern}"));
    let is_forbidden =
        |problem: &Problem| matches!(problem, Problem::Forbidden(_)).then(|| complaint.clone());
    exam.trial(|exam| play_a_move(exam).explain(is_forbidden))
}

fn output(transcript: &Transcript) -> impl DoubleEndedIterator<Item = &str> {
    transcript.lines.iter().filter(|line| line.speaker != Speaker::Gui).map(|line| line.text.as_str())
}

pub fn misread_text(exam: &mut Exam) -> CheckResult {
    let skips_comments = exam.candidate.features.has("debug");
    forbid(exam, |transcript| {
        let (line, meaning) =
            output(transcript).find_map(|line| Some((line, misreading(line, skips_comments)?)))?;
        Some((line, format!("prints \"{}\", which xboard takes for {meaning}", excerpt(line))))
    })
}

pub fn flood(exam: &mut Exam) -> CheckResult {
    forbid(exam, |transcript| {
        let line = output(transcript).filter(|line| !line.is_empty()).nth(FLOOD as usize / 2)?;
        let complaint = format!("floods its output with more than {FLOOD} lines for one move");
        (printed(transcript) > FLOOD).then_some((line, complaint))
    })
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
