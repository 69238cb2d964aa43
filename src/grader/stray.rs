//! Output that is not meant for xboard, but that xboard acts on.

use super::exam::Exam;
use super::failure::{Failure, Verdict};
use crate::remote::cecp::Output;
use crate::remote::{Speaker, Transcript, excerpt};
use logic::notation::looks_like_move;

/// xboard takes a line with one of these for the shell's word that the engine could not be started.
const FAILED_START: [&str; 6] =
    ["not found", "No such file", "Permission denied", "can't alloc", "unknown host", "No remote directory"];
/// Two moves' thinking is a few dozen lines.
const FLOOD: u64 = 10_000;

/// What xboard makes of a line that is no command.
fn misreading(line: &str, skips_comments: bool) -> Option<&'static str> {
    let is_safe = ["tell", "Error", "offer draw"].iter().any(|start| line.starts_with(start));
    if is_safe || Output::parse(line) != Output::Other || skips_comments && line.starts_with('#') {
        return None;
    }
    let names_a_winner = |side, other| {
        line.starts_with(side) && !line[5..].trim_start().starts_with('(') && !line.contains(other)
    };
    if line.contains("Draw") || line.contains("game is a draw") {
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

pub fn check(exam: &mut Exam) -> Verdict {
    exam.new_game();
    exam.play_text("e4");
    exam.reply()?;
    exam.settle(|_, _| Ok(()))?;
    exam.game = None;
    let skips_comments = exam.session.features.has("debug");
    for transcript in [exam.greeting(), exam.session.process.transcript()] {
        if printed(transcript) > FLOOD {
            return Failure::wrong(format!("floods its output with {} lines", printed(transcript)));
        }
        for line in transcript.lines.iter().filter(|line| line.speaker != Speaker::Gui) {
            if let Some(meaning) = misreading(&line.text, skips_comments) {
                return Failure::wrong(format!(
                    "prints \"{}\", which xboard takes for {meaning}",
                    excerpt(&line.text)
                ));
            }
        }
    }
    Ok(())
}

fn printed(transcript: &Transcript) -> u64 {
    transcript.dropped + transcript.lines.iter().filter(|line| line.speaker != Speaker::Gui).count() as u64
}

/// A sentence on what a silent engine printed instead of its answer.
pub fn last_words(transcript: &Transcript) -> Option<String> {
    if printed(transcript) > FLOOD {
        return Some(format!(" It floods its output with {} other lines.", printed(transcript)));
    }
    let Some(last) =
        transcript.lines.iter().rfind(|line| line.speaker != Speaker::Gui && !line.text.is_empty())
    else {
        return Some(" It prints nothing: is its output flushed after every line?".to_string());
    };
    let hint = match last.speaker {
        Speaker::Stderr => ", on stderr",
        _ if looks_like_move(&last.text) => ", without the word `move` before it",
        _ => "",
    };
    Some(format!(" Its last line is \"{}\"{hint}.", excerpt(&last.text)))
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
