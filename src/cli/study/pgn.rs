//! `dyad pgn`: checks games and writes them in export format.

use super::games::GameFile;
use anyhow::Context;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Validate the games of a file and write them in PGN export format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad pgn club-night.pgn > clean.pgn")]
pub struct Args {
    #[command(flatten)]
    games: GameFile,
    /// Write only each game's final position, as one FEN per line
    #[arg(long)]
    final_fen: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let status = self.games.for_each(|record| {
            match self.final_fen {
                true => writeln!(out, "{}", record.final_position().fen()),
                false => writeln!(out, "{record}"),
            }
            .context("cannot write to stdout")
        });
        out.flush().context("cannot write to stdout")?;
        status
    }
}
