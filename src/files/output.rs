//! Atomic replacement of an output file.

use super::content::Content;
use super::identity::{self, folder_of, follow_links, is_dash};
use anyhow::{Context, ensure};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// A file that the user has named for a command's result, and that is safe to replace.
pub struct Output {
    path: PathBuf,
}

impl Output {
    /// Call it before the work. It refuses one of the `inputs` by any name, a file of games, and a place that
    /// cannot be written. `-` is stdin among the inputs, and stdout as the output.
    pub fn new(path: &Path, inputs: &[&Path]) -> anyhow::Result<Output> {
        let check = || {
            identity::check_output(path, inputs)?;
            if is_stream(path) {
                return Ok(());
            }
            if path.exists() {
                let old = File::options().read(true).write(true).open(path)?;
                ensure!(
                    Content::of(old)? != Content::Games,
                    "it holds games, which the output would replace"
                );
            }
            tempfile::tempfile_in(folder_of(&follow_links(path)?))?;
            Ok(())
        };
        check().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Output { path: path.to_path_buf() })
    }

    /// As [`replace`].
    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
        replace(&self.path, write)
    }
}

/// Lets `write` fill a new file, which takes the place of `path` only once it is complete.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let attempt = || {
        if is_stream(path) {
            return fill(open_stream(path)?, write);
        }
        let target = follow_links(path)?;
        let temporary =
            tempfile::Builder::new().make_in(folder_of(&target), |name| File::create_new(name))?;
        fill(temporary.as_file(), write)?;
        if let Ok(old) = fs::metadata(&target) {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.as_file().sync_all()?;
        temporary.persist(&target)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// True for what must be written to and not renamed over: a device, a pipe, or the file behind stdout.
pub(super) fn is_stream(path: &Path) -> bool {
    is_stdout(path) || path.exists() && !path.is_file()
}

pub(super) fn open_stream(path: &Path) -> io::Result<Box<dyn Write + Send>> {
    Ok(if is_stdout(path) {
        Box::new(io::stdout())
    } else {
        Box::new(File::options().write(true).open(path)?)
    })
}

fn is_stdout(path: &Path) -> bool {
    is_dash(path) || identity::is_stdout(identity::of_file(path))
}

fn fill(out: impl Write, write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut buffered = BufWriter::new(out);
    write(&mut buffered)?;
    Ok(buffered.flush()?)
}
