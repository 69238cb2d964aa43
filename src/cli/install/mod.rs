//! The commands that print the files which an installation adds.

pub mod completions;
pub mod man;
