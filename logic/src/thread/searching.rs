//! Searching: for a move, for a hint, and to analyse.

use super::answers::main_move;
use super::monitor::{Monitor, Purpose, QuickWatcher};
use super::result::{HINT_NODES, SearchResult};
use super::state::quote;
use super::{LogicThread, can_move};
use crate::game::Game;
use crate::link::{Flags, Out, Proposal, Timing};
use crate::models::Move;
use crate::notation;
use crate::player::Choice;
use crate::search::{Limits, Report};
use crate::variants::{AnyPosition, Position};

/// Under MultiPV a hint gets its nodes for each line, up to this many.
const MAX_HINT_LINES: u32 = 8;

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
        limits.root_moves = self.chosen_root_moves();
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
        let (game, format) = (&self.state.game, self.state.notation.moves);
        let text = notation::write_move(&mut game.position().clone(), result.mv, format);
        let ponder = self
            .ponder_move(result)
            .map(|(mut position, mv)| notation::write_move(&mut position, mv, format));
        let limits = self.state.timing.limits(self.state.go.limits.clone());
        let elapsed = limits.started.map(|started| started.elapsed()).unwrap_or_default();
        let spent = limits.time_of(result.report.nodes).unwrap_or(elapsed);
        let is_only_clock = limits.depth.is_none() && limits.nodes.is_none() && limits.move_time.is_none();
        let may_wait = is_only_clock && limits.nodes_per_second.is_none() && !self.state.turn.move_now;
        let think_time =
            limits.clock.filter(|_| may_wait).map(|clock| self.player.think_time(game, result.mv, clock));
        let delay = think_time.unwrap_or_default().saturating_sub(spent);
        Proposal { text, ponder, score: result.report.score(), spent, delay }
    }

    /// The position after the engine's move, and the reply from the PV or the book, unless the game ends with either.
    fn ponder_move(&self, result: &SearchResult) -> Option<(AnyPosition, Move)> {
        let position = self.state.game.position().after(result.mv).filter(|next| next.outcome().is_none())?;
        let from_book = || main_move(&self.player.book_moves(&Game::from_position(position.clone())));
        let reply = result.reply_to(result.mv).or_else(from_book)?;
        position.after(reply)?.outcome().is_none().then_some((position, reply))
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

    /// Finds the best move and its score at full strength, whatever the level. Any request stops it.
    pub(super) fn quick_search(&mut self) {
        if !can_move(&self.state.game) {
            return;
        }
        let lines = self.player.settings().map_or(1, |settings| settings.multi_pv.min(MAX_HINT_LINES));
        let limits = Limits { is_analysis: true, ..Limits::nodes(HINT_NODES * u64::from(lines)) };
        let mut watcher = QuickWatcher { link: self.link, score: None, was_interrupted: false };
        if let Choice::Play(mv) = self.player.choose(&self.state.game, &limits, &mut watcher)
            && !watcher.was_interrupted
        {
            self.state.turn.best = Some((mv, watcher.score));
        }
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

    /// The moves to search, with a warning if they are not those that were asked for.
    fn chosen_root_moves(&self) -> Option<Vec<Move>> {
        let (mut named, mut problems) = (Vec::new(), Vec::new());
        for text in &self.state.go.search_moves {
            match notation::read_move(self.state.game.position(), text) {
                Ok(Move::PASS) => problems.push(format!("searchmoves skips {}: a null move", quote(text))),
                Ok(mv) => named.push(mv),
                Err(error) => problems.push(format!("searchmoves skips {}: {error}", quote(text))),
            }
        }
        let moves = if self.state.go.search_moves.is_empty() { self.unexcluded_moves() } else { Some(named) };
        if moves.as_ref().is_some_and(Vec::is_empty) {
            problems.push("no legal move is left to search, so all are searched".to_string());
        }
        // A search that restarts has warned already.
        if self.state.turn.result.is_none() {
            problems.into_iter().for_each(|problem| self.link.send(Out::Warning(problem)));
        }
        moves.filter(|moves| !moves.is_empty())
    }
}
