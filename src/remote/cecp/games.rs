//! Plays games with a CECP engine.

use super::Connection;
use crate::remote::{Clock, Driver, EngineError, Limits, Pace, Process, Reply, excerpt, parse_switch};
use logic::game::Game;
use logic::variants::{Position, Variant};
use std::time::Duration;

/// `st` takes whole seconds. These engines also keep to a shorter `time`, so they can be given any move time.
const FRACTIONAL_MOVE_TIME: [&str; 2] = ["Dyad", "Fairy-Max"];

pub struct Cecp {
    connection: Connection,
    limits: Limits,
    /// How many of the game's moves the engine has on its board.
    known_plies: usize,
    in_force_mode: bool,
}

impl Cecp {
    /// Does the handshake, waiting at most `wait` for features, and refuses limits that the engine lacks.
    pub fn connect(process: Process, limits: Limits, wait: Duration) -> Result<Cecp, EngineError> {
        let mut connection = Connection::new(process);
        connection.handshake(None, wait, limits.timeout)?;
        let (features, variant) = (&connection.features, limits.variant);
        let name = features.value("myname").unwrap_or_default();
        let takes_fractions = FRACTIONAL_MOVE_TIME.iter().any(|known| name.starts_with(known));
        let refusal = match (limits.pace, limits.nodes, limits.depth) {
            _ if variant != Variant::Chess && !features.plays(variant) => format!("does not play {variant}"),
            (_, Some(_), _) if !features.has("nps") => {
                "cannot limit its nodes: it does not declare nps=1".into()
            }
            (Pace::Clock(_) | Pace::PerMove(_), Some(_), _) => {
                "cannot limit both nodes and time, since it speaks CECP".into()
            }
            (Pace::PerMove(time), ..) if time.subsec_nanos() > 0 && !takes_fractions => format!(
                "cannot be given {} ms a move, since CECP's st takes whole seconds: use a multiple of 1000 ms",
                time.as_millis()
            ),
            (.., Some(depth)) if connection.rejects(&format!("sd {depth}"), limits.timeout)? => {
                "cannot limit its depth: it does not know `sd`".into()
            }
            _ => return Ok(Cecp { connection, limits, known_plies: 0, in_force_mode: true }),
        };
        Err(EngineError::Unsupported(refusal))
    }

    /// The time for each move, where there is no clock. An engine must be given some time control, so a
    /// depth limit comes with half of the timeout.
    fn time_per_move(&self) -> Duration {
        match self.limits.pace {
            Pace::PerMove(time) => time,
            _ if self.limits.nodes.is_some() => Duration::from_secs(1),
            _ => self.limits.timeout / 2,
        }
    }

    /// `None` for a button that is set to false.
    fn option_command(&self, name: &str, value: &str) -> Result<Option<String>, EngineError> {
        let features = &self.connection.features;
        let is_count = value.parse::<u32>().is_ok();
        let Some((name, kind, details)) = features.option(name) else {
            return match name.to_ascii_lowercase().as_str() {
                "hash" if features.has("memory") && is_count => Ok(Some(format!("memory {value}"))),
                "threads" if features.has("smp") && is_count => Ok(Some(format!("cores {value}"))),
                "syzygypath" if features.lists("egt", "syzygy") => {
                    Ok(Some(format!("egtpath syzygy {value}")))
                }
                _ => Err(EngineError::Unsupported(format!("has no option {name}"))),
            };
        };
        match checked_value(kind, details, value) {
            Some(_) if matches!(kind, "button" | "save" | "reset") => {
                Ok((parse_switch(value) != Some(false)).then(|| format!("option {name}")))
            }
            Some(value) => Ok(Some(format!("option {name}={value}"))),
            None => Err(EngineError::Unsupported(format!(
                "cannot set {name} to {value}: {kind} {}",
                excerpt(details)
            ))),
        }
    }
}

/// The value as the engine spells it, unless its declaration rules it out.
fn checked_value<'a>(kind: &str, details: &'a str, value: &'a str) -> Option<&'a str> {
    match kind {
        "check" => parse_switch(value).map(|is_on| if is_on { "1" } else { "0" }),
        "spin" | "slider" => {
            let mut bounds = details.split_whitespace().skip(1).filter_map(|bound| bound.parse::<i64>().ok());
            let range = bounds.next().unwrap_or(i64::MIN)..=bounds.next().unwrap_or(i64::MAX);
            range.contains(&value.parse().ok()?).then_some(value)
        }
        "combo" => details
            .split("///")
            .map(|choice| choice.trim().trim_start_matches('*'))
            .find(|choice| choice.eq_ignore_ascii_case(value)),
        _ => Some(value),
    }
}

impl Driver for Cecp {
    fn name(&self) -> Option<&str> {
        self.connection.features.value("myname")
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        if let Some(command) = self.option_command(name, value)? {
            self.connection.send(&command);
        }
        Ok(())
    }

    fn reads_fen(&self) -> bool {
        self.connection.features.has("setboard")
    }

    fn new_game(&mut self, opening: &Game, opponent: &str) -> Result<(), EngineError> {
        let (time_per_move, limits, connection) = (self.time_per_move(), self.limits, &mut self.connection);
        connection.send_new();
        connection.send_variant(limits.variant);
        if connection.features.has("ics") {
            connection.send("ics -");
        }
        // Before the opening's moves, so that they count toward the time control.
        match limits.pace {
            Pace::Clock(control) => connection.send_level(control),
            _ => connection.send(&format!("st {}", time_per_move.as_millis().div_ceil(1000))),
        }
        limits.depth.into_iter().for_each(|depth| connection.send(&format!("sd {depth}")));
        limits.nodes.into_iter().for_each(|nodes| connection.send(&format!("nps {nodes}")));
        connection.send("post");
        // Old engines take `easy` for a toggle, so xboard always sends `hard` first.
        connection.send("hard");
        if !limits.ponder {
            connection.send("easy");
        }
        connection.send_game(opening);
        connection.send("computer");
        if connection.features.has("name") {
            connection.send(&format!("name {opponent}"));
        }
        (self.known_plies, self.in_force_mode) = (opening.moves().len(), true);
        connection.sync(limits.timeout)
    }

    fn think(
        &mut self,
        game: &Game,
        clocks: &[Clock; 2],
        time_limit: Duration,
    ) -> Result<Reply, EngineError> {
        let side = game.position().side_to_move();
        let times = match self.limits.pace {
            Pace::Clock(_) => [side, !side].map(|side| clocks[side.index()].remaining),
            _ => [self.time_per_move(); 2],
        };
        let unknown_move = game.moves().get(self.known_plies);
        if let Some(&mv) = unknown_move {
            let mut before = game.position().clone();
            before.unmake();
            self.connection.send_clocks(times[0], times[1]);
            self.connection.send_move(&before, mv);
        }
        if std::mem::take(&mut self.in_force_mode) {
            self.connection.send_go(side, unknown_move.is_none().then_some(times));
        }
        self.known_plies = game.moves().len() + 1;
        self.connection.await_move(game.position(), time_limit)
    }

    fn relay_draw_offer(&mut self) {
        self.connection.send_draw_offer();
    }

    fn end_game(&mut self, result: &str, reason: &str) -> bool {
        let connection = &mut self.connection;
        connection.send(&format!("result {result} {{{}}}", reason.replace(['{', '}'], "")));
        connection.send("force");
        // Without `ping`, this game's last output could be taken for the next game's.
        connection.sync(self.limits.timeout).is_ok()
            && connection.features.has("ping")
            && connection.features.has("reuse")
    }

    fn process(&mut self) -> &mut Process {
        &mut self.connection.process
    }
}
