//! What can be wrong with a file of games or positions.

use super::{GameResult, MAX_GAME_TEXT, MAX_NESTING, MAX_TAGS};
use crate::rules::game::MAX_PLIES;
use crate::rules::notation::{FenError, MoveError};
use crate::rules::variants::UnknownVariant;

/// A game or position that could not be read. Reading goes on with the next, except after [`Problem::Io`].
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ReadError {
    /// Where the fault is, counted from 1.
    pub line: usize,
    /// What it is.
    pub problem: Problem,
}

/// The cause of a [`ReadError`]. `Display` gives it in words.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Problem {
    #[error("{0}")]
    Io(std::io::Error),
    #[error("{0}")]
    Variant(UnknownVariant),
    #[error("bad position: {0}")]
    Position(FenError),
    #[error("cannot play {text:?} for {turn}: {reason}")]
    Move { text: String, turn: String, reason: MoveError },
    #[error("{0:?} is not a move; text inside a game belongs in {{braces}}")]
    StrayText(String),
    #[error("a tag must look like [Name \"value\"]")]
    Tag,
    #[error("the comment that starts here is never closed")]
    OpenComment,
    #[error("the variation that starts here is never closed")]
    OpenVariation,
    #[error("\")\" closes no variation")]
    NoVariation,
    #[error("a variation must follow the move that it replaces")]
    EarlyVariation,
    #[error("the Result tag says {tag}, but the moves end with {marker}")]
    TwoResults { tag: GameResult, marker: GameResult },
    #[error("a {0} cannot be longer than 1 MiB")]
    TooLong(&'static str),
    #[error("variations cannot nest more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("a game cannot be longer than {MAX_PLIES} plies")]
    TooManyPlies,
    #[error("a game cannot have more than {MAX_TAGS} tags or {} MiB of text", MAX_GAME_TEXT >> 20)]
    TooBig,
}

/// As much of a faulty text as a message needs.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
