//! Finds the Makefile in an unpacked submission, and undoes what Windows does to it and to scripts.

use super::roster::has_extension;
use super::unpack::{Unpacker, make_executable};
use crate::remote::excerpt;
use anyhow::bail;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The names that `make` looks for.
const NAMES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// Unpacks a submission into `work`, and returns the folder to run `make` in.
pub fn prepare(unpacker: &mut Unpacker, submission: &Path, work: &Path) -> anyhow::Result<PathBuf> {
    unpacker.unpack(submission, work)?;
    // Course platforms hand out a folder for each team, with the team's zip in it.
    if !files(work).any(|path| is_makefile(&path)) {
        match &files(work).filter(|path| has_extension(path, "zip")).collect::<Vec<_>>()[..] {
            [] => {}
            [zip] => unpacker.unpack(zip, zip.parent().unwrap_or(work))?,
            zips => bail!("it has no Makefile, and several zips: {}", list(zips, work)),
        }
    }
    let mut converted = Vec::new();
    for path in files(work) {
        if make_unix(&path)? {
            converted.push(path);
        }
    }
    if !converted.is_empty() {
        unpacker.notes.push(format!("Windows line endings were converted in {}.", list(&converted, work)));
    }
    let makefile = choose(work)?;
    if !NAMES.iter().any(|name| makefile.with_file_name(name).is_file()) {
        unpacker
            .notes
            .push(format!("{} was renamed to Makefile.", list(std::slice::from_ref(&makefile), work)));
        fs::rename(&makefile, makefile.with_file_name("Makefile"))?;
    }
    Ok(makefile.parent().unwrap_or(work).to_path_buf())
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

pub fn is_makefile(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    ["Makefile", "GNUmakefile", "Makefile.txt"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// Of the Makefiles that have a rule `run`, or else of all, the one nearest the top.
fn choose(work: &Path) -> anyhow::Result<PathBuf> {
    let mut found: Vec<PathBuf> = files(work).filter(|path| is_makefile(path)).collect();
    if found.iter().any(|path| can_run(path)) {
        found.retain(|path| can_run(path));
    }
    let Some(least) = found.iter().map(|path| path.components().count()).min() else {
        bail!("it has no Makefile")
    };
    found.retain(|path| path.components().count() == least);
    found.dedup_by(|one, other| one.parent() == other.parent());
    match &found[..] {
        [only] => Ok(only.clone()),
        _ => bail!("it has several Makefiles, of which none is at the top: {}", list(&found, work)),
    }
}

/// Whether a Makefile has a rule `run`, or may get one from a pattern or from another file.
fn can_run(makefile: &Path) -> bool {
    let gives_rule = |line: &str| {
        let rule =
            line.split_once(':').filter(|(_, rest)| !line.starts_with(['\t', '#']) && !rest.starts_with('='));
        let has_target = rule.is_some_and(|(targets, _)| {
            targets.split_whitespace().any(|target| matches!(target, "run" | "%"))
        });
        has_target || line.starts_with("include ")
    };
    fs::read(makefile).is_ok_and(|bytes| {
        String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines().any(gives_rule)
    })
}

/// Makes a script executable, and returns whether it, or a Makefile, had CRLF line endings to convert.
fn make_unix(path: &Path) -> std::io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(2).read_to_end(&mut start)?;
    if start == b"#!" || has_extension(path, "sh") {
        make_executable(path)?;
    } else if !is_makefile(path) && !has_extension(path, "mk") {
        return Ok(false);
    }
    let mut text = fs::read(path)?;
    // A script may have an archive at its end.
    let is_crlf = text.windows(2).any(|pair| pair == b"\r\n") && !text.contains(&0);
    if is_crlf {
        text.retain(|&byte| byte != b'\r');
        fs::write(path, text)?;
    }
    Ok(is_crlf)
}

fn list(paths: &[PathBuf], work: &Path) -> String {
    let names = paths.iter().map(|path| path.strip_prefix(work).unwrap_or(path).to_string_lossy());
    excerpt(&names.collect::<Vec<_>>().join(", "))
}
