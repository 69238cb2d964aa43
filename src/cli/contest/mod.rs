//! `match`: plays two engines against each other, or more in a tournament.

mod args;
mod entry;
mod openings;
mod resuming;
mod scoreboard;
mod settings;
mod summary;

use crate::cli::{note, warn};
use crate::contest::{Adjudication, Conditions, EloModel, EngineFiles, Format, Schedule, Sprt, Tournament};
use crate::remote::Halt;
use anyhow::{Context, ensure};
pub use args::Args;
use logic::tablebase::Tablebase;
use logic::variants::Variant;
use scoreboard::Scoreboard;
pub use settings::{EngineCommand, option};
use std::collections::HashSet;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_GAMES: usize = 10;
/// An SPRT stops by itself, nearly always long before this.
const DEFAULT_SPRT_GAMES: usize = 100_000;

impl Args {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        self.sprt.iter_mut().for_each(|sprt| sprt.model = self.sprt_model);
        let halt = Halt::on_signals()?;
        let mut entrants = self.check_usage().and_then(|()| self.entrants(&halt)).unwrap_or_else(|message| {
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message + "\n").exit()
        });
        let adjudication = self.adjudication()?;
        let conditions = Conditions {
            files: entrants.iter().map(EngineFiles::of).collect(),
            openings: self.describe_openings(),
            referee: format!("{adjudication} margin={} timeout={}", self.margin, self.timeout.as_secs_f64()),
        };
        let (started, all_read_fen) = entry::start_all(&mut entrants)?;
        let format = if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin };
        let mut schedule = Schedule::new(format, entrants.len(), self.games());
        let progress = self.progress(&entrants, &conditions, &mut schedule)?;
        let seed = self.seed.or(progress.seed).unwrap_or_else(|| fastrand::u32(..).into());
        let openings = self.openings(seed, all_read_fen, &halt)?;
        let tournament = Tournament {
            entrants,
            schedule,
            kept_openings: progress.check_openings(&openings).with_context(|| self.cannot_resume())?,
            openings,
            seed,
            adjudication,
            margin: Duration::from_millis(self.margin.into()),
            conditions,
            concurrency: self.concurrency.into(),
            halt,
        };
        let mut scoreboard = Scoreboard::new(&self, &tournament, progress.scores())?;
        let done: HashSet<_> = progress.scores().map(|game| game.id).collect();
        drop(progress);
        if self.resume && !self.quiet {
            note(format_args!("Resuming after {} game(s).", done.len()));
        }
        if !scoreboard.is_complete() {
            tournament
                .run(&done, started, |id, played| scoreboard.add(id, &played))
                .context("cannot start a thread for each game (see --concurrency)")?;
        }
        scoreboard.finish()
    }

    fn check_usage(&self) -> Result<(), String> {
        let is_out_of_range = |sprt: Sprt| {
            sprt.model == EloModel::Normalized && sprt.elo0.abs().max(sprt.elo1.abs()) > Sprt::MAX_NORMALIZED
        };
        Err(match self.engines.len() {
            0 | 1 => "a match needs --engine at least twice".to_string(),
            3.. if self.sprt.is_some() => "--sprt compares two engines, and no more".to_string(),
            _ if self.sprt.is_some_and(is_out_of_range) => {
                format!("normalized --sprt bounds must lie between -{0} and {0}", Sprt::MAX_NORMALIZED)
            }
            _ if self.syzygy.is_some() && !matches!(self.variant, Variant::Chess | Variant::Chess960) => {
                format!("--syzygy is for chess and chess960, not for {}", self.variant)
            }
            _ => return Ok(()),
        })
    }

    fn adjudication(&self) -> anyhow::Result<Adjudication> {
        let tablebase = self.syzygy.as_ref().map(Tablebase::open).map(Arc::new);
        if let Some(tablebase) = &tablebase {
            tablebase.errors().for_each(warn);
            ensure!(tablebase.max_pieces() > 0, "--syzygy has no usable tablebases");
        }
        Ok(Adjudication { resign: self.resign, draw: self.draw, max_moves: self.max_moves, tablebase })
    }

    fn games(&self) -> usize {
        let default = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        self.games.map_or(default, |games| games as usize)
    }
}
