//! Starts each engine once before play, so that a wrong command or option is an error and not a series
//! of forfeits.

use super::Args;
use super::settings::{EngineCommand, EngineConfig};
use crate::cli::warn;
use crate::contest::{Entrant, Protocol};
use crate::remote::{Driver, EngineError, Halt, Launch, excerpt};
use anyhow::bail;

pub struct Participants {
    /// No two have the same name.
    pub entrants: Vec<Entrant>,
    /// The first two engines, which are still running.
    pub started: [Option<Box<dyn Driver>>; 2],
    pub all_read_fen: bool,
}

pub fn start_all(args: &Args, configs: Vec<EngineConfig>, halt: &Halt) -> anyhow::Result<Participants> {
    let mut all = Participants { entrants: Vec::new(), started: [None, None], all_read_fen: true };
    for (index, (command, config)) in args.engines.iter().zip(configs).enumerate() {
        let (mut entrant, driver) = start(args, command, config, halt)?;
        let name = entrant.name.clone();
        let mut copy = 1;
        while all.entrants.iter().any(|other| other.name == entrant.name) {
            copy += 1;
            entrant.name = format!("{name} ({copy})");
        }
        all.entrants.push(entrant);
        all.all_read_fen &= driver.as_ref().is_none_or(|driver| driver.reads_fen());
        if let Some(slot) = all.started.get_mut(index) {
            *slot = driver;
        }
    }
    Ok(all)
}

fn start(
    args: &Args,
    command: &EngineCommand,
    config: EngineConfig,
    halt: &Halt,
) -> anyhow::Result<(Entrant, Option<Box<dyn Driver>>)> {
    let EngineConfig { name, folder, limits, options, white_pov } = config;
    let line = command.words.join(" ");
    let label = name
        .as_ref()
        .map_or(format!("the engine \"{line}\""), |name| format!("{name}'s engine, \"{line}\","));
    let (words, keeps_transcript) = (command.words.clone(), args.log.is_some());
    let launch = Launch { words, folder, keeps_transcript, halt: halt.clone() };
    let detected = command.protocol.map_or_else(|| Protocol::detect(&launch, args.timeout), Ok);
    let protocol = detected.clone().unwrap_or(Protocol::Cecp);
    let mut entrant = Entrant { options, white_pov, ..Entrant::new(String::new(), launch, protocol, limits) };
    let driver = match detected.and_then(|_| entrant.start()) {
        Ok(driver) => Some(driver),
        // One broken engine must not keep the rest of a tournament from playing.
        Err(error @ (EngineError::Exited(_) | EngineError::NoReply(_) | EngineError::NotReading))
            if args.engines.len() > 2 =>
        {
            warn(format_args!("{label} {error}; it forfeits each game for which it does not start"));
            None
        }
        Err(error) => bail!("{label} {error}"),
    };
    let own_name = driver.as_ref().and_then(|driver| driver.name()).filter(|name| !name.trim().is_empty());
    let words: Vec<&str> = name.as_deref().or(own_name).unwrap_or(&line).split_whitespace().collect();
    entrant.name = excerpt(&words.join(" "));
    Ok((entrant, driver))
}
