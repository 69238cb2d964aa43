//! Checking a table before the prober sees it, because the prober follows every offset blindly.
//!
//! A table has a part for each side to move and, with pawns, for each file of the leading pawn. A part
//! numbers its positions, and stores their results in blocks of Huffman-coded symbols.

mod blocks;
mod code;
mod header;
mod numbering;
mod reader;

use super::material::{Content, Material};
use reader::Reader;
use std::path::Path;
use std::{cmp::Ordering, fs, io};

/// What is wrong with a table. `Display` continues a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The system refuses to read it.
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    /// It does not start as a table does.
    #[error("is some other kind of file")]
    NotATable,
    /// It is shorter than its header says.
    #[error("is truncated")]
    Truncated,
    /// It contradicts itself or its name.
    #[error("is damaged: {0}")]
    Inconsistent(&'static str),
}

impl From<io::Error> for Damage {
    fn from(error: io::Error) -> Damage {
        if error.kind() == io::ErrorKind::UnexpectedEof {
            Damage::Truncated
        } else {
            Damage::Unreadable(error)
        }
    }
}

/// How much of a table is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Header,
    Whole,
}

pub fn check(path: &Path, material: Material, content: Content, depth: Depth) -> Result<(), Damage> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Damage::NotATable);
    }
    let (parts, checksum_start) = header::read(&mut Reader::open(path, 0)?, material, content)?;
    match metadata.len().cmp(&(checksum_start + size_of::<u128>() as u64)) {
        Ordering::Less => return Err(Damage::Truncated),
        Ordering::Greater => return Err(Damage::Inconsistent("it is longer than its header says")),
        Ordering::Equal => {}
    }
    // A download that reserves the whole file first leaves zeros where it has not been.
    require(Reader::open(path, checksum_start)?.array()? != [0; 16], "its end is blank")?;
    parts.iter().filter(|_| depth == Depth::Whole).try_for_each(|part| blocks::check(path, part))
}

fn require(condition: bool, otherwise: &'static str) -> Result<(), Damage> {
    if condition { Ok(()) } else { Err(Damage::Inconsistent(otherwise)) }
}
