//! Finds the valid tables in the user's folders, and maps each when it is first probed.

use super::error::{TableError, TablebaseError};
use super::format::TableFile;
use super::material::{MaterialKey, TableKind};
use super::{MAX_PIECES, Tablebase};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs, io};

/// All tables of up to this many pieces take 4 MB together, so verifying them causes no delay.
const ALWAYS_VERIFIED: usize = 4;

#[derive(derive_more::Debug)]
pub(super) struct LazyTable {
    path: PathBuf,
    #[debug(skip)]
    file: OnceLock<Option<TableFile>>,
    /// Set by a probe that meets corruption. The table is not probed again.
    pub error: OnceLock<TablebaseError>,
}

impl Tablebase {
    /// Opens the folders of a list written like `PATH`. An empty list, or UCI's `<empty>`, gives no tables.
    ///
    /// Whatever cannot be used is skipped, and listed by [`Tablebase::errors`]. Every table's header and length are
    /// checked, and tables of up to four pieces are verified in full.
    pub fn open(folders: impl AsRef<OsStr>) -> Tablebase {
        Tablebase::scan(folders.as_ref(), ALWAYS_VERIFIED)
    }

    /// Like [`Tablebase::open`], but verifies every table in full, however long that takes.
    pub fn open_verified(folders: impl AsRef<OsStr>) -> Tablebase {
        Tablebase::scan(folders.as_ref(), MAX_PIECES)
    }

    fn scan(folders: &OsStr, verified_pieces: usize) -> Tablebase {
        let (mut tablebase, mut found) = (Tablebase::default(), Vec::new());
        for folder in
            env::split_paths(folders).filter(|folder| !matches!(folder.to_str(), Some("" | "<empty>")))
        {
            match list_tables(&folder) {
                Ok(tables) if tables.is_empty() => tablebase.errors.push(TablebaseError::NoTables(folder)),
                Ok(tables) => found.extend(tables),
                Err(error) => tablebase.errors.push(TablebaseError::Folder(folder, error)),
            }
        }
        // WDL tables first, so that each DTZ table can look for its own.
        found.sort_by_key(|&(_, _, kind)| kind);
        for (path, material, kind) in found {
            let has_wdl = kind == TableKind::Wdl
                || tablebase.tables.contains_key(&(material.canonical(), TableKind::Wdl));
            let checked = TableFile::open(&path, material, kind).and_then(|file| match has_wdl {
                false => Err(TableError::MissingWdl),
                true if material.pieces() <= verified_pieces => file.verify(),
                true => Ok(()),
            });
            if let Err(error) = checked {
                tablebase.errors.push(TablebaseError::Table(path, error));
            } else {
                let table = LazyTable { path, file: OnceLock::new(), error: OnceLock::new() };
                tablebase.tables.entry((material.canonical(), kind)).or_insert(table);
            }
        }
        tablebase.set_probe_limit(MAX_PIECES as u32);
        tablebase
    }

    /// Runs `probe` on a table. `None` if the table is missing, or turns out to be corrupt.
    pub(super) fn with_table<T>(
        &self,
        material: MaterialKey,
        kind: TableKind,
        probe: impl FnOnce(&TableFile) -> Result<T, TableError>,
    ) -> Option<T> {
        let table =
            self.tables.get(&(material.canonical(), kind)).filter(|table| table.error.get().is_none())?;
        let disable = |error| {
            table.error.get_or_init(|| {
                let error = TablebaseError::Table(table.path.clone(), error);
                log::warn!("{error}");
                error
            });
        };
        let open = || TableFile::open(&table.path, material, kind).inspect(TableFile::advise_random_access);
        probe(table.file.get_or_init(|| open().map_err(disable).ok()).as_ref()?).map_err(disable).ok()
    }
}

/// The files in a folder that are named like tables, sorted by name.
fn list_tables(folder: &Path) -> io::Result<Vec<(PathBuf, MaterialKey, TableKind)>> {
    let identify = |path: PathBuf| {
        let (name, kind) = match path.file_name()?.to_str()?.split_once('.')? {
            (name, "rtbw") => (name, TableKind::Wdl),
            (name, "rtbz") => (name, TableKind::Dtz),
            _ => return None,
        };
        MaterialKey::parse(name).map(|material| (path, material, kind))
    };
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    Ok(files.into_iter().filter_map(identify).collect())
}
