//! What the command line says about one engine of a match.

use super::Args;
use crate::cli::engines::split_command;
use crate::contest::Protocol;
use crate::remote::{Limits, Pace, TimeControl, parse_switch};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

const DEFAULT_CLOCK: TimeControl =
    TimeControl { period: None, base: Duration::from_secs(10), increment: Duration::from_millis(100) };

/// The value of `--engine`.
#[derive(Clone, Debug)]
pub struct EngineCommand {
    pub protocol: Option<Protocol>,
    pub words: Vec<String>,
}

/// A value of `--set`: an engine's number, or a setting for the engine last numbered.
#[derive(Clone, Debug)]
pub enum Assignment {
    Engine(usize),
    Setting(Setting),
}

/// A value of `--first`, `--second` or `--set`.
#[derive(Clone, Debug)]
pub enum Setting {
    Name(String),
    Folder(PathBuf),
    Pace(Pace),
    Depth(u32),
    Nodes(u64),
    Ponder(bool),
    Option((String, String)),
}

/// The settings for all engines, with one engine's own laid over them.
pub struct Terms {
    pub name: Option<String>,
    pub folder: Option<PathBuf>,
    pub limits: Limits,
    pub options: Vec<(String, String)>,
}

impl Args {
    /// Each engine's own settings.
    pub(super) fn settings(&self) -> Result<Vec<Vec<Setting>>, String> {
        let mut settings = vec![self.first.clone(), self.second.clone()];
        settings.resize(self.engines.len(), Vec::new());
        let mut engine = None;
        for assignment in &self.set {
            match (assignment, engine) {
                (&Assignment::Engine(number), _) if number <= settings.len() => engine = Some(number - 1),
                (Assignment::Engine(number), _) => {
                    return Err(format!("--set {number}: there is no such engine"));
                }
                (Assignment::Setting(setting), Some(engine)) => settings[engine].push(setting.clone()),
                (Assignment::Setting(_), None) => return Err("--set begins with an engine's number".into()),
            }
        }
        Ok(settings)
    }
}

impl Terms {
    pub fn of(args: &Args, own: &[Setting]) -> Terms {
        let pace = args.tc.map(Pace::Clock).or(args.movetime.map(Pace::PerMove)).unwrap_or(Pace::Untimed);
        let &Args { variant, depth, nodes, ponder, timeout: patience, .. } = args;
        let limits = Limits { variant, pace, depth, nodes, ponder, patience };
        let mut terms = Terms { name: None, folder: None, limits, options: args.options.clone() };
        own.iter().cloned().for_each(|setting| terms.apply(setting));
        if let Limits { pace: pace @ Pace::Untimed, depth: None, nodes: None, .. } = &mut terms.limits {
            *pace = Pace::Clock(DEFAULT_CLOCK);
        }
        terms
    }

    fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Name(name) => self.name = Some(name),
            Setting::Folder(folder) => self.folder = Some(folder),
            Setting::Pace(pace) => self.limits.pace = pace,
            Setting::Depth(depth) => self.limits.depth = Some(depth),
            Setting::Nodes(nodes) => self.limits.nodes = Some(nodes),
            Setting::Ponder(ponder) => self.limits.ponder = ponder,
            Setting::Option(option) => {
                self.options.retain(|earlier| !earlier.0.eq_ignore_ascii_case(&option.0));
                self.options.push(option);
            }
        }
    }
}

impl FromStr for EngineCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<EngineCommand, Self::Err> {
        let (protocol, line) = match text.split_once(':') {
            Some(("cecp" | "xboard", line)) => (Some(Protocol::Cecp), line),
            Some(("uci", line)) => (Some(Protocol::Uci), line),
            _ => (None, text),
        };
        Ok(EngineCommand { protocol, words: split_command(line)? })
    }
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Assignment, String> {
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            Ok(Assignment::Engine(count(text)?))
        } else {
            text.parse().map(Assignment::Setting)
        }
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Setting, String> {
        if let Some(assignment) = text.strip_prefix("option.") {
            return option(assignment).map(Setting::Option);
        }
        Ok(match text.split_once('=').unwrap_or((text, "")) {
            ("name", name) if !name.trim().is_empty() => Setting::Name(name.to_string()),
            ("dir", folder) if Path::new(folder).is_dir() => Setting::Folder(folder.into()),
            ("dir", folder) => return Err(format!("there is no folder {folder}")),
            ("tc", "none") => Setting::Pace(Pace::Untimed),
            ("tc", control) => Setting::Pace(Pace::Clock(control.parse()?)),
            ("movetime", time) => Setting::Pace(Pace::PerMove(move_time(time)?)),
            ("depth", depth) => Setting::Depth(count(depth)?),
            ("nodes", nodes) => Setting::Nodes(count(nodes)?),
            ("ponder", "") => Setting::Ponder(true),
            ("ponder", switch) => Setting::Ponder(parse_switch(switch).ok_or("expected true or false")?),
            _ => {
                return Err(
                    "expected name=, dir=, tc=, movetime=, depth=, nodes=, ponder= or option.NAME=".into()
                );
            }
        })
    }
}

pub fn count<Number: FromStr + Default + PartialOrd>(text: &str) -> Result<Number, &'static str> {
    text.parse().ok().filter(|count| *count > Number::default()).ok_or("expected a whole number from 1")
}

pub fn move_time(text: &str) -> Result<Duration, &'static str> {
    count::<u32>(text).map(|milliseconds| Duration::from_millis(milliseconds.into()))
}

/// A line break in an option would reach the engine as a command of its own.
pub fn option(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        _ if text.contains(char::is_control) => Err("an option cannot hold a control character".to_string()),
        Some((name, value)) if !name.trim().is_empty() => Ok((name.trim().to_string(), value.to_string())),
        _ => Err("expected NAME=VALUE".to_string()),
    }
}
