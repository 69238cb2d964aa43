//! Reads and writes the files that users name, without ever overwriting their data by accident.

mod content;
mod game_log;
mod identity;
mod output;

pub use game_log::GameLog;
pub use output::{Output, replace};

use anyhow::{Context, ensure};
use identity::is_dash;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// Opens a file for reading; `-` is stdin. It must not be where stdout goes.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn BufRead + Send>> {
    let name = display_name(path);
    ensure!(
        !identity::is_stdout(identity::of_input(path)),
        "{name} is both the input and the output; write to another file"
    );
    if is_dash(path) {
        return Ok(Box::new(BufReader::new(io::stdin())));
    }
    ensure!(!path.is_dir(), "cannot read {name}: it is a folder");
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
}

/// An input's name in messages.
pub fn display_name(path: &Path) -> String {
    if is_dash(path) { "stdin".to_string() } else { path.display().to_string() }
}

pub fn is_named_pgn(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
}
