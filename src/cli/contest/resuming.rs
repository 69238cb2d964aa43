//! `--resume`: reads the `--pgn` file, and says what counts and what does not.

use super::Args;
use crate::cli::warn;
use crate::contest::resume::{self, Progress};
use crate::contest::{Conditions, Entrant, Schedule};
use crate::files::GameLog;
use anyhow::{Context, ensure};
use std::fs::File;

/// A file of other people's games could give a reason for each.
const MAX_REASONS: usize = 5;

impl Args {
    /// The games that are already played. Without `--resume` or without the file, there are none.
    pub(super) fn progress(
        &self,
        entrants: &[Entrant],
        conditions: &Conditions,
        schedule: &mut Schedule,
    ) -> anyhow::Result<Progress> {
        let Some(path) = self.pgn.as_deref().filter(|path| self.resume && path.exists()) else {
            return Ok(Progress::default());
        };
        let file = path.display();
        ensure!(path.is_file(), "cannot resume from {file}: it is not a regular file");
        // Refuses a file that is not PGN, before each of its lines is called a bad game.
        GameLog::open(path, &[])?;
        let on_invalid = |error| warn(format_args!("{file}: skipping a bad game: {error}"));
        let progress = resume::read(File::open(path)?, entrants, conditions, schedule, self.seed, on_invalid)
            .with_context(|| self.cannot_resume())?;
        for (reason, games) in progress.ignored.iter().take(MAX_REASONS) {
            warn(format_args!("{file}: {games} game(s) do not count: {reason}"));
        }
        if let more @ 1.. = progress.ignored.values().skip(MAX_REASONS).sum::<usize>() {
            warn(format_args!("{file}: {more} more game(s) do not count"));
        }
        if let games @ 1.. = progress.unchecked() {
            warn(format_args!(
                "{file}: {games} game(s) of release 1.1 count by their names, seed and time control; their \
                 programs, options, depth and node limits, openings and adjudication cannot be checked"
            ));
        }
        Ok(progress)
    }

    pub(super) fn cannot_resume(&self) -> String {
        format!("cannot resume from {}", self.pgn.clone().unwrap_or_default().display())
    }
}
