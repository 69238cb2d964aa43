//! Finding the sound tables in the user's folders, and mapping each when it is first needed.

use super::format::Table;
use super::material::{Content, Material};
use super::problem::{Damage, Problem};
use rustc_hash::FxHashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fmt, fs, io};

/// All tables of this many pieces together take 4 MB, so reading them through delays nobody.
const SMALL: usize = 4;

/// How much of a table is checked on opening.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Header,
    Whole,
}

struct Entry {
    path: PathBuf,
    table: OnceLock<Option<Table>>,
    /// What a probe has found wrong with it. It is not asked again.
    fault: OnceLock<Problem>,
}

#[derive(Default)]
pub struct Catalogue {
    /// The first sound copy of each table, by [`Material::key`].
    entries: FxHashMap<(Material, Content), Entry>,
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
        let tables: Vec<_> = files.into_iter().filter_map(|path| Some((identify(&path)?, path))).collect();
        if tables.is_empty() {
            self.problems.push(Problem::NoTables(folder));
        }
        for ((material, content), path) in tables {
            let is_read_through = depth == Depth::Whole || material.pieces() <= SMALL;
            let check = |table: Table| if is_read_through { table.check() } else { Ok(()) };
            match Table::open(&path, material, content).and_then(check) {
                Ok(()) => {
                    let entry = Entry { path, table: OnceLock::new(), fault: OnceLock::new() };
                    self.entries.entry((material.key(), content)).or_insert(entry);
                }
                Err(damage) => self.problems.push(Problem::Table(path, damage)),
            }
        }
    }

    fn drop_lone_distances(&mut self) {
        let is_lone = |&(key, _): &(Material, Content)| !self.entries.contains_key(&(key, Content::Values));
        let mut lone: Vec<_> = self.entries.keys().copied().filter(is_lone).collect();
        lone.sort();
        for table in lone {
            self.problems.extend(self.entries.remove(&table).map(|entry| Problem::NoValues(entry.path)));
        }
    }

    /// Puts a `question` to a table. `None` if the table is missing, or turns out to be damaged.
    pub fn ask<T>(
        &self,
        material: Material,
        content: Content,
        question: impl FnOnce(&Table) -> Result<T, Damage>,
    ) -> Option<T> {
        let entry =
            self.entries.get(&(material.key(), content)).filter(|entry| entry.fault.get().is_none())?;
        let give_up = |damage| {
            entry.fault.get_or_init(|| {
                let problem = Problem::Table(entry.path.clone(), damage);
                log::warn!("{problem}");
                problem
            });
        };
        let open = || {
            Table::open(&entry.path, material, content).inspect(Table::expect_probes).map_err(give_up).ok()
        };
        question(entry.table.get_or_init(open).as_ref()?).map_err(give_up).ok()
    }

    pub fn faults(&self) -> impl Iterator<Item = &Problem> {
        self.entries.values().filter_map(|entry| entry.fault.get())
    }

    pub fn file_count(&self) -> usize {
        self.entries.len()
    }

    pub fn max_pieces(&self) -> u32 {
        self.entries.keys().map(|(material, _)| material.pieces() as u32).max().unwrap_or(0)
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.entries.values().map(|entry| &entry.path)).finish()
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
