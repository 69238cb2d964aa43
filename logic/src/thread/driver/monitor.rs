//! Watches a search on the controller's behalf: passes its reports on, and stops it for a request.

use super::answers::{self, Snapshot};
use super::{Turn, status};
use crate::engine::book::BookMove;
use crate::engine::player::Choice;
use crate::models::Move;
use crate::rules::game::Game;
use crate::rules::notation::MoveFormat;
use crate::search::{Progress, Report, Watcher};
use crate::thread::link::{LogicEnd, Out, Pace};

pub(super) struct Monitor<'a> {
    pub link: &'a LogicEnd,
    /// The real game, without the guess.
    pub game: &'a Game,
    /// The reply that is being pondered on.
    pub guess: Option<Move>,
    pub format: MoveFormat,
    pub pace: Pace,
    pub node_cap: Option<u64>,
    /// Looked up beforehand, because the player is busy.
    pub book: Vec<BookMove>,
    pub turn: &'a mut Turn,
    pub report: Report,
    pub was_interrupted: bool,
}

/// How a watched search ended.
pub(super) struct Watched {
    pub choice: Choice,
    pub report: Report,
    pub was_interrupted: bool,
}

impl Watcher for Monitor<'_> {
    fn report(&mut self, report: &Report) {
        let thought = answers::thought(self.game.position(), self.guess, report, self.format);
        self.link.send(Out::Thinking(thought));
        self.turn.hint = self.guess.or(report.best_move());
        self.report = report.clone();
    }

    fn wants_stop(&mut self, progress: &Progress) -> bool {
        self.turn.progress = Progress { current: self.guess.or(progress.current), ..*progress };
        if self.pace == Pace::Scripted {
            return self.node_cap.is_some_and(|nodes| progress.nodes >= nodes);
        }
        self.was_interrupted |= self.link.interrupts(|query| {
            let known = Snapshot { game: self.game, turn: self.turn, book: &self.book, format: self.format };
            self.link.send(Out::Done(Ok(status(self.game, Some(known.answer(query))))));
        });
        self.was_interrupted
    }
}

/// Watches a search that tells the controller nothing, and gives way to any request.
pub(super) struct UntilRequest<'a>(pub &'a LogicEnd);

impl Watcher for UntilRequest<'_> {
    fn wants_stop(&mut self, _: &Progress) -> bool {
        self.0.has_request()
    }
}
