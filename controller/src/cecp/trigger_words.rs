//! Words that xboard acts on wherever they stand in a line, even on stderr: `Draw` in a log loses a match game
//! as a false claim. xboard is case-sensitive, so capitals make the words safe.

/// xboard takes a line with one of these for a claim of a draw.
pub const DRAW_CLAIM: [&str; 2] = ["Draw", "game is a draw"];

/// xboard takes a line with one of these for the shell's error that the engine could not be started.
pub const FAILED_START: [&str; 6] =
    ["not found", "No such file", "Permission denied", "can't alloc", "unknown host", "No remote directory"];

/// These can make a line a draw offer, or the rejection of a move.
const OFFER_OR_REJECTION: [&str; 2] = ["offer", "llegal"];

/// In an error, these make xboard believe that we lack the command, and stop sending it.
const IN_ERRORS: [&str; 5] = ["analyze", "draw", "time", "otim", "protover"];

fn capitalise(text: &str, words: &[&str]) -> String {
    words.iter().fold(text.to_string(), |text, word| text.replace(word, &word.to_uppercase()))
}

/// Text that is safe inside any line.
pub(super) fn escape(text: &str) -> String {
    capitalise(text, &[&DRAW_CLAIM[..], &OFFER_OR_REJECTION, &FAILED_START].concat())
}

pub(crate) fn error(kind: &str, command: &str) -> String {
    capitalise(&escape(&format!("Error ({kind}): {command}")), &IN_ERRORS)
}

/// Any text as comment lines that xboard does not act on, each with its `label` and its line break.
///
/// ```
/// assert_eq!(controller::comment("log", "Draw?\nWhite mates"), "# log: DRAW?\n# log: White mates\n");
/// ```
pub fn comment(label: &str, message: &str) -> String {
    message.split(['\n', '\r']).map(|line| escape(&format!("# {label}: {line}\n"))).collect()
}
