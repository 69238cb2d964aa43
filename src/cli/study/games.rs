//! Iterates over the games of a PGN file, and reports the invalid ones.

use crate::cli::language::{PgnArgs, explain};
use crate::cli::warn;
use crate::files;
use crate::pgn::Record;
use anyhow::bail;
use logic::variants::Variant;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct GameFile {
    /// The games, as PGN; - is stdin
    pub file: PathBuf,
    /// The variant of games without a Variant tag: chess, chess960, 3check, octad or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    #[command(flatten)]
    pgn: PgnArgs,
}

impl GameFile {
    /// Calls `visit` with every valid game. The status is a failure if any game was invalid.
    pub fn for_each(&self, mut visit: impl FnMut(Record) -> anyhow::Result<()>) -> anyhow::Result<ExitCode> {
        let name = files::display_name(&self.file);
        let (mut valid, mut invalid, mut is_foreign) = (0u64, 0u64, false);
        let is_decoded = self.pgn.read(&self.file, self.variant, warn, |game, number| match game {
            Ok(record) => {
                valid += 1;
                visit(record)
            }
            Err(error) => {
                invalid += 1;
                is_foreign |= error.problem.language().is_some();
                warn(format!("{name}, game {number}, {}", explain(&error)));
                Ok(())
            }
        })?;
        match (valid, invalid) {
            (0, 0) => bail!("{name} holds no games"),
            (_, 0) => Ok(if is_decoded { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
            (0, _) if is_foreign => bail!("{name} holds no valid game"),
            (0, _) => bail!("{name} holds no valid game; for games without a Variant tag, see --variant"),
            _ => {
                warn(format!("skipped {invalid} of {} games", valid + invalid));
                Ok(ExitCode::FAILURE)
            }
        }
    }
}
