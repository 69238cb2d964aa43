//! `verify`: checks both strategies of a proof.

use super::strategy_file;
use crate::{cli::print, files};
use anyhow::Context;
use logic::models::Color;
use std::path::PathBuf;

/// Check a proof that Octad is a draw, using only the move generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad solve --proof proof && dyad verify proof")]
pub struct Args {
    /// The folder with white.txt and black.txt
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    for side in Color::ALL {
        let file = strategy_file(&args.folder, side);
        let positions =
            crate::octad::verify(side, files::open(&file)?).with_context(|| file.display().to_string())?;
        print(format!("{side} is never mated: {positions} positions checked\n"))?;
    }
    print("Octad is a draw.\n")
}
