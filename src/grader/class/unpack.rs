//! Copies a submission into a folder of ours. It makes only plain files and folders, never links, so nothing
//! can be written outside that folder.

use super::Quota;
use super::roster::has_extension;
use crate::remote::excerpt;
use anyhow::{Context, ensure};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What archivers and version control add, and no build needs.
const JUNK: [&str; 4] = ["__MACOSX", ".DS_Store", ".git", ".svn"];
/// This many notes on single files are enough to show what the team did.
const MAX_NOTES: usize = 10;

pub struct Unpacker {
    quota: Quota,
    bytes: u64,
    files: usize,
    /// What was changed or left out.
    pub notes: Vec<String>,
}

impl Unpacker {
    pub fn new(quota: Quota) -> Unpacker {
        Unpacker { quota, bytes: 0, files: 0, notes: Vec::new() }
    }

    /// Unpacks a zip or copies a folder. The quota is for all calls together.
    pub fn unpack(&mut self, submission: &Path, target: &Path) -> anyhow::Result<()> {
        fs::create_dir_all(target)?;
        if submission.is_dir() {
            return self.copy_folder(submission, target);
        }
        ensure!(submission.is_file(), "it is not a plain file");
        let mut zip = zip::ZipArchive::new(BufReader::new(File::open(submission)?)).context(
            if has_extension(submission, "zip") {
                "it is not a valid zip"
            } else {
                "only zips and folders can be read: unpack it by hand"
            },
        )?;
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index).context("the zip cannot be read")?;
            // Many archivers write UTF-8 without setting the flag that says so.
            let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).to_string();
            // Windows' archivers separate folders with backslashes.
            let parts: Vec<&str> = name.split(['/', '\\']).collect();
            if parts.iter().any(|part| is_junk(part)) {
                continue;
            }
            self.count()?;
            let is_plain = |part: &&str| Path::new(part).file_name().is_some_and(|own| own == *part);
            let path: PathBuf = parts.iter().copied().filter(is_plain).collect();
            if parts.contains(&"..") || name.starts_with(['/', '\\']) {
                self.note(&name, "points outside the zip, and was unpacked inside it");
            }
            let written = if entry.is_symlink() {
                self.note(&name, "is a link, and was left out");
                Ok(())
            } else if name.ends_with(['/', '\\']) || path.as_os_str().is_empty() {
                Ok(fs::create_dir_all(target.join(path))?)
            } else {
                let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
                self.write(&mut entry, &target.join(path), is_executable)
            };
            written.with_context(|| format!("at {}", excerpt(&name)))?;
        }
        Ok(())
    }

    fn copy_folder(&mut self, folder: &Path, target: &Path) -> anyhow::Result<()> {
        let entries = WalkDir::new(folder).min_depth(1).into_iter();
        for entry in entries.filter_entry(|entry| !is_junk(&entry.file_name().to_string_lossy())) {
            let entry = entry?;
            let path = entry.path().strip_prefix(folder)?;
            let name = path.to_string_lossy();
            self.count()?;
            if entry.file_type().is_dir() {
                fs::create_dir_all(target.join(path))?;
            } else if entry.file_type().is_file() {
                let mut copy = || {
                    self.write(
                        &mut File::open(entry.path())?,
                        &target.join(path),
                        is_executable(entry.path()),
                    )
                };
                copy().with_context(|| format!("at {}", excerpt(&name)))?;
            } else {
                self.note(&name, "is a link or a device, and was left out");
            }
        }
        Ok(())
    }

    fn count(&mut self) -> anyhow::Result<()> {
        self.files += 1;
        ensure!(self.files <= self.quota.files, "it has more than {} files (--max-files)", self.quota.files);
        Ok(())
    }

    /// Counts the bytes as they come, since a zip may lie about its sizes.
    fn write(&mut self, content: &mut impl Read, path: &Path, is_executable: bool) -> anyhow::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let size = self.quota.size;
        self.bytes += io::copy(&mut content.take(size - self.bytes + 1), &mut File::create(path)?)?;
        ensure!(self.bytes <= size, "it unpacks to more than {} MiB (--max-size)", size >> 20);
        if is_executable {
            make_executable(path)?;
        }
        Ok(())
    }

    fn note(&mut self, name: &str, what: &str) {
        if self.notes.len() < MAX_NOTES {
            self.notes.push(format!("{} {what}.", excerpt(name)));
        }
    }
}

pub fn is_junk(name: &str) -> bool {
    JUNK.contains(&name) || name.starts_with("._")
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(path).is_ok_and(|file| file.permissions().mode() & 0o100 != 0)
}

#[cfg(unix)]
pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
pub fn is_executable(_: &Path) -> bool {
    false
}

#[cfg(not(unix))]
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
