//! A file that games are appended to, each completely or not at all.

use super::content::Content::{self, Blank, EngineLog, Games, OtherText};
use super::identity;
use super::is_named_pgn;
use super::output::{is_stream, open_stream};
use crate::pgn::{Encoding, Reader};
use anyhow::{Context, ensure};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// What the file held before is never overwritten.
pub struct GameLog {
    path: PathBuf,
    /// A pipe or a device, which is opened once and cannot be amended.
    stream: Option<Box<dyn Write + Send>>,
    /// The offset of the last game, and its bytes.
    last: Option<(u64, Vec<u8>)>,
    /// That of a file without a byte order mark, once it has mattered.
    detected: Option<&'static Encoding>,
}

impl GameLog {
    /// For PGN. Refuses one of the `inputs` by any name, a file with other content, and a place that cannot be
    /// written.
    pub fn open(path: &Path, inputs: &[&Path]) -> anyhow::Result<GameLog> {
        // PGN may begin with any amount of prose.
        let accepted: &[_] = if is_named_pgn(path) { &[Games, OtherText] } else { &[Games] };
        GameLog::open_for("games", accepted, path, inputs)
    }

    /// The same for the engines' I/O in each game.
    pub fn open_engine_log(path: &Path, inputs: &[&Path]) -> anyhow::Result<GameLog> {
        GameLog::open_for("a log", &[EngineLog, OtherText], path, inputs)
    }

    fn open_for(what: &str, accepted: &[Content], path: &Path, inputs: &[&Path]) -> anyhow::Result<GameLog> {
        let attempt = || {
            identity::check_output(path, inputs)?;
            if is_stream(path) {
                return Ok(Some(open_stream(path)?));
            }
            let content = Content::of(open_file(path)?)?;
            ensure!(
                content == Blank || accepted.contains(&content),
                "it {content}, so {what} cannot be added to it"
            );
            Ok(None)
        };
        let stream = attempt().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(GameLog { path: path.to_path_buf(), stream, last: None, detected: None })
    }

    /// Adds a game, with a blank line before and after it.
    pub fn add(&mut self, game: impl Display) -> anyhow::Result<()> {
        self.last = None;
        self.amend(game)
    }

    /// Overwrites the game that this log wrote last. If that no longer ends the file, the new one is appended.
    pub fn amend(&mut self, game: impl Display) -> anyhow::Result<()> {
        let text = format!("{}\n\n", game.to_string().trim_end());
        let written = match &mut self.stream {
            Some(stream) => stream.write_all(text.as_bytes()).and_then(|()| stream.flush()),
            None => self.write_to_file(&text),
        };
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// False for a pipe or a device.
    pub fn can_amend(&self) -> bool {
        self.stream.is_none()
    }

    /// True if this log has written a game.
    pub fn has_written(&self) -> bool {
        self.last.is_some()
    }

    /// True if `path` is a name of this log's file.
    pub fn is_at(&self, path: &Path) -> bool {
        path == self.path
            || identity::of_file(path).is_some_and(|file| Some(file) == identity::of_file(&self.path))
    }

    /// The file is reopened each time, since an editor may have saved another in its place.
    fn write_to_file(&mut self, text: &str) -> io::Result<()> {
        let mut file = open_file(&self.path)?;
        // Two runs may share a file. Not every file system has locks.
        let _ = file.lock();
        let length = file.metadata()?.len();
        let encoding = self.encoding_for(text, &mut file)?;
        let (start, old) = match &self.last {
            Some((start, old)) if read_at(&mut file, *start, old.len() + 1)? == *old => (*start, &old[..]),
            _ => (length, &[][..]),
        };
        let before = read_at(&mut file, start.saturating_sub(8), start.min(8) as usize)?;
        let new = encode(&("\n".repeat(missing_newlines(&before)) + text), encoding);
        // On a full disk, half a game would spoil the file for other readers.
        end_with(&mut file, start, &new).inspect_err(|_| drop(end_with(&mut file, start, old)))?;
        self.last = Some((start, new));
        Ok(())
    }

    /// A file is read in one encoding, so what is added must be in the one that it has.
    fn encoding_for(&mut self, text: &str, file: &mut File) -> io::Result<&'static Encoding> {
        if let Some((encoding, _)) = Encoding::for_bom(&read_at(file, 0, 3)?) {
            return Ok(encoding);
        }
        if self.detected.is_none() && !text.is_ascii() {
            file.rewind()?;
            let mut reader = Reader::new(file, Default::default());
            while reader.decoding().guessed.is_none() && reader.next().is_some() {}
            self.detected = reader.decoding().guessed.or(Some(UTF_8));
        }
        Ok(self.detected.unwrap_or(UTF_8))
    }
}

fn open_file(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn read_at(file: &mut File, start: u64, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn end_with(file: &mut File, start: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(start))?;
    file.write_all(bytes)?;
    file.set_len(start + bytes.len() as u64)
}

/// How many newlines make a file with this `tail` end in a blank line.
fn missing_newlines(tail: &[u8]) -> usize {
    let bytes = tail.iter().rev().filter(|&&byte| byte != b'\r' && byte != 0);
    if tail.is_empty() { 0 } else { 2 - bytes.take(2).take_while(|&&byte| byte == b'\n').count() }
}

/// encoding_rs has no encoder for UTF-16.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into(),
    }
}
