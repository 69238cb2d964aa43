//! The game that a request carries, and a path in it.

use crate::pgn::{Path, Reader, Record};
use anyhow::{Context, ensure};
use logic::variants::Variant;

/// Two versions of a game must fit into a request, even if JSON escapes every character.
pub const MAX_PGN: usize = super::MAX_BODY / 4 - 1024;

#[derive(serde::Deserialize)]
pub struct Place {
    pub pgn: String,
    pub path: String,
}

impl Place {
    pub fn read(&self) -> anyhow::Result<(Record, Path)> {
        Ok((read(&self.pgn)?, self.path.parse()?))
    }
}

pub fn read(pgn: &str) -> anyhow::Result<Record> {
    Ok(Reader::new(pgn.as_bytes(), Variant::Chess)
        .with_encoding(Some(encoding_rs::UTF_8))
        .next()
        .context("the request holds no game")??)
}

/// The page must never be left with a game that it cannot send back.
pub fn write(record: &Record) -> anyhow::Result<String> {
    let pgn = record.to_string();
    ensure!(pgn.len() <= MAX_PGN, "the game is too large for the page");
    Ok(pgn)
}
