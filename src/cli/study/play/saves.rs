//! The files that a game has been saved in. Each gets it once, after the games that it already has.

use crate::files::GameLog;
use crate::pgn::{GameResult, Record};
use std::path::Path;

#[derive(Default)]
pub struct Saves {
    logs: Vec<GameLog>,
}

impl Saves {
    /// A game in which nothing has happened is not worth a place in the file.
    pub fn save(&mut self, record: &Record, path: &Path) -> anyhow::Result<()> {
        let is_empty = record.main_line.nodes.is_empty() && record.result == GameResult::Unknown;
        let log = self.log(path)?;
        match log.has_written() {
            true => log.amend(record),
            false if is_empty => Ok(()),
            false => log.add(record),
        }
    }

    pub fn save_even_if_empty(&mut self, record: &Record, path: &Path) -> anyhow::Result<()> {
        self.log(path)?.amend(record)
    }

    pub fn can_amend(&mut self, path: &Path) -> anyhow::Result<bool> {
        Ok(self.log(path)?.can_amend())
    }

    fn log(&mut self, path: &Path) -> anyhow::Result<&mut GameLog> {
        let place = self.logs.iter().position(|log| log.is_at(path)).unwrap_or(self.logs.len());
        if place == self.logs.len() {
            self.logs.push(GameLog::open(path, &[Path::new("-")])?);
        }
        Ok(&mut self.logs[place])
    }
}
