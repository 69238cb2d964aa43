//! Spreads a match's games over threads.

use super::openings::Openings;
use super::referee::Seats;
use super::{Played, Referee};
use crate::remote::Halt;
use crossbeam_channel::Sender;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

pub struct Contest {
    pub referee: Referee,
    pub openings: Openings,
    pub games: usize,
    pub concurrency: usize,
    pub halt: Halt,
}

impl Contest {
    /// Hands `report` each game as it ends, until all are played, it breaks off, or a signal comes.
    /// The first thread plays with the `started` engines. No engine is running when this returns.
    pub fn run(&self, started: Seats, mut report: impl FnMut(Played) -> ControlFlow<()>) -> io::Result<()> {
        let (next_game, mut started) = (&AtomicUsize::new(0), Some(started));
        thread::scope(|scope| {
            let (sender, finished) = crossbeam_channel::bounded(self.concurrency);
            for _ in 0..self.concurrency.min(self.games) {
                let (seats, sender) = (started.take().unwrap_or_default(), sender.clone());
                let worker =
                    thread::Builder::new().spawn_scoped(scope, move || self.work(next_game, seats, &sender));
                worker.inspect_err(|_| self.halt.raise())?;
            }
            drop(sender);
            if finished.iter().try_for_each(&mut report).is_break() {
                self.halt.raise();
            }
            Ok(())
        })
    }

    fn work(&self, next_game: &AtomicUsize, mut seats: Seats, finished: &Sender<Played>) -> Option<()> {
        loop {
            let index = next_game.fetch_add(1, Ordering::Relaxed);
            if index >= self.games || self.halt.is_raised() {
                return None;
            }
            finished.send(self.referee.play(index, &self.openings.of_pair(index / 2), &mut seats)?).ok()?;
        }
    }
}
