//! The controller's fatal errors.

use logic::link::LogicGone;
use std::io;

/// Why a conversation ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("cannot write to the GUI: {0}")]
    Output(io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error(transparent)]
    Logic(#[from] LogicGone),
}
