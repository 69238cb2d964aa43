//! The game that a request brings, and the place in it that is meant.

use super::reply::MAX_BODY;
use crate::pgn::{Path, Reader, Record};
use anyhow::{Context, ensure};
use logic::variants::Variant;

/// A game must still fit into a request when JSON has escaped its every letter.
const MAX_PGN: usize = MAX_BODY / 2 - 1024;

#[derive(serde::Deserialize)]
pub struct Place {
    pub pgn: String,
    /// A path such as `3.0.2`. Without it or a ply, the end of the main line is meant.
    pub path: Option<String>,
    pub ply: Option<usize>,
}

impl Place {
    pub fn read(&self) -> anyhow::Result<(Record, Path)> {
        let record = read(&self.pgn)?;
        let path = match &self.path {
            Some(text) => text.parse()?,
            None => Path::main_line(checked_ply(self.ply, &record)?),
        };
        Ok((record, path))
    }
}

pub fn read(pgn: &str) -> anyhow::Result<Record> {
    Ok(Reader::new(pgn.as_bytes(), Variant::Chess).next().context("the request holds no game")??)
}

/// The page must never be left with a game that it cannot send back.
pub fn write(record: &Record) -> anyhow::Result<String> {
    let pgn = record.to_string();
    ensure!(pgn.len() <= MAX_PGN, "the game is too large for the page");
    Ok(pgn)
}

pub fn checked_ply(ply: Option<usize>, record: &Record) -> anyhow::Result<usize> {
    let end = record.main_line.nodes.len();
    ensure!(ply <= Some(end), "ply must be a number from 0 to {end}");
    Ok(ply.unwrap_or(end))
}

pub fn end(record: &Record) -> Path {
    Path::main_line(record.main_line.nodes.len())
}
