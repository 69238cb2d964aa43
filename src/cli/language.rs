//! The `--language` flag of the commands that read games.

use crate::pgn::{Language, ReadError};

#[derive(Clone, Copy, clap::Args)]
pub struct LanguageArg {
    /// The language of the piece letters in PGN: en, de, es, fr, it, nl, pt, ru and others
    #[arg(long, value_name = "L", default_value_t)]
    pub language: Language,
}

/// Why a game was refused, and the flag that would read it.
pub fn explain(error: &ReadError) -> String {
    match error.problem.language() {
        Some(language) => format!("{error}; try --language {language}"),
        None => error.to_string(),
    }
}
