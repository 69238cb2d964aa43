//! Iterates over the games of a PGN file, and reports the invalid ones.

use crate::cli::language::{LanguageArg, explain};
use crate::cli::warn;
use crate::files;
use crate::pgn::{Problem, Reader, Record};
use anyhow::bail;
use logic::variants::Variant;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct GameFile {
    /// The games, as PGN; - is stdin
    pub file: PathBuf,
    /// The variant of games whose tags name none: chess, chess960, 3check, octad or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    #[command(flatten)]
    language: LanguageArg,
}

impl GameFile {
    /// Hands every good game to `visit`. The status is a failure if any game was bad.
    pub fn for_each(&self, mut visit: impl FnMut(Record) -> anyhow::Result<()>) -> anyhow::Result<ExitCode> {
        let name = files::display_name(&self.file);
        let (mut good, mut bad, mut is_foreign) = (0u64, 0u64, false);
        for game in Reader::new(files::open(&self.file)?, self.variant).with_language(self.language.language)
        {
            match game {
                Ok(record) => {
                    good += 1;
                    visit(record)?;
                }
                Err(error) if matches!(error.problem, Problem::Io(_)) => {
                    bail!("cannot read {name}: {}", error.problem)
                }
                Err(error) => {
                    bad += 1;
                    is_foreign |= error.problem.language().is_some();
                    warn(format!("{name}, game {}, {}", good + bad, explain(&error)));
                }
            }
        }
        match (good, bad) {
            (0, 0) => bail!("{name} holds no games"),
            (_, 0) => Ok(ExitCode::SUCCESS),
            (0, _) if is_foreign => bail!("{name} holds no good game"),
            (0, _) => bail!("{name} holds no good game; for games without a Variant tag, see --variant"),
            _ => {
                warn(format!("left out {bad} of {} games", good + bad));
                Ok(ExitCode::FAILURE)
            }
        }
    }
}
