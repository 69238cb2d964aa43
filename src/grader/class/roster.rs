//! Finds the teams in the teacher's folder.

use super::gradebook::LOCK;
use super::makefile::is_makefile;
use super::unpack::is_junk;
use anyhow::Context;
use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Leaves room in a file's name for a number and an extension.
const MAX_NAME_BYTES: usize = 200;
/// What teachers and platforms leave beside the submissions. Any other file gets a row, so that no team goes missing.
const DOCUMENTS: &str = "txt md pdf csv tsv xls xlsx ods doc docx odt html json xml log ini db";

pub struct Team {
    /// Unique in the class whatever its case, and fit to be a file's name.
    pub name: String,
    pub submission: PathBuf,
}

/// The teams in the order of their names, and the files that are nobody's. `out` may lie in `folder`.
pub fn roster(folder: &Path, out: &Path) -> anyhow::Result<(Vec<Team>, Vec<PathBuf>)> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut paths = list().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.retain(|path| !same_file::is_same_file(path, out).unwrap_or(false));
    paths.sort();
    let (mut teams, mut ignored, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if is_junk(&name) || path.join(LOCK).exists() {
            continue;
        }
        let is_document =
            !path.is_dir() && DOCUMENTS.split(' ').any(|extension| has_extension(&path, extension));
        // `.NET Knights.zip` is a team, and `.vscode` is not.
        let is_part = |file: &Path| is_makefile(file) || has_extension(file, "zip");
        let holds_work = || WalkDir::new(&path).into_iter().flatten().any(|entry| is_part(entry.path()));
        if is_document
            || name.starts_with('.') && (path.is_dir() || path.extension().is_none()) && !holds_work()
        {
            ignored.push(path);
            continue;
        }
        let stem = path
            .file_stem()
            .filter(|_| !path.is_dir())
            .map_or(name.clone(), |stem| stem.to_string_lossy().into_owned());
        let stem = stem.strip_suffix(".tar").unwrap_or(&stem);
        // A name of dots alone would lead out of the output folder.
        let stem = if stem.trim_matches('.').is_empty() { &name } else { stem };
        let stem = stem[..stem.floor_char_boundary(MAX_NAME_BYTES)].replace(char::is_control, "_");
        let names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem} ({number})")));
        let name = names.into_iter().find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        teams.push(Team { name, submission: path });
    }
    Ok((teams, ignored))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl Team {
    /// Changes when a file of the submission is added, removed or written to.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for entry in WalkDir::new(&self.submission).sort_by_file_name().into_iter().flatten() {
            let file = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file);
            entry.path().strip_prefix(&self.submission).ok().hash(&mut hasher);
            file.map(|file| (file.len(), file.modified().ok())).hash(&mut hasher);
        }
        hasher.finish()
    }
}
