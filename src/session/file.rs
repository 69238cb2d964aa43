//! Session files: settings for the whole file, and then titled sessions.

use super::step::{Step, split_word};
use crate::files;
use crate::pgn::Lines;
use crate::remote::excerpt;
use anyhow::{Context, anyhow, ensure};
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub const VERSION: u32 = 1;

/// How the runner talks to the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// CECP, line by line as it is written.
    #[default]
    Cecp,
    /// CECP as xboard speaks it: in the dialect of the engine's features, and ignoring what xboard ignores.
    Xboard,
    Uci,
}

#[derive(Clone, Debug, Default)]
pub struct Session {
    pub file: String,
    pub title: String,
    /// The number of the title's line.
    pub line: usize,
    pub mode: Mode,
    pub has_handshake: bool,
    /// How many runs must pass. 0 and 1 are the same.
    pub repeat: u32,
    /// The file's own `! never` and `! timeout`, which hold from before the handshake.
    pub defaults: Vec<(usize, Step)>,
    /// Each with the number of its line.
    pub steps: Vec<(usize, Step)>,
}

/// Reads the sessions of files, and of the `.cecp` and `.uci` files in folders. Also returns the files' paths.
pub fn load(paths: &[PathBuf]) -> anyhow::Result<(Vec<Session>, Vec<PathBuf>)> {
    let mut found = Vec::new();
    for path in paths {
        found.extend(if path.is_dir() { files_in(path)? } else { vec![path.clone()] });
    }
    let read = |path: &PathBuf| parse(files::open(path)?, &files::display_name(path));
    let sessions: Vec<Vec<Session>> = found.iter().map(read).collect::<Result<_, _>>()?;
    Ok((sessions.into_iter().flatten().collect(), found))
}

fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_hidden = |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let paths = entries.filter_entry(|entry| !is_hidden(entry)).map(|entry| Ok(entry?.into_path()));
    let mut paths = paths.collect::<anyhow::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() && mode_of(&path.to_string_lossy()).is_some());
    ensure!(!paths.is_empty(), "{} holds no .cecp or .uci file", folder.display());
    Ok(paths)
}

fn mode_of(name: &str) -> Option<Mode> {
    // Notepad adds an extension of its own.
    match name.to_lowercase().trim_end_matches(".txt").rsplit_once('.')?.1 {
        "cecp" => Some(Mode::Cecp),
        "uci" => Some(Mode::Uci),
        _ => None,
    }
}

/// Reads a whole file, whose `name` chooses the protocol unless the file does.
pub fn parse(input: impl Read, name: &str) -> anyhow::Result<Vec<Session>> {
    let mut template =
        Session { file: name.to_string(), mode: mode_of(name).unwrap_or_default(), ..Session::default() };
    let mut sessions: Vec<Session> = Vec::new();
    for line in Lines::new(input) {
        let (number, line) = line.with_context(|| format!("cannot read {name}"))?;
        let added = match (split_word(line.trim()), sessions.last_mut()) {
            (("", _), _) => Ok(()),
            ((first, _), _) if first.starts_with('#') => Ok(()),
            (("=" | "==", ""), _) => Err("a session needs a title".to_string()),
            ((sign @ ("=" | "=="), title), _) => {
                let (title, has_handshake) = (title.trim().to_string(), sign == "=");
                sessions.push(Session { title, line: number, has_handshake, ..template.clone() });
                Ok(())
            }
            (_, Some(session)) => session.add_step(number, line.trim()),
            (_, None) => template.add_setting(number, line.trim()),
        };
        added.map_err(|why| anyhow!("{name}:{number}: line {number} is \"{}\": {why}", excerpt(&line)))?;
    }
    ensure!(!sessions.is_empty(), "{name} holds no session; one starts with a line `= title`");
    Ok(sessions)
}

impl Session {
    fn add_setting(&mut self, number: usize, line: &str) -> Result<(), String> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["!", "version", version] if version == VERSION.to_string() => {}
            ["!", "version", ..] => return Err(format!("this Dyad reads version {VERSION} of the format")),
            ["!", "as", "xboard"] => self.mode = Mode::Xboard,
            ["!", "as", "cecp"] => self.mode = Mode::Cecp,
            ["!", "as", "uci"] => self.mode = Mode::Uci,
            ["!", "as", ..] => return Err("expected `cecp`, `xboard` or `uci`".to_string()),
            ["!", "repeat", ..] => return self.add_step(number, line),
            _ => match line.parse()? {
                step @ (Step::Never(_) | Step::Timeout(_)) => self.defaults.push((number, step)),
                _ => return Err("this step needs a line `= title` before it".to_string()),
            },
        }
        Ok(())
    }

    fn add_step(&mut self, number: usize, line: &str) -> Result<(), String> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["!", "version" | "as", ..] => return Err("this belongs before the first title".to_string()),
            ["!", "repeat", count] => {
                self.repeat =
                    count.parse().ok().filter(|&count| count > 0).ok_or("expected a count above 0")?;
                return Ok(());
            }
            _ => {}
        }
        let step = line.parse()?;
        let is_closed = || self.steps.iter().any(|(_, step)| matches!(step, Step::Close));
        let misuse = match (&step, self.steps.last()) {
            (_, Some((_, Step::Ends))) => "no step can follow `! ends`",
            (Step::Send(_) | Step::Close, _) if is_closed() => "`! close` has closed the engine's input",
            (Step::Assume(_), _) if self.mode != Mode::Xboard => {
                "this needs `! as xboard` before the first title"
            }
            (Step::Assume(_), None | Some((_, Step::Send(_)))) => "this must follow the engine's move",
            _ => {
                self.steps.push((number, step));
                return Ok(());
            }
        };
        Err(misuse.to_string())
    }
}
