//! The list of folders that the prober is given.

use super::catalogue::Catalogue;
use std::io;
use std::path::{self, Path};
use tempfile::TempDir;

/// Folders, joined by colons, in which every table is sound.
#[derive(Debug)]
pub struct SearchPath {
    pub text: String,
    _links: Option<TempDir>,
}

impl SearchPath {
    /// The user's own folders if they will do, or else a temporary one with links to the sound tables.
    pub fn new(catalogue: &Catalogue) -> io::Result<SearchPath> {
        let folders: io::Result<Vec<_>> = catalogue.folders.iter().map(|folder| spell(folder)).collect();
        if let (Ok(folders), false) = (folders, catalogue.has_strays) {
            return Ok(SearchPath { text: folders.join(":"), _links: None });
        }
        let links = TempDir::with_prefix("dyad-syzygy-")?;
        for table in catalogue.tables.values() {
            link(path::absolute(table)?, links.path().join(table.file_name().unwrap_or_default()))?;
        }
        Ok(SearchPath { text: spell(links.path())?.into(), _links: Some(links) })
    }
}

fn spell(folder: &Path) -> io::Result<&str> {
    let refusal = || io::Error::other(format!("{} has a colon, or is not Unicode", folder.display()));
    folder.to_str().filter(|text| !text.contains(':')).ok_or_else(refusal)
}

#[cfg(not(unix))]
use std::fs::hard_link as link;
#[cfg(unix)]
use std::os::unix::fs::symlink as link;
