//! `syzygy`: verifies tablebases, or probes a position.

use anyhow::{Context, bail, ensure};
use logic::notation::{MoveFormat, write_move};
use logic::tablebase::{Tablebase, Wdl};
use logic::variants::{Chess, Position};
use std::io::{self, Write};
use std::{ffi::OsString, process::ExitCode};

/// Verify Syzygy tablebases, or probe a position in them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad syzygy tables\n  dyad syzygy tables --fen '8/8/8/4k3/8/8/8/KBN5 w'")]
pub struct Syzygy {
    /// Tablebase folders, separated as in PATH
    folders: OsString,
    /// Print this position's WDL value, DTZ and best moves, instead of verifying the large tables
    #[arg(long)]
    fen: Option<String>,
}

impl Syzygy {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let position = self.fen.as_deref().map(Chess::from_fen).transpose().context("bad chess position")?;
        let open = if position.is_some() { Tablebase::open } else { Tablebase::open_verified };
        let tables = open(&self.folders);
        tables.errors().try_for_each(|error| writeln!(io::stderr(), "{error}"))?;
        let (files, pieces) = (tables.file_count(), tables.max_pieces());
        ensure!(files > 0, "no usable tables");
        match position {
            Some(position) => look_up(&tables, position)?,
            None => writeln!(io::stdout(), "valid files: {files}, for up to {pieces} pieces")?,
        }
        Ok(if tables.errors().next().is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn look_up(tables: &Tablebase, mut position: Chess) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    if let Some(outcome) = position.outcome().filter(|_| position.count_moves() == 0) {
        return Ok(writeln!(stdout, "{outcome}")?);
    }
    ensure!(position.castling_rights().is_empty(), "the tables have no positions with castling rights");
    let known_errors = tables.errors().count();
    let probe = tables.probe_root(&position);
    if let Some(error) = tables.errors().nth(known_errors) {
        bail!("{error}");
    }
    let probe = probe.context("a table for this position is missing")?;
    let value = match probe.value {
        Wdl::Win => "win",
        Wdl::CursedWin => "draw (a win but for the fifty-move rule)",
        Wdl::Draw => "draw",
        Wdl::BlessedLoss => "draw (a loss but for the fifty-move rule)",
        Wdl::Loss => "loss",
    };
    writeln!(stdout, "value: {value}")?;
    if let Some(plies) = probe.distance.filter(|&plies| plies > 0) {
        writeln!(stdout, "plies to a capture, pawn move or mate: {plies}")?;
    }
    let moves: Vec<_> =
        probe.moves.iter().map(|&mv| write_move(&mut position, mv, MoveFormat::San)).collect();
    Ok(writeln!(stdout, "moves: {}", moves.join(" "))?)
}
