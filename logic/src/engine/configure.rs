//! Changing the engine's options. Whatever can fail is tried before the old value is let go.

use super::{Engine, Setting, SettingError, Settings};
use crate::book::Book;
use crate::evaluator::nnue::Network;
use crate::search::tt::TranspositionTable;
use crate::search::{self, Pages};
use crate::tablebase::Tablebase;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

/// A folder of cut-off downloads should not bury the user in messages.
const MOST_PROBLEMS_TOLD: usize = 3;

fn within(value: u32, range: RangeInclusive<u32>) -> Result<u32, SettingError> {
    if range.contains(&value) { Ok(value) } else { Err(SettingError::OutOfRange { value, range }) }
}

impl Engine {
    /// The present value of every option.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes an option.
    pub fn set(&mut self, setting: Setting) -> Result<(), SettingError> {
        let judgement = |settings: &Settings| {
            (super::Strength::of(settings), settings.evaluator, settings.syzygy_probe_limit)
        };
        let before = judgement(&self.settings);
        match setting {
            Setting::HashMegabytes(megabytes) => {
                self.resize_table(within(megabytes, Settings::HASH_MEGABYTES)?)?
            }
            Setting::ClearHash => self.forget(),
            Setting::Threads(threads) => self.set_threads(within(threads, Settings::THREADS)?)?,
            Setting::Level(level) => self.settings.level = within(level, Settings::LEVELS)?,
            Setting::LimitStrength(limited) => self.settings.limit_strength = limited,
            Setting::Elo(elo) => self.settings.elo = within(elo, Settings::ELO)?,
            Setting::Seed(seed) => {
                self.settings.seed = seed;
                self.draw_seed();
            }
            Setting::Evaluator(kind) => self.settings.evaluator = kind,
            Setting::Resign(centipawns) => self.settings.resign = centipawns,
            Setting::MultiPv(lines) => self.settings.lines = within(lines, Settings::LINES)?,
            Setting::MoveOverhead(time) => self.settings.move_overhead = time,
            Setting::Random(random) => self.settings.random = random,
            Setting::OwnBook(used) => self.settings.own_book = used,
            Setting::BookFile(path) => {
                self.book = (!path.is_empty()).then(|| Book::open(&path)).transpose()?;
                self.settings.book_file = path;
            }
            Setting::EvalFile(path) => self.load_network(path)?,
            Setting::SyzygyPath(path) => self.load_tablebase(path)?,
            Setting::SyzygyProbeLimit(pieces) => {
                self.settings.syzygy_probe_limit = within(pieces, Settings::SYZYGY_PROBE_LIMIT)?;
                self.tablebase.limit_to(pieces);
            }
        }
        // What another judge left in the tables would mislead the new one.
        if judgement(&self.settings) != before {
            self.forget();
        }
        Ok(())
    }

    fn resize_table(&mut self, megabytes: u32) -> Result<(), SettingError> {
        if megabytes != self.settings.hash_megabytes {
            let table = TranspositionTable::new(megabytes as usize);
            self.table = table.map_err(|cause| SettingError::Memory { megabytes, cause })?;
            self.settings.hash_megabytes = megabytes;
        }
        Ok(())
    }

    fn set_threads(&mut self, threads: u32) -> Result<(), SettingError> {
        if threads > self.settings.threads {
            search::try_threads(threads).map_err(|cause| SettingError::Threads { threads, cause })?;
        }
        self.memories.resize_with(threads as usize, Pages::single);
        self.settings.threads = threads;
        Ok(())
    }

    fn load_network(&mut self, path: String) -> Result<(), SettingError> {
        match (!path.is_empty()).then(|| Network::open(Path::new(&path))).transpose() {
            Ok(network) => self.network = network.map(Arc::new),
            Err(cause) => return Err(SettingError::Network { path, cause }),
        }
        self.settings.eval_file = path;
        self.forget();
        Ok(())
    }

    fn load_tablebase(&mut self, path: String) -> Result<(), SettingError> {
        // xboard repeats the path before every game.
        let is_sound = self.tablebase.problems().is_empty() && self.tablebase.faults().next().is_none();
        if path == self.settings.syzygy_path && is_sound {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.tablebase, Tablebase::open(&path));
        self.tablebase.limit_to(self.settings.syzygy_probe_limit);
        if self.tablebase.file_count() != before.file_count() {
            self.forget();
        }
        self.settings.syzygy_path = path;
        let problems = self.tablebase.problems();
        let mut told: Vec<String> =
            problems.iter().take(MOST_PROBLEMS_TOLD).map(ToString::to_string).collect();
        if problems.len() > told.len() {
            told.push(format!("and {} more", problems.len() - told.len()));
        }
        if told.is_empty() { Ok(()) } else { Err(SettingError::Tablebases(told.join("; "))) }
    }
}
