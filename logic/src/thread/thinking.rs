//! Searching: for a move, for a hint, and to analyse.

use super::monitor::{Monitor, Purpose};
use super::result::SearchResult;
use super::{Driver, answers, can_move};
use crate::game::Game;
use crate::link::{Flags, LogicEnd, Out, Pace, Proposal, Thought};
use crate::models::Move;
use crate::notation;
use crate::player::Choice;
use crate::search::{Limits, Report, Watcher};
use crate::variants::Position;

/// Enough for a sensible hint, or a guess to ponder on, with no wait that anyone notices.
const HINT_NODES: u64 = 20_000;

impl Driver {
    /// Searches for the move that the engine owes, and proposes it unless a request comes first.
    pub(super) fn think(&mut self, link: &LogicEnd, flags: Flags) {
        if !self.turn.result.as_ref().is_some_and(|result| result.is_final || self.turn.moves_now) {
            self.search_for_move(link, flags);
        }
        self.propose_if_due(link);
    }

    fn search_for_move(&mut self, link: &LogicEnd, flags: Flags) {
        let mut limits = self.orders.limits.clone();
        if self.turn.moves_now {
            limits = Limits { is_analysis: limits.is_analysis, ..Limits::depth(1) };
        }
        limits.root_moves = self.chosen_root_moves().filter(|moves| !moves.is_empty());
        let result = self.watch(link, flags, Purpose::Move, &self.game.clone(), limits);
        // A search that began again may have run out of time before it caught up.
        self.turn.result = Some(match self.turn.result.take() {
            Some(earlier) if earlier.report.depth > result.report.depth => {
                SearchResult { is_final: result.is_final, is_shown: false, ..earlier }
            }
            _ => result,
        });
    }

    pub(super) fn propose_if_due(&self, link: &LogicEnd) {
        let is_due = |result: &&SearchResult| self.turn.moves_now || result.is_final && !self.orders.waits;
        let Some(result) = self.turn.result.as_ref().filter(is_due) else { return };
        if !result.is_shown {
            link.send(Out::Thinking(self.thought(&result.report)));
        }
        let proposal = self.proposal(result);
        log::debug!("proposing {proposal:?}");
        link.propose(proposal, result.resigns);
    }

    fn proposal(&self, result: &SearchResult) -> Proposal {
        let mut position = self.game.position().clone();
        let text = notation::write_move(&mut position, result.mv, self.spelling.moves);
        position.make(result.mv);
        let goes_on = |reply: &Move| {
            position.outcome().is_none()
                && position.after(*reply).is_some_and(|next| next.outcome().is_none())
        };
        let reply = result.reply_to(result.mv).filter(goes_on);
        let ponder = reply.map(|reply| notation::write_move(&mut position, reply, self.spelling.moves));
        let limits = self.pace.limits(self.orders.limits.clone());
        let elapsed = limits.started.map(|started| started.elapsed()).unwrap_or_default();
        let spent = limits.time_of(result.report.nodes).unwrap_or(elapsed);
        Proposal { text, ponder, score: result.report.score(), spent }
    }

    pub(super) fn analyse(&mut self, link: &LogicEnd, flags: Flags) {
        let limits = Limits { root_moves: self.unexcluded_moves(), is_analysis: true, ..Limits::default() };
        self.turn.is_background_done = true;
        let conclusion = if !can_move(&self.game) {
            Some(Report::default())
        } else if limits.root_moves.as_ref().is_some_and(Vec::is_empty) {
            None
        } else {
            let result = self.watch(link, flags, Purpose::Analysis, &self.game.clone(), limits);
            self.turn.is_background_done = result.is_final;
            // A script's analysis ends because its time is up.
            (result.is_final && self.pace == Pace::Live).then_some(result.report)
        };
        if let Some(report) = conclusion {
            link.send(Out::Thinking(Thought { is_conclusive: true, ..self.thought(&report) }));
        }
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

    /// Lets the player search, with an eye on the link. `searched` is a copy, since a ponder hit changes the game.
    pub(super) fn watch(
        &mut self,
        link: &LogicEnd,
        flags: Flags,
        purpose: Purpose,
        searched: &Game,
        limits: Limits,
    ) -> SearchResult {
        self.warn_once(link);
        let limits = self.pace.limits(limits);
        let is_pondering = match purpose {
            Purpose::Move => self.orders.waits,
            Purpose::Ponder(_) => self.orders.search_moves.is_empty(),
            Purpose::Analysis => false,
        };
        let mut monitor = Monitor {
            link,
            flags,
            purpose,
            // In the book, a hit begins again, so that the book gets its say.
            awaits_hit: is_pondering
                && self.pace == Pace::Live
                && self.player.book_moves(searched).is_empty(),
            takes_new_limits: false,
            new_limits: None,
            spelling: self.spelling,
            pace: self.pace,
            node_cap: self.pace.node_cap(&limits),
            book: self.player.book_moves(&self.game),
            game: &mut self.game,
            orders: &mut self.orders,
            turn: &mut self.turn,
            report: Report::default(),
            was_interrupted: false,
        };
        let choice = self.player.choose(searched, &limits, &mut monitor);
        let (is_final, survives_hit) = (!monitor.was_interrupted, monitor.can_take_hit());
        SearchResult {
            is_final,
            survives_hit,
            ..SearchResult::new(searched.position(), choice, monitor.report)
        }
    }

    /// It waits for a search, because a GUI sets the options and the variant in any order.
    fn warn_once(&mut self, link: &LogicEnd) {
        let warning = self.player.warning(self.game.position().variant());
        if warning != self.warning {
            warning.iter().for_each(|text| link.send(Out::Warning(text.clone())));
            self.warning = warning;
        }
    }

    fn thought(&self, report: &Report) -> Thought {
        answers::thought(self.game.position(), None, report, self.spelling.variations)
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
