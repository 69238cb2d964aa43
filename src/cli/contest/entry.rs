//! Starts each engine once before play, so that a wrong command or option is an error and not a series
//! of forfeits.

use crate::cli::warn;
use crate::contest::{Engines, Entrant};
use crate::remote::{Driver, EngineError, excerpt};
use anyhow::bail;

/// Gives each entrant its protocol and a unique name. Returns the first two engines, which are still
/// running, and whether all engines read FEN.
pub fn start_all(entrants: &mut [Entrant]) -> anyhow::Result<(Engines, bool)> {
    let (mut started, mut all_read_fen, is_tournament) = (Engines::default(), true, entrants.len() > 2);
    for index in 0..entrants.len() {
        let driver = start(&mut entrants[index], is_tournament)?;
        let (name, mut copy) = (entrants[index].name.clone(), 1);
        while entrants[..index].iter().any(|other| other.name == entrants[index].name) {
            copy += 1;
            entrants[index].name = format!("{name} ({copy})");
        }
        all_read_fen &= driver.as_ref().is_none_or(|driver| driver.reads_fen());
        if let Some(slot) = started.get_mut(index) {
            *slot = driver;
        }
    }
    Ok((started, all_read_fen))
}

fn start(entrant: &mut Entrant, is_tournament: bool) -> anyhow::Result<Option<Box<dyn Driver>>> {
    let line = entrant.launch.words.join(" ");
    let label = match &entrant.name[..] {
        "" => format!("the engine \"{line}\""),
        name => format!("{name}'s engine, \"{line}\","),
    };
    let driver = match entrant.first_start() {
        Ok(driver) => Some(driver),
        // One broken engine must not keep the rest of a tournament from playing.
        Err(error @ (EngineError::Exited(_) | EngineError::NoReply(_) | EngineError::NotReading))
            if is_tournament =>
        {
            warn(format_args!("{label} {error}; it forfeits each game for which it does not start"));
            None
        }
        Err(error) => bail!("{label} {error}"),
    };
    let names = [Some(&entrant.name[..]), driver.as_ref().and_then(|driver| driver.name())];
    let name = names.into_iter().flatten().find(|name| !name.trim().is_empty()).unwrap_or(&line);
    entrant.name = excerpt(&name.split_whitespace().collect::<Vec<_>>().join(" "));
    Ok(driver)
}
