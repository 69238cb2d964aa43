//! What can be wrong with a file of games or positions.

use super::{GameResult, Language, MAX_GAME_TEXT, MAX_NESTING, MAX_TAGS};
use logic::game::{MAX_PLIES, PlayError};
use logic::notation::{FenError, MoveError};
use logic::variants::UnknownVariant;

/// A game or position that could not be read. Reading goes on with the next, except after [`Problem::Io`].
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ReadError {
    /// The line number, from 1.
    pub line: usize,
    pub problem: Problem,
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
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
    #[error("cannot read {text:?}: the piece letters look {}", language.name)]
    Language { text: String, language: Language },
    #[error("Black's move {number} is missing before {text:?}")]
    MissingMove { number: usize, text: String },
    #[error("{0:?} comes after the game's result")]
    AfterResult(String),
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
    #[error("a {0} cannot be longer than 1 MiB")]
    TooLong(&'static str),
    #[error("variations cannot nest more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("a game cannot be longer than {MAX_PLIES} plies")]
    TooManyPlies,
    #[error("a game cannot have more than {MAX_TAGS} tags or {} MiB of text", MAX_GAME_TEXT >> 20)]
    TooBig,
}

/// A problem in a game that could still be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Warning {
    #[display("line {line}: the Result tag says {tag}, but the moves end with {marker}; the tag is kept")]
    ResultMismatch { line: usize, tag: GameResult, marker: GameResult },
    #[display("line {line}: the moves end without a result, so the game may be cut off")]
    Truncated { line: usize },
}

impl Problem {
    /// The language in which the refused game seems to be written.
    pub fn language(&self) -> Option<Language> {
        if let Problem::Language { language, .. } = self { Some(*language) } else { None }
    }
}

/// Why a [`Record`](super::Record) was not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("the game has no such path")]
    NoSuchPath,
    #[error("no move has been played here")]
    NoMove,
    #[error("this is the main line already")]
    NoVariation,
    #[error(transparent)]
    Illegal(#[from] PlayError),
    #[error("variations cannot nest more than {MAX_NESTING} deep")]
    TooDeep,
}

/// As much of a bad text as a message needs.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
