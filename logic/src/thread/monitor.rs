//! Watches a search on the controller's behalf. It passes the reports on, serves the requests that the search can
//! outlive, and stops it for any other.

use super::answers::{self, Snapshot, Spelling};
use super::{Turn, status};
use crate::book::BookMove;
use crate::game::Game;
use crate::link::{Answer, Command, Flags, LogicEnd, Orders, Out, Pace, Request};
use crate::models::Move;
use crate::notation;
use crate::search::{Limits, Progress, Report, Watcher};
use crate::variants::Position;
use std::time::Instant;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The engine's move. In UCI that includes pondering, for which the GUI plays the guess.
    Move,
    /// The engine's move after this guess.
    Ponder(Move),
    Analysis,
}

pub(super) struct Monitor<'a> {
    pub link: &'a LogicEnd,
    /// Those that the search began under.
    pub flags: Flags,
    pub purpose: Purpose,
    pub awaits_hit: bool,
    /// The player has been seen to ask for new limits. One that never does would ponder on for ever after a hit.
    pub takes_new_limits: bool,
    pub new_limits: Option<Limits>,
    pub spelling: Spelling,
    pub pace: Pace,
    pub node_cap: Option<u64>,
    /// Looked up beforehand, because the player is busy.
    pub book: Vec<BookMove>,
    /// The real game, without the guess.
    pub game: &'a mut Game,
    pub orders: &'a mut Orders,
    pub turn: &'a mut Turn,
    pub report: Report,
    pub was_interrupted: bool,
}

impl Monitor<'_> {
    pub fn can_take_hit(&self) -> bool {
        self.awaits_hit && self.takes_new_limits
    }

    fn guess(&self) -> Option<Move> {
        if let Purpose::Ponder(guess) = self.purpose { Some(guess) } else { None }
    }

    /// Gives the request back if the search must end for it.
    fn serve(&mut self, request: Request) -> Option<Request> {
        // Changed flags may give the engine another side, or a new game.
        let can_go_on = self.can_take_hit() && self.link.flags() == self.flags;
        let served = match &request {
            Request::Command(Command::Query(query)) => {
                let (game, turn, book) = (&*self.game, &*self.turn, &self.book);
                let answer = Snapshot { game, turn, book, format: self.spelling.moves }.answer(*query);
                answer.map(|answer| self.reply(Some(answer)))
            }
            Request::Command(Command::Orders(orders)) if can_go_on => self.take_orders(orders),
            Request::Move(text) if can_go_on => self.take_move(text),
            _ => None,
        };
        if served.is_none() {
            return Some(request);
        }
        log::debug!("served {request:?} without stopping");
        None
    }

    /// In UCI they are the hit. In CECP they bring the clock, ahead of the opponent's move.
    fn take_orders(&mut self, orders: &Orders) -> Option<()> {
        *self.orders = orders.differ_only_in_time_from(self.orders).then(|| orders.clone())?;
        self.orders.limits.started.get_or_insert_with(Instant::now);
        self.reply(None);
        if self.purpose == Purpose::Move {
            self.start_clock();
        }
        Some(())
    }

    fn take_move(&mut self, text: &str) -> Option<()> {
        let guess =
            self.guess().filter(|&guess| notation::read_move(self.game.position(), text) == Ok(guess))?;
        self.game.play_on(guess).ok()?;
        *self.turn = Turn { hint: self.report.best_move(), ..Turn::default() };
        self.purpose = Purpose::Move;
        self.book.clear();
        self.link.publish(self.game.position().side_to_move());
        self.reply(None);
        self.start_clock();
        Some(())
    }

    fn start_clock(&mut self) {
        (self.awaits_hit, self.new_limits) = (false, Some(self.orders.limits.clone()));
        // The controller drops the thoughts that came before the reply, and no new one may come before the move.
        if !self.report.lines.is_empty() {
            self.show_report();
        }
    }

    fn reply(&self, answer: Option<Answer>) {
        self.link.send(Out::Done(Ok(status(self.game, answer))));
    }

    fn show_report(&self) {
        let thought =
            answers::thought(self.game.position(), self.guess(), &self.report, self.spelling.variations);
        self.link.send(Out::Thinking(thought));
    }
}

impl Watcher for Monitor<'_> {
    fn report(&mut self, report: &Report) {
        self.report = report.clone();
        self.turn.hint = self.guess().or(report.best_move());
        self.show_report();
    }

    fn wants_stop(&mut self, progress: &Progress) -> bool {
        self.turn.progress = Progress { current: self.guess().or(progress.current), ..*progress };
        if self.pace == Pace::Scripted {
            return self.node_cap.is_some_and(|nodes| progress.nodes >= nodes);
        }
        let link = self.link;
        self.was_interrupted |= link.interrupts(|request| self.serve(request));
        self.was_interrupted
    }

    fn new_limits(&mut self) -> Option<Limits> {
        self.takes_new_limits = true;
        self.new_limits.take()
    }
}

/// Watches a search that tells the controller nothing, and gives way to any request.
pub(super) struct UntilRequest<'a>(pub &'a LogicEnd);

impl Watcher for UntilRequest<'_> {
    fn wants_stop(&mut self, _: &Progress) -> bool {
        self.0.has_request()
    }
}
