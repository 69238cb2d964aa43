//! The commands that solve Octad and check the proof.

pub mod solve;
mod tables;
pub mod verify;

use logic::models::Color;
use std::path::{Path, PathBuf};

fn strategy_file(folder: &Path, side: Color) -> PathBuf {
    folder.join(side.pick("white.txt", "black.txt"))
}
