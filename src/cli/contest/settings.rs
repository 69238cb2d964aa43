//! What the command line says about one engine of a match.

use super::Args;
use crate::cli::engines::split_command;
use crate::contest::{Entrant, Protocol};
use crate::remote::{Halt, Launch, Limits, Pace, TimeControl, parse_switch};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

/// What `--first`, `--second` and `--set` take.
pub const KEYS: &str = "name=, dir=, tc=, movetime=, depth=, nodes=, ponder, whitepov or option.NAME=";
const DEFAULT_CLOCK: TimeControl =
    TimeControl { period: None, base: Duration::from_secs(10), increment: Duration::from_millis(100) };

/// The value of `--engine`.
#[derive(Clone, Debug)]
pub struct EngineCommand {
    pub protocol: Protocol,
    pub words: Vec<String>,
}

impl EngineCommand {
    /// An engine that has no name and no options yet.
    pub fn entrant(&self, limits: Limits, halt: &Halt) -> Entrant {
        let launch =
            Launch { words: self.words.clone(), folder: None, keeps_transcript: false, halt: halt.clone() };
        Entrant::new(String::new(), launch, self.protocol, limits)
    }
}

impl Args {
    /// Each engine with the settings for all, overridden by its own. The error is a usage error.
    pub(super) fn entrants(&self, halt: &Halt) -> Result<Vec<Entrant>, String> {
        let pace = self.tc.map(Pace::Clock).or(self.movetime.map(Pace::PerMove)).unwrap_or(Pace::Untimed);
        let &Args { variant, depth, nodes, ponder, timeout, .. } = self;
        let limits = Limits { variant, pace, depth, nodes, ponder, timeout };
        let mut entrants: Vec<_> = self.engines.iter().map(|command| command.entrant(limits, halt)).collect();
        for entrant in &mut entrants {
            (entrant.options, entrant.launch.keeps_transcript) = (self.options.clone(), self.log.is_some());
        }
        for (flag, mut engine, words) in [
            ("--first", Some(0), &self.first),
            ("--second", Some(1), &self.second),
            ("--set", None, &self.set),
        ] {
            for word in words {
                let result = match (word.parse::<usize>(), engine) {
                    (Ok(number), _) if flag == "--set" => {
                        engine = number.checked_sub(1).filter(|&index| index < entrants.len());
                        engine.map(drop).ok_or("there is no such engine".into())
                    }
                    (_, Some(engine)) => set(&mut entrants[engine], word),
                    (_, None) => Err("an engine's number comes first".into()),
                };
                result.map_err(|error| format!("{flag} {word}: {error}"))?;
            }
        }
        for entrant in &mut entrants {
            if let Limits { pace: pace @ Pace::Untimed, depth: None, nodes: None, .. } = &mut entrant.limits {
                *pace = Pace::Clock(DEFAULT_CLOCK);
            }
        }
        Ok(entrants)
    }
}

fn set(entrant: &mut Entrant, setting: &str) -> Result<(), String> {
    if let Some(assignment) = setting.strip_prefix("option.") {
        let (name, value) = option(assignment)?;
        entrant.options.retain(|earlier| !earlier.0.eq_ignore_ascii_case(&name));
        entrant.options.push((name, value));
        return Ok(());
    }
    match setting.split_once('=').unwrap_or((setting, "")) {
        ("name", name) if !name.trim().is_empty() => entrant.name = name.to_string(),
        ("dir", folder) if Path::new(folder).is_dir() => entrant.launch.folder = Some(folder.into()),
        ("dir", folder) => return Err(format!("there is no folder {folder}")),
        ("tc", "none") => entrant.limits.pace = Pace::Untimed,
        ("tc", control) => entrant.limits.pace = Pace::Clock(control.parse()?),
        ("movetime", time) => entrant.limits.pace = Pace::PerMove(move_time(time)?),
        ("depth", depth) => entrant.limits.depth = Some(count(depth)?),
        ("nodes", nodes) => entrant.limits.nodes = Some(count(nodes)?),
        ("ponder", value) => entrant.limits.ponder = switch(value)?,
        ("whitepov", value) => entrant.white_pov = switch(value)?,
        _ => return Err(format!("expected {KEYS}")),
    }
    Ok(())
}

impl FromStr for EngineCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<EngineCommand, Self::Err> {
        let (protocol, line) = match text.split_once(':') {
            Some(("cecp" | "xboard", line)) => (Protocol::Cecp, line),
            Some(("uci", line)) => (Protocol::Uci, line),
            _ => (Protocol::Unknown, text),
        };
        Ok(EngineCommand { protocol, words: split_command(line)? })
    }
}

/// A key without a value is on.
fn switch(value: &str) -> Result<bool, &'static str> {
    if value.is_empty() { Ok(true) } else { parse_switch(value).ok_or("expected true or false") }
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
