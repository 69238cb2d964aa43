//! What can be wrong with a folder or a table.

use std::io;
use std::path::PathBuf;

/// Why some tables, or all, are not used.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// A folder cannot be listed.
    #[error("cannot read the Syzygy folder {}: {}", .0.display(), .1)]
    Folder(PathBuf, io::Error),
    /// A folder holds no file named like a table.
    #[error("no Syzygy tables in {}", .0.display())]
    NoTables(PathBuf),
    /// A table is left out.
    #[error("the Syzygy table {} {}", .0.display(), .1)]
    Table(PathBuf, Damage),
    /// Distances are of no use without the values that go with them.
    #[error("the Syzygy table {} needs its .rtbw file", .0.display())]
    NoValues(PathBuf),
    /// Never reported. It stays for the programs that name it.
    #[doc(hidden)]
    #[error("cannot use the Syzygy tables: {0}")]
    Setup(io::Error),
}

/// What is wrong with a table. `Display` continues a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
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

pub(super) fn require(condition: bool, otherwise: &'static str) -> Result<(), Damage> {
    if condition { Ok(()) } else { Err(Damage::Inconsistent(otherwise)) }
}
