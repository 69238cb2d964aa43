//! Changing the engine's options. Whatever can fail is tried before the old value is dropped.

use super::Engine;
use crate::book::Book;
use crate::evaluator::nnue::Network;
use crate::search::TranspositionTable;
use crate::settings::{Setting, SettingError, Settings};
use crate::tablebase::Tablebase;
use crate::variants::Variant;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

/// A folder of truncated downloads should not flood the user with messages.
const MAX_PROBLEMS_SHOWN: usize = 3;

fn in_range(value: u32, range: RangeInclusive<u32>) -> Result<u32, SettingError> {
    if range.contains(&value) { Ok(value) } else { Err(SettingError::OutOfRange { value, range }) }
}

impl Engine {
    /// The current value of every option.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Fails if `EvalFile` names a network that does not support `variant`, which then gets the built-in one.
    pub fn check_network(&self, variant: Variant) -> Result<(), SettingError> {
        let result = self
            .evaluators
            .network
            .as_ref()
            .map_or(Ok(()), |network| Network::check_compatible(network.variant(), variant));
        result.map_err(|cause| SettingError::Network { path: self.settings.eval_file.clone(), cause })
    }

    /// Changes an option.
    pub fn set(&mut self, setting: Setting) -> Result<(), SettingError> {
        let scoring = |settings: &Settings| (settings.evaluator, settings.syzygy_probe_limit);
        let before = scoring(&self.settings);
        match setting {
            Setting::HashMegabytes(megabytes) => {
                self.resize_table(in_range(megabytes, Settings::HASH_MEGABYTES)?)?
            }
            Setting::ClearHash => self.pool.clear(),
            Setting::Threads(threads) => self.set_threads(in_range(threads, Settings::THREADS)?)?,
            Setting::Level(level) => {
                (self.settings.level, self.settings.rating) = (in_range(level, Settings::LEVELS)?, 0)
            }
            Setting::Rating(rating) => self.settings.rating = in_range(rating, Settings::RATING)?,
            Setting::HumanPace(is_on) => self.settings.human_pace = is_on,
            Setting::LimitStrength(limited) => self.settings.limit_strength = limited,
            Setting::Elo(elo) => self.settings.elo = in_range(elo, Settings::ELO)?,
            Setting::Seed(seed) => {
                self.settings.seed = seed;
                self.reseed();
            }
            Setting::Evaluator(kind) => self.settings.evaluator = kind,
            Setting::Resign(centipawns) => self.settings.resign = centipawns,
            Setting::MultiPv(lines) => self.settings.multi_pv = in_range(lines, Settings::MULTI_PV)?,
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
                self.settings.syzygy_probe_limit = in_range(pieces, Settings::SYZYGY_PROBE_LIMIT)?;
                self.tablebase.set_probe_limit(pieces);
            }
        }
        // Scores from the old settings would mislead the search.
        if scoring(&self.settings) != before {
            self.pool.clear();
        }
        Ok(())
    }

    fn resize_table(&mut self, megabytes: u32) -> Result<(), SettingError> {
        if megabytes != self.settings.hash_megabytes {
            let table = TranspositionTable::new(megabytes as usize);
            self.pool.tt = table.map_err(|cause| SettingError::Memory { megabytes, cause })?;
            self.settings.hash_megabytes = megabytes;
        }
        Ok(())
    }

    fn set_threads(&mut self, threads: u32) -> Result<(), SettingError> {
        self.pool.resize(threads as usize).map_err(|cause| SettingError::Threads { threads, cause })?;
        self.settings.threads = threads;
        Ok(())
    }

    fn load_network(&mut self, path: String) -> Result<(), SettingError> {
        match (!path.is_empty()).then(|| Network::open(Path::new(&path))).transpose() {
            Ok(network) => self.evaluators.network = network.map(Arc::new),
            Err(cause) => return Err(SettingError::Network { path, cause }),
        }
        self.settings.eval_file = path;
        self.pool.clear();
        Ok(())
    }

    fn load_tablebase(&mut self, path: String) -> Result<(), SettingError> {
        // xboard repeats the path before every game.
        let is_valid = self.tablebase.errors().next().is_none();
        if path == self.settings.syzygy_path && is_valid {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.tablebase, Tablebase::open(&path));
        self.tablebase.set_probe_limit(self.settings.syzygy_probe_limit);
        if self.tablebase.file_count() != before.file_count() {
            self.pool.clear();
        }
        self.settings.syzygy_path = path;
        let problems = Vec::from_iter(self.tablebase.errors());
        let mut shown: Vec<String> =
            problems.iter().take(MAX_PROBLEMS_SHOWN).map(ToString::to_string).collect();
        if problems.len() > shown.len() {
            shown.push(format!("and {} more", problems.len() - shown.len()));
        }
        if shown.is_empty() { Ok(()) } else { Err(SettingError::Tablebases(shown.join("; "))) }
    }
}
