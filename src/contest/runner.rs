//! Spreads a schedule's games over threads.

use super::openings::Openings;
use super::referee::Seats;
use super::{Adjudication, Entrant, Fixture, Played, Referee, Schedule};
use crate::remote::Halt;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;
use std::{io, thread};

pub struct Contest {
    pub entrants: Vec<Entrant>,
    pub schedule: Schedule,
    pub openings: Openings,
    /// The seed that chose the openings.
    pub seed: u64,
    pub adjudication: Adjudication,
    pub margin: Duration,
    pub concurrency: usize,
    pub halt: Halt,
}

impl Contest {
    /// Hands `report` each game as it ends, until all but those that are `done` are played, it breaks off,
    /// or a signal comes. `started` may hold the engines of the first pairing. None runs when this returns.
    pub fn run(
        &self,
        done: &HashSet<Fixture>,
        started: Seats,
        mut report: impl FnMut(Fixture, Played) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let queue = Mutex::new(self.schedule.fixtures().filter(|fixture| !done.contains(fixture)));
        let next = || queue.lock().ok()?.next().filter(|_| !self.halt.is_raised());
        let mut started = Some(started);
        thread::scope(|scope| {
            let (sender, finished) = crossbeam_channel::bounded(self.concurrency);
            for _ in 0..self.concurrency.min(self.schedule.games()) {
                let (mut seats, sender) = (started.take().unwrap_or_default(), sender.clone());
                let mut seated = self.schedule.pairings[0];
                let work = move || {
                    std::iter::from_fn(next).try_for_each(|fixture| {
                        let played = self.play(fixture, &mut seated, &mut seats)?;
                        sender.send((fixture, played)).ok()
                    })
                };
                thread::Builder::new().spawn_scoped(scope, work).inspect_err(|_| self.halt.raise())?;
            }
            drop(sender);
            if finished.iter().try_for_each(|(fixture, played)| report(fixture, played)).is_break() {
                self.halt.raise();
            }
            Ok(())
        })
    }

    pub fn entrants_of(&self, fixture: Fixture) -> [Entrant; 2] {
        fixture.pairing.map(|engine| self.entrants[engine].clone())
    }

    /// Only the engines that are playing run, so that a large field needs no more memory than a small one.
    fn play(&self, fixture: Fixture, seated: &mut [usize; 2], seats: &mut Seats) -> Option<Played> {
        *seats = fixture.pairing.map(|engine| seats[seated.iter().position(|&it| it == engine)?].take());
        *seated = fixture.pairing;
        let &Contest { adjudication, margin, .. } = self;
        let referee = Referee { entrants: self.entrants_of(fixture), adjudication, margin };
        referee.play(fixture.index, &self.openings.of_pair(fixture.index / 2), seats)
    }
}
