//! The ways in which an engine can let us down.

use logic::notation::MoveError;

/// Why a conversation with an engine cannot go on. `Display` continues a sentence that names the engine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("cannot be started: {0}")]
    CannotStart(String),
    /// The engine is sound, but cannot do what the user asks.
    #[error("{0}")]
    Unable(String),
    /// The text says how.
    #[error("{0}")]
    Exited(String),
    #[error("does not send {0}")]
    Silent(&'static str),
    #[error("has stopped reading its input")]
    Deaf,
    #[error("loses on time")]
    OutOfTime,
    #[error("makes an illegal move, {text} ({reason})")]
    IllegalMove { text: String, reason: MoveError },
    #[error("refuses legal input with \"{0}\"")]
    Refusal(String),
    #[error("makes a false claim, \"{0}\"")]
    FalseClaim(String),
    /// No fault of the engine's: we were told to stop.
    #[error("was interrupted")]
    Halted,
}

/// As much of an engine's text as a message needs, without the controls that would steer a terminal.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 160;
    let mut letters = text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut shown: String = letters.by_ref().take(LENGTH).collect();
    shown.extend(letters.next().map(|_| '…'));
    shown
}
