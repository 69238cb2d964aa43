//! Errors in talking to an engine.

use logic::notation::MoveError;

/// Why a conversation with an engine cannot go on. `Display` continues a sentence that names the engine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    #[error("cannot be started: {0}")]
    CannotStart(String),
    /// The engine works, but does not support what the user asks for.
    #[error("{0}")]
    Unsupported(String),
    /// The text has the exit status and the tail of stderr.
    #[error("{0}")]
    Exited(String),
    #[error("does not send {0}")]
    NoReply(&'static str),
    #[error("has stopped reading its input")]
    NotReading,
    #[error("loses on time")]
    OutOfTime,
    #[error("makes an illegal move, {text} ({reason})")]
    IllegalMove { text: String, reason: MoveError },
    #[error("refuses legal input with \"{0}\"")]
    Refusal(String),
    #[error("makes a false claim, \"{0}\"")]
    FalseClaim(String),
    /// Not the engine's error: we were told to stop.
    #[error("was interrupted")]
    Halted,
}

/// Truncates an engine's text for a message, and blanks control characters.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 160;
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = chars.by_ref().take(LENGTH).collect();
    shown.extend(chars.next().map(|_| '…'));
    shown
}
