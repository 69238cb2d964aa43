//! Finding the sound tables in the user's folders.

use super::Problem;
use super::inspect::{self, Depth};
use super::material::{Content, Material};
use crate::models::Board;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// All tables of this many pieces together take 4 MB, so reading them through delays nobody.
const SMALL: usize = 4;

#[derive(Debug, Default)]
pub struct Catalogue {
    /// The first sound copy of each table.
    pub tables: BTreeMap<(Material, Content), PathBuf>,
    /// The folders that hold tables.
    pub folders: Vec<PathBuf>,
    /// True if those folders also hold files that the prober would open, and must not.
    pub has_strays: bool,
    pub problems: Vec<Problem>,
}

impl Catalogue {
    pub fn scan(folders: &OsStr, depth: Depth) -> Catalogue {
        let mut catalogue = Catalogue::default();
        for folder in env::split_paths(folders).filter(|folder| !is_placeholder(folder)) {
            match list(&folder) {
                Ok(files) => catalogue.add_folder(folder, files, depth),
                Err(error) => catalogue.problems.push(Problem::Folder(folder, error)),
            }
        }
        catalogue.drop_lone_distances();
        catalogue
    }

    fn add_folder(&mut self, folder: PathBuf, files: Vec<PathBuf>, depth: Depth) {
        let tables: Vec<_> = files.iter().filter_map(|path| Some((identify(path)?, path))).collect();
        if tables.is_empty() {
            return self.problems.push(Problem::NoTables(folder));
        }
        // The prober also looks for distance-to-mate tables, and prints its complaints about them.
        self.has_strays |= files.iter().any(|path| path.extension().is_some_and(|end| end == "rtbm"));
        self.folders.push(folder);
        for ((material, content), path) in tables {
            self.add_table(material, content, path, depth);
        }
    }

    fn add_table(&mut self, material: Material, content: Content, path: &Path, depth: Depth) {
        let depth = if material.pieces() <= SMALL { Depth::Whole } else { depth };
        match inspect::check(path, material, content, depth) {
            Ok(()) => _ = self.tables.entry((material, content)).or_insert_with(|| path.into()),
            Err(damage) => {
                self.has_strays = true;
                self.problems.push(Problem::Table(path.into(), damage));
            }
        }
    }

    fn drop_lone_distances(&mut self) {
        let is_lone = |&(material, _): &(Material, Content)| !self.has(material, Content::Values);
        for table in self.tables.keys().copied().filter(is_lone).collect::<Vec<_>>() {
            self.problems.extend(self.tables.remove(&table).map(Problem::NoValues));
        }
    }

    fn has(&self, material: Material, content: Content) -> bool {
        self.tables.contains_key(&(material, content))
    }

    pub fn has_distances(&self, board: &Board) -> bool {
        let material = Material::of(board);
        self.has(material, Content::Distances) || self.has(material.with_colors_swapped(), Content::Distances)
    }

    pub fn max_pieces(&self) -> u32 {
        self.tables.keys().map(|(material, _)| material.pieces() as u32).max().unwrap_or(0)
    }
}

fn is_placeholder(folder: &Path) -> bool {
    matches!(folder.to_str(), Some("" | "<empty>"))
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

fn identify(path: &Path) -> Option<(Material, Content)> {
    let (name, extension) = path.file_name()?.to_str()?.split_once('.')?;
    Some((Material::parse(name)?, Content::from_extension(extension)?))
}
