//! Checksums of the files that make up an engine. They tell a rebuilt `./new` from the one that played before.

use super::Entrant;
use super::conditions::tag_value;
use std::env;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const SEPARATOR: &str = ", ";

/// The program, and each file that an argument or an option names, such as a script, a network or a book.
#[derive(Default)]
pub struct EngineFiles(Vec<EngineFile>);

struct EngineFile {
    path: PathBuf,
    /// The CRC-32 and the name as it was given.
    entry: String,
    /// `None` for the program. Any other file that changes during the match is the engine's output.
    stamp: Option<(SystemTime, u64)>,
}

impl EngineFiles {
    /// Call it before the engine starts and can write to any of them.
    pub fn of(Entrant { launch, options, .. }: &Entrant) -> EngineFiles {
        let Some((program, arguments)) = launch.words.split_first() else { return EngineFiles::default() };
        let folder = launch.folder.as_deref().unwrap_or(Path::new("."));
        let values = arguments.iter().filter_map(|argument| Some(argument.split_once('=')?.1));
        let names = arguments.iter().chain(options.iter().map(|option| &option.1)).map(String::as_str);
        let named = names.chain(values).filter_map(|name| {
            let path = folder.join(name);
            EngineFile::read(name, Some(stamp(&path)?), path)
        });
        let program = find_program(program, folder).and_then(|path| EngineFile::read(program, None, path));
        EngineFiles(program.into_iter().chain(named).collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|file| file.path.as_path())
    }

    /// The checksums and names, without the files that the engine has written to, such as its log.
    pub fn unchanged(&self) -> String {
        join(self.0.iter().filter(|file| file.stamp.is_none() || file.stamp == stamp(&file.path)))
    }

    /// The names of the files that are no longer as an earlier [`EngineFiles::unchanged`] gave them.
    pub fn changed_since<'a>(&self, earlier: &'a str) -> impl Iterator<Item = String> + use<'a> {
        let now = join(self.0.iter());
        let changed = earlier.split(SEPARATOR).filter(move |entry| !now.contains(entry));
        changed.map(|entry| tag_value(entry.split_once(' ').map_or(entry, |parts| parts.1)))
    }
}

impl EngineFile {
    fn read(name: &str, stamp: Option<(SystemTime, u64)>, path: PathBuf) -> Option<EngineFile> {
        let (mut file, mut crc) =
            (BufReader::with_capacity(1 << 16, File::open(&path).ok()?), crc32fast::Hasher::new());
        while let block @ [_, ..] = file.fill_buf().ok()? {
            let length = block.len();
            crc.update(block);
            file.consume(length);
        }
        Some(EngineFile { path, entry: tag_value(&format!("{:08x} {name}", crc.finalize())), stamp })
    }
}

fn join<'a>(files: impl Iterator<Item = &'a EngineFile>) -> String {
    files.map(|file| file.entry.as_str()).collect::<Vec<_>>().join(SEPARATOR)
}

/// When a regular file was last written, and its length.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The file that the system starts: on Unix a bare name is looked for only in `PATH`.
pub fn find_program(name: &str, folder: &Path) -> Option<PathBuf> {
    let own_folder = (cfg!(windows) || name.contains('/')).then(|| folder.to_path_buf());
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = own_folder.into_iter().chain(env::split_paths(&path));
    let with_suffix = format!("{name}{}", env::consts::EXE_SUFFIX);
    folders.flat_map(|folder| [folder.join(name), folder.join(&with_suffix)]).find(|path| path.is_file())
}
