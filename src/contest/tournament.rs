//! Plays a schedule's games concurrently. A match is a tournament of two.

use super::conditions::SEED_TAG;
use super::openings::Openings;
use super::played::engine_of;
use super::referee::Engines;
use super::{Adjudication, Conditions, Entrant, Format, GameId, Played, Referee, Schedule};
use crate::pgn::Record;
use crate::remote::Halt;
use logic::game::Game;
use logic::models::Color;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;
use std::{io, thread};

pub struct Tournament {
    pub entrants: Vec<Entrant>,
    pub schedule: Schedule,
    pub openings: Openings,
    /// The games that must repeat the opening of a partner from an earlier run, instead.
    pub kept_openings: HashMap<GameId, Game>,
    /// The seed that chose the openings.
    pub seed: u64,
    pub adjudication: Adjudication,
    pub margin: Duration,
    pub conditions: Conditions,
    pub concurrency: usize,
    pub halt: Halt,
}

impl Tournament {
    /// Plays the games that are not `done` and passes each to `report`, until that returns false or a signal
    /// arrives. `started` may hold the first two engines. All engines have exited when this returns.
    pub fn run(
        &self,
        done: &HashSet<GameId>,
        started: Engines,
        mut report: impl FnMut(GameId, Played) -> bool,
    ) -> io::Result<()> {
        let queue = Mutex::new(self.schedule.game_ids().filter(|id| !done.contains(id)));
        let next = || queue.lock().ok()?.next().filter(|_| !self.halt.is_raised());
        let mut started = Some(started);
        thread::scope(|scope| {
            let (sender, finished) = crossbeam_channel::bounded(self.concurrency);
            for _ in 0..self.concurrency.min(self.schedule.games()) {
                let (mut engines, sender) = (started.take().unwrap_or_default(), sender.clone());
                let mut running = [0, 1];
                let work = move || {
                    std::iter::from_fn(next).try_for_each(|id| {
                        let played = self.play(id, &mut running, &mut engines)?;
                        sender.send((id, played)).ok()
                    })
                };
                thread::Builder::new().spawn_scoped(scope, work).inspect_err(|_| self.halt.raise())?;
            }
            drop(sender);
            if !finished.iter().all(|(id, played)| report(id, played)) {
                self.halt.raise();
            }
            Ok(())
        })
    }

    pub fn entrants_of(&self, id: GameId) -> [Entrant; 2] {
        id.pairing.map(|engine| self.entrants[engine].clone())
    }

    /// The game with all the tags that `--resume` needs.
    pub fn record(&self, id: GameId, played: &Played) -> Record {
        let mut record = played.record(&self.entrants_of(id));
        if self.entrants.len() > 2 {
            let is_gauntlet = self.schedule.format == Format::Gauntlet;
            record.set_tag("Event", if is_gauntlet { "Gauntlet" } else { "Round robin" });
        }
        record.set_tag(SEED_TAG, self.seed.to_string());
        let players = Color::ALL.map(|side| id.pairing[engine_of(id.index, side)]);
        self.conditions.write(&mut record, &self.entrants, players);
        record
    }

    /// Only the two engines of a game run, so a large tournament needs no more memory than a match.
    fn play(&self, id: GameId, running: &mut [usize; 2], engines: &mut Engines) -> Option<Played> {
        *engines = id.pairing.map(|engine| engines[running.iter().position(|&it| it == engine)?].take());
        *running = id.pairing;
        let (adjudication, margin) = (self.adjudication.clone(), self.margin);
        let referee = Referee { entrants: self.entrants_of(id), adjudication, margin };
        let opening =
            self.kept_openings.get(&id).cloned().unwrap_or_else(|| self.openings.of_pair(id.index / 2));
        referee.play(id.index, &opening, engines)
    }
}
