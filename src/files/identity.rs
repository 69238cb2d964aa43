//! Tells whether two names mean one file: through links, other spellings, or a redirected stdin or stdout.

use anyhow::{bail, ensure};
use same_file::Handle;
use std::fs;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Only regular files count. A terminal can be both input and output, and opening a pipe could block.
pub fn of_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub fn of_input(path: &Path) -> Option<Handle> {
    if is_dash(path) { Handle::stdin().ok().filter(is_regular) } else { of_file(path) }
}

pub fn is_stdout(file: Option<Handle>) -> bool {
    file.is_some() && file == Handle::stdout().ok()
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Refuses an output that is a folder, or one of the inputs.
pub fn check_output(path: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    ensure!(!path.is_dir(), "it is a folder");
    let output = if is_dash(path) { None } else { of_file(path) };
    ensure!(output.is_none() || inputs.iter().all(|input| of_input(input) != output), "it is also an input");
    Ok(())
}

/// Where a write to `path` lands, even if the last link points at nothing yet.
pub fn follow_links(path: &Path) -> anyhow::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    bail!("its links form a loop")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
