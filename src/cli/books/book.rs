//! `book`: builds a Polyglot book from games, or lists a book's moves.

use crate::cli::language::{PgnArgs, explain};
use crate::cli::warn;
use crate::files;
use crate::pgn::{Problem, ReadError, Record};
use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use logic::book::{self, BookBuilder};
use logic::notation::{MoveFormat, write_move};
use logic::variants::{AnyPosition, Chess, Variant};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Build a Polyglot opening book from PGN files, or list a book's moves
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dyad book games.pgn --out book.bin --min-games 3\n  dyad book --show book.bin"
)]
pub struct Book {
    /// The games; - is stdin
    #[arg(value_name = "FILE", required_unless_present = "show")]
    files: Vec<PathBuf>,
    /// The book to write
    #[arg(long, value_name = "BOOK", required_unless_present = "show")]
    out: Option<PathBuf>,
    /// Maximum plies per game
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    plies: u16,
    /// Minimum number of games for a move
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    #[command(flatten)]
    pgn: PgnArgs,
    /// List this book's moves, with their weights and probabilities
    #[arg(long, value_name = "BOOK", conflicts_with_all = ["files", "out", "plies", "min_games"])]
    show: Option<PathBuf>,
    /// The position to list [default: the start position]
    #[arg(long, conflicts_with_all = ["files", "out"])]
    fen: Option<String>,
}

impl Book {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match (&self.show, &self.out) {
            (Some(book), _) => show(book, self.fen.as_deref()).map(|()| ExitCode::SUCCESS),
            (None, out) => self.build(out.as_deref().context("--out is needed")?),
        }
    }

    fn build(&self, out: &Path) -> anyhow::Result<ExitCode> {
        let inputs: Vec<_> = self.files.iter().map(PathBuf::as_path).collect();
        let output = files::Output::new(out, &inputs)?;
        let (mut builder, mut games, mut other_variants) = (BookBuilder::default(), 0_u64, 0_u64);
        let (style, mut status) = (ProgressStyle::with_template("{human_pos} games")?, ExitCode::SUCCESS);
        for file in &self.files {
            let progress = ProgressBar::no_length().with_style(style.clone());
            let warn = |message| progress.suspend(|| warn(message));
            // A book holds no text, so bytes that cannot be decoded are no failure.
            self.pgn.read(file, Variant::Chess, warn, |game, number| {
                progress.inc(1);
                match game {
                    Ok(Record { start: AnyPosition::Chess(start), main_line, result, .. }) => {
                        let moves: Vec<_> = main_line.moves().take(self.plies.into()).collect();
                        builder.add_game(&start, &moves, result.winner());
                        games += 1;
                    }
                    Ok(_) | Err(ReadError { problem: Problem::Variant(_), .. }) => other_variants += 1,
                    Err(error) => {
                        status = ExitCode::FAILURE;
                        warn(format!("{}, game {number}, {}", files::display_name(file), explain(&error)));
                    }
                }
                Ok(())
            })?;
            progress.finish_and_clear();
        }
        if other_variants > 0 {
            writeln!(io::stderr(), "skipped games of other variants: {other_variants}")?;
        }
        ensure!(games > 0, "found no game of chess, so no book was written");
        let bytes = builder.finish(self.min_games);
        if bytes.is_empty() {
            bail!(
                "no move with a win or a draw occurs in {} or more games, so no book was written",
                self.min_games
            );
        }
        output.replace(|file| Ok(file.write_all(&bytes)?))?;
        writeln!(io::stderr(), "wrote {} (games: {games}, moves: {})", out.display(), bytes.len() / 16)?;
        Ok(status)
    }
}

fn show(path: &Path, fen: Option<&str>) -> anyhow::Result<()> {
    let mut position = fen.map_or(Ok(Chess::start()), Chess::from_fen).context("bad chess position")?;
    let moves = book::Book::open(path)?.moves(&position);
    ensure!(!moves.is_empty(), "{} has no move for this position", path.display());
    let total = moves.iter().map(|known| f64::from(known.weight)).sum::<f64>().max(1.0);
    let mut stdout = io::stdout().lock();
    for known in moves {
        let text = write_move(&mut position, known.mv, MoveFormat::San);
        writeln!(stdout, "{text:<7} {:>6} {:>5.1}%", known.weight, 100.0 * f64::from(known.weight) / total)?;
    }
    Ok(())
}
