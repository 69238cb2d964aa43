//! The three reasons to search: for a move, to ponder, and to analyse.

use super::monitor::{Monitor, UntilRequest, Watched};
use super::{Driver, can_move};
use crate::engine::player::Choice;
use crate::models::Move;
use crate::rules::notation;
use crate::rules::variants::Position;
use crate::search::{Limits, Report, Watcher};
use crate::thread::link::{LogicEnd, Out, Proposal};
use std::time::Duration;

/// Enough for a sensible hint, or a guess to ponder on, with no wait that anyone notices.
const HINT_NODES: u64 = 20_000;
/// Requests come in bursts, and our move must still reach the GUI. Pondering in between would take the core
/// that the controller needs, while our clock runs.
const PONDER_DELAY: Duration = Duration::from_millis(2);

/// The result of a search for a move.
pub(super) struct SearchResult {
    mv: Move,
    resigns: bool,
    report: Report,
    /// It ran to its limits.
    is_final: bool,
}

impl SearchResult {
    /// The expected reply, if `mv` is the move that was found.
    pub fn reply_to(&self, mv: Move) -> Option<Move> {
        let moves = &self.report.lines.first()?.moves;
        moves.get(1).copied().filter(|_| moves[0] == mv)
    }
}

impl Driver {
    /// Searches for the move that the engine owes, and proposes it unless a request comes first.
    pub(super) fn think(&mut self, link: &LogicEnd) {
        let moves_now = self.turn.moves_now;
        if !self.turn.result.as_ref().is_some_and(|result| result.is_final || moves_now) {
            self.search_for_move(link);
        }
        let is_due = |result: &&SearchResult| moves_now || result.is_final && !self.orders.waits;
        if let Some(result) = self.turn.result.as_ref().filter(is_due) {
            let proposal = self.proposal(result);
            log::debug!("proposing {proposal:?}");
            link.propose(proposal, result.resigns);
        }
    }

    fn search_for_move(&mut self, link: &LogicEnd) {
        let mut limits = if self.turn.moves_now { Limits::depth(1) } else { self.orders.limits.clone() };
        limits.root_moves = self.chosen_root_moves().filter(|moves| !moves.is_empty());
        let Watched { choice, report, was_interrupted } = self.watch(link, None, limits);
        let position = self.game.position();
        let played = match choice {
            Choice::Play(mv) if position.is_legal(mv) => Some(mv),
            Choice::Play(mv) => {
                log::error!("the player chose {mv:?}, which the rules forbid, so it resigns");
                None
            }
            Choice::Resign => None,
        };
        let mv = played.or(report.best_move()).unwrap_or(position.legal_moves()[0]);
        let mut result = SearchResult { mv, resigns: played.is_none(), report, is_final: !was_interrupted };
        // A search that began again may have run out of time before it caught up.
        if let Some(earlier) = self.turn.result.take().filter(|old| old.report.depth > result.report.depth) {
            result = SearchResult { is_final: result.is_final, ..earlier };
            link.send(Out::Thinking(super::answers::thought(position, None, &result.report, self.format)));
        }
        self.turn.result = Some(result);
    }

    fn proposal(&self, result: &SearchResult) -> Proposal {
        let mut position = self.game.position().clone();
        let text = notation::write_move(&mut position, result.mv, self.format);
        position.make(result.mv);
        let goes_on = |reply: &Move| {
            position.outcome().is_none()
                && position.after(*reply).is_some_and(|next| next.outcome().is_none())
        };
        let reply = result.reply_to(result.mv).filter(goes_on);
        let ponder = reply.map(|reply| notation::write_move(&mut position, reply, self.format));
        let limits = self.pace.limits(self.orders.limits.clone());
        let elapsed = limits.started.map(|started| started.elapsed()).unwrap_or_default();
        let spent = limits.time_of(result.report.nodes).unwrap_or(elapsed);
        Proposal { text, ponder, score: result.report.score(), spent }
    }

    /// Searches on the opponent's time, which fills the tables for the real search that follows.
    pub(super) fn ponder(&mut self, link: &LogicEnd) {
        // Where time is counted in nodes, these would be free ones.
        if self.orders.limits.nodes_per_second.is_none()
            && link.stays_quiet_for(PONDER_DELAY)
            && let Some(guess) = self.hint(&mut UntilRequest(link))
        {
            let limits = Limits { depth: self.orders.limits.depth, ..Limits::default() };
            let ends_game = self.game.position().after(guess).is_none_or(|next| next.outcome().is_some());
            self.turn.is_background_done =
                ends_game || !self.watch(link, Some(guess), limits).was_interrupted;
        }
    }

    pub(super) fn analyse(&mut self, link: &LogicEnd) {
        let limits = Limits { root_moves: self.unexcluded_moves(), ..Limits::default() };
        let has_no_moves = limits.root_moves.as_ref().is_some_and(Vec::is_empty);
        self.turn.is_background_done = has_no_moves || !self.watch(link, None, limits).was_interrupted;
    }

    /// The best move known for the side to move, after a quick search if there is none yet.
    pub(super) fn hint(&mut self, watcher: &mut dyn Watcher) -> Option<Move> {
        if self.turn.hint.is_none()
            && can_move(&self.game)
            && let Choice::Play(mv) = self.player.choose(&self.game, &Limits::nodes(HINT_NODES), watcher)
        {
            self.turn.hint = Some(mv);
        }
        self.turn.hint.filter(|&mv| self.game.position().is_legal(mv))
    }

    /// Lets the player search the game, after the `guess` if there is one, with an eye on the link.
    fn watch(&mut self, link: &LogicEnd, guess: Option<Move>, limits: Limits) -> Watched {
        let imagined = guess.and_then(|guess| {
            let mut game = self.game.clone();
            game.play_on(guess).ok().map(|()| game)
        });
        let limits = self.pace.limits(limits);
        let mut monitor = Monitor {
            link,
            game: &self.game,
            guess,
            format: self.format,
            pace: self.pace,
            node_cap: self.pace.node_cap(&limits),
            book: self.player.book_moves(&self.game),
            turn: &mut self.turn,
            report: Report::default(),
            was_interrupted: false,
        };
        let choice = self.player.choose(imagined.as_ref().unwrap_or(&self.game), &limits, &mut monitor);
        Watched { choice, report: monitor.report, was_interrupted: monitor.was_interrupted }
    }

    fn unexcluded_moves(&self) -> Option<Vec<Move>> {
        let (moves, excluded) = (self.game.position().legal_moves(), &self.turn.excluded);
        (!excluded.is_empty()).then(|| moves.into_iter().filter(|mv| !excluded.contains(mv)).collect())
    }

    fn chosen_root_moves(&self) -> Option<Vec<Move>> {
        let read = |text: &String| notation::read_move(self.game.position(), text).ok();
        let named: Vec<Move> =
            self.orders.search_moves.iter().filter_map(read).filter(|&mv| mv != Move::PASS).collect();
        if named.is_empty() { self.unexcluded_moves() } else { Some(named) }
    }
}
