//! `verify`: checks both strategies of a proof.

use super::strategy_file;
use crate::files;
use anyhow::Context;
use logic::models::Color;
use std::io::{self, Write};
use std::path::PathBuf;

/// Check a proof that Octad is a draw, with nothing but the rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad solve --proof proof && dyad verify proof")]
pub struct Args {
    /// The folder with white.txt and black.txt
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    for side in Color::ALL {
        let file = strategy_file(&args.folder, side);
        let positions =
            crate::octad::verify(side, files::open(&file)?).with_context(|| file.display().to_string())?;
        writeln!(out, "{side} is never mated: {positions} positions checked")
            .context("cannot write the result")?;
    }
    writeln!(out, "Octad is a draw.").context("cannot write the result")
}
