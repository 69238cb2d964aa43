//! What can be wrong with a folder or a table.

use std::io;
use std::path::PathBuf;

/// Why some or all tables are not used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// A folder cannot be listed.
    #[error("cannot read the Syzygy folder {}: {}", .0.display(), .1)]
    Folder(PathBuf, io::Error),
    /// A folder has no file named like a table.
    #[error("no Syzygy tables in {}", .0.display())]
    NoTables(PathBuf),
    /// A table is skipped.
    #[error("the Syzygy table {} {}", .0.display(), .1)]
    Table(PathBuf, TableError),
}

/// What is wrong with a table. `Display` continues a sentence that starts with the file name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// It cannot be opened or mapped.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// It has the wrong magic number.
    #[error("is some other kind of file")]
    NotATable,
    /// It is shorter than its header says.
    #[error("is truncated")]
    Truncated,
    /// It contradicts itself or its name.
    #[error("is corrupt: {0}")]
    Corrupt(&'static str),
    /// A DTZ table is useless without its WDL table.
    #[error("needs its .rtbw file")]
    MissingWdl,
}

pub(super) fn require(condition: bool, otherwise: &'static str) -> Result<(), TableError> {
    if condition { Ok(()) } else { Err(TableError::Corrupt(otherwise)) }
}
