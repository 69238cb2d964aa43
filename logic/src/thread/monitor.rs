//! Watches a search for the controller. It forwards the reports, serves the requests that need not stop the search,
//! and stops it for any other.

use super::result::is_reliable;
use super::state::State;
use crate::book::BookMove;
use crate::link::{Answer, Command, Flags, LogicEnd, Out, Request, Timing};
use crate::models::{Move, Score};
use crate::notation;
use crate::search::{Limits, Progress, Report, Watcher};
use std::time::Duration;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The engine's move. In UCI that includes pondering, for which the GUI plays the ponder move.
    Move,
    /// The engine's move after this ponder move.
    Ponder(Move),
    Analysis,
}

pub(super) struct Monitor<'a> {
    pub link: &'a LogicEnd,
    pub state: &'a mut State,
    /// The flags that the search began under, as long as it can continue after a ponder hit.
    pub awaits_hit: Option<Flags>,
    pub purpose: Purpose,
    pub new_limits: Option<Limits>,
    pub max_nodes: Option<u64>,
    /// Looked up beforehand, because the player is busy.
    pub book: Vec<BookMove>,
    pub report: Report,
    pub was_interrupted: bool,
}

impl Monitor<'_> {
    fn ponder_move(&self) -> Option<Move> {
        if let Purpose::Ponder(mv) = self.purpose { Some(mv) } else { None }
    }

    /// Returns `None` if the search must stop for the request.
    fn serve(&mut self, request: &Request) -> Option<()> {
        // Changed flags may give the engine another side, or a new game.
        let may_hit = self.awaits_hit == Some(self.link.flags.get());
        let (answer, is_hit) = match request {
            Request::Command(Command::Query(query)) => (self.state.answer(*query, &self.book)?, false),
            // In UCI this is the hit. In CECP it brings the clock, ahead of the opponent's move.
            Request::Command(Command::Go(go)) if may_hit && go.differs_only_in_time_from(&self.state.go) => {
                self.state.set_go(go.clone());
                (Answer::None, self.purpose == Purpose::Move)
            }
            Request::Move(text)
                if may_hit
                    && notation::read_move(self.state.game.position(), text) == Ok(self.ponder_move()?) =>
            {
                self.state.play(text).ok()?;
                (self.purpose, self.book) = (Purpose::Move, Vec::new());
                (Answer::None, true)
            }
            _ => return None,
        };
        log::debug!("served {request:?} without stopping");
        self.state.reply(self.link, Ok(answer));
        if is_hit {
            (self.awaits_hit, self.new_limits) = (None, Some(self.state.go.limits.clone()));
            // The controller drops the reports that came before the reply, and no new one may come before the move.
            self.send_report();
        }
        Some(())
    }

    fn send_report(&self) {
        if !self.report.lines.is_empty() {
            self.link.send(Out::Info(self.state.info(self.ponder_move(), &self.report)));
        }
    }
}

impl Watcher for Monitor<'_> {
    fn report(&mut self, report: &Report) {
        self.report = report.clone();
        if self.purpose == Purpose::Analysis || self.purpose == Purpose::Move && is_reliable(report) {
            self.state.turn.best = report.best_move().map(|mv| (mv, report.score()));
        }
        self.send_report();
    }

    fn wants_stop(&mut self, progress: &Progress) -> bool {
        self.state.turn.progress = Progress { current: self.ponder_move().or(progress.current), ..*progress };
        if self.state.timing == Timing::Scripted {
            return self.max_nodes.is_some_and(|nodes| progress.nodes >= nodes);
        }
        let link = self.link;
        if !self.was_interrupted && link.poll(Duration::ZERO) {
            self.was_interrupted = !link.try_serve(|request| self.serve(request).is_some());
        }
        self.was_interrupted
    }

    fn new_limits(&mut self) -> Option<Limits> {
        self.new_limits.take()
    }
}

/// Watches a search that tells the controller nothing, keeps its score, and stops it for any request.
pub(super) struct QuickWatcher<'a> {
    pub link: &'a LogicEnd,
    pub score: Option<Score>,
    pub was_interrupted: bool,
}

impl Watcher for QuickWatcher<'_> {
    fn report(&mut self, report: &Report) {
        self.score = report.score();
    }

    fn wants_stop(&mut self, _: &Progress) -> bool {
        self.was_interrupted = self.link.poll(Duration::ZERO);
        self.was_interrupted
    }
}
