//! Searching: for a move, for a hint, and to analyse.

use super::monitor::{Monitor, Purpose};
use super::result::SearchResult;
use super::{LogicThread, can_move};
use crate::game::Game;
use crate::link::{Flags, Out, Proposal, Timing};
use crate::models::Move;
use crate::notation;
use crate::player::Choice;
use crate::search::{Limits, Report, Watcher};
use crate::variants::Position;

/// Enough for a sensible hint or ponder move, with no noticeable delay.
const HINT_NODES: u64 = 20_000;

impl LogicThread<'_> {
    /// Searches for the engine's move, and proposes it unless a request comes first.
    pub(super) fn think(&mut self, flags: Flags) {
        if !self.state.turn.result.as_ref().is_some_and(|result| result.is_final || self.state.turn.move_now)
        {
            self.search_for_move(flags);
        }
        self.propose_if_due();
    }

    fn search_for_move(&mut self, flags: Flags) {
        let mut limits = self.state.go.limits.clone();
        if self.state.turn.move_now {
            limits = Limits { is_analysis: limits.is_analysis, ..Limits::depth(1) };
        }
        limits.root_moves = self.chosen_root_moves().filter(|moves| !moves.is_empty());
        let result = self.search(flags, Purpose::Move, &self.state.game.clone(), limits);
        // A restarted search may have run out of time before it caught up.
        self.state.turn.result = Some(match self.state.turn.result.take() {
            Some(earlier) if earlier.report.depth > result.report.depth => {
                SearchResult { is_final: result.is_final, is_reported: false, ..earlier }
            }
            _ => result,
        });
    }

    pub(super) fn propose_if_due(&self) {
        let is_due =
            |result: &&SearchResult| self.state.turn.move_now || result.is_final && !self.state.go.waits;
        let Some(result) = self.state.turn.result.as_ref().filter(is_due) else { return };
        if !result.is_reported {
            self.link.send(Out::Info(self.state.info(None, &result.report)));
        }
        let proposal = self.proposal(result);
        log::debug!("proposing {proposal:?}");
        self.link.flags.set(Flags::RESIGN, result.resigns);
        self.link.send(Out::Move(proposal));
    }

    fn proposal(&self, result: &SearchResult) -> Proposal {
        let mut position = self.state.game.position().clone();
        let text = notation::write_move(&mut position, result.mv, self.state.notation.moves);
        position.make(result.mv);
        let continues = |reply: &Move| {
            position.outcome().is_none()
                && position.after(*reply).is_some_and(|next| next.outcome().is_none())
        };
        let reply = result.reply_to(result.mv).filter(continues);
        let ponder = reply.map(|reply| notation::write_move(&mut position, reply, self.state.notation.moves));
        let limits = self.state.timing.limits(self.state.go.limits.clone());
        let elapsed = limits.started.map(|started| started.elapsed()).unwrap_or_default();
        let spent = limits.time_of(result.report.nodes).unwrap_or(elapsed);
        Proposal { text, ponder, score: result.report.score(), spent }
    }

    pub(super) fn analyse(&mut self, flags: Flags) {
        let limits = Limits { root_moves: self.unexcluded_moves(), is_analysis: true, ..Limits::default() };
        self.state.turn.is_background_done = true;
        let last_report = if !can_move(&self.state.game) {
            Some(Report::default())
        } else if limits.root_moves.as_ref().is_some_and(Vec::is_empty) {
            None
        } else {
            let result = self.search(flags, Purpose::Analysis, &self.state.game.clone(), limits);
            self.state.turn.is_background_done = result.is_final;
            // A script's analysis ends because its time is up.
            (result.is_final && self.state.timing == Timing::RealTime).then_some(result.report)
        };
        if let Some(report) = last_report {
            self.link.send(Out::AnalysisDone(self.state.info(None, &report)));
        }
    }

    /// The best move known for the side to move, after a quick search if there is none yet.
    pub(super) fn hint(&mut self, watcher: &mut dyn Watcher) -> Option<Move> {
        if self.state.turn.hint.is_none()
            && can_move(&self.state.game)
            && let Choice::Play(mv) =
                self.player.choose(&self.state.game, &Limits::nodes(HINT_NODES), watcher)
        {
            self.state.turn.hint = Some(mv);
        }
        self.state.turn.hint.filter(|&mv| self.state.game.position().is_legal(mv))
    }

    /// Runs the player's search while polling the link. `searched` is a copy, since a ponder hit changes the game.
    pub(super) fn search(
        &mut self,
        flags: Flags,
        purpose: Purpose,
        searched: &Game,
        limits: Limits,
    ) -> SearchResult {
        self.warn_once();
        let limits = self.state.timing.limits(limits);
        let is_pondering = match purpose {
            Purpose::Move => self.state.go.waits,
            Purpose::Ponder(_) => self.state.go.search_moves.is_empty(),
            Purpose::Analysis => false,
        };
        // In the book, a hit starts a new search, so that the book is consulted.
        let can_continue = is_pondering
            && self.state.timing == Timing::RealTime
            && self.player.continues_after_ponder_hit()
            && self.player.book_moves(searched).is_empty();
        let mut monitor = Monitor {
            link: self.link,
            awaits_hit: can_continue.then_some(flags),
            purpose,
            new_limits: None,
            max_nodes: self.state.timing.max_nodes(&limits),
            book: self.player.book_moves(&self.state.game),
            state: &mut self.state,
            report: Report::default(),
            was_interrupted: false,
        };
        let choice = self.player.choose(searched, &limits, &mut monitor);
        let (is_final, survives_hit) = (!monitor.was_interrupted, monitor.awaits_hit.is_some());
        SearchResult {
            is_final,
            survives_hit,
            ..SearchResult::new(searched.position(), choice, monitor.report)
        }
    }

    /// It waits for a search, because a GUI sets the options and the variant in any order.
    fn warn_once(&mut self) {
        let warning = self.player.warning(self.state.game.position().variant());
        if warning != self.warning {
            warning.iter().for_each(|text| self.link.send(Out::Warning(text.clone())));
            self.warning = warning;
        }
    }

    fn unexcluded_moves(&self) -> Option<Vec<Move>> {
        let (moves, excluded) = (self.state.game.position().legal_moves(), &self.state.turn.excluded);
        (!excluded.is_empty()).then(|| moves.into_iter().filter(|mv| !excluded.contains(mv)).collect())
    }

    fn chosen_root_moves(&self) -> Option<Vec<Move>> {
        let read = |text: &String| notation::read_move(self.state.game.position(), text).ok();
        let named: Vec<Move> =
            self.state.go.search_moves.iter().filter_map(read).filter(|&mv| mv != Move::PASS).collect();
        if named.is_empty() { self.unexcluded_moves() } else { Some(named) }
    }
}
