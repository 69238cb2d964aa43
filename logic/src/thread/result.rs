//! The result of a search for a move.

use crate::models::Move;
use crate::player::Choice;
use crate::search::Report;
use crate::variants::{AnyPosition, Position};

/// Enough for a good hint, with no noticeable delay.
pub(super) const HINT_NODES: u64 = 50_000;

/// False for a search that is too small to give hints from, as those of all but the strongest levels are.
pub(super) fn is_reliable(report: &Report) -> bool {
    report.nodes >= HINT_NODES * report.lines.len() as u64
}

pub(super) struct SearchResult {
    /// Legal, even if the player would rather resign.
    pub mv: Move,
    pub resigns: bool,
    pub report: Report,
    /// It ran to its limits.
    pub is_final: bool,
    /// If it was found by pondering, it is still valid after the hit.
    pub survives_hit: bool,
    /// The controller already has this report.
    pub is_reported: bool,
}

impl SearchResult {
    /// Checks that the player's `choice` is legal. The position has a legal move.
    pub fn new(position: &AnyPosition, choice: Choice, report: Report) -> SearchResult {
        let played = match choice {
            Choice::Play(mv) if position.is_legal(mv) => Some(mv),
            Choice::Play(mv) => {
                log::error!("the player chose the illegal move {mv:?}, so it resigns");
                None
            }
            Choice::Resign => None,
        };
        let mv = played.or(report.best_move()).unwrap_or(position.legal_moves()[0]);
        SearchResult {
            mv,
            resigns: played.is_none(),
            report,
            is_final: true,
            survives_hit: false,
            is_reported: true,
        }
    }

    /// The expected reply, if `mv` is the move that was found.
    pub fn reply_to(&self, mv: Move) -> Option<Move> {
        let moves = &self.report.lines.first()?.moves;
        moves.get(1).copied().filter(|_| moves[0] == mv)
    }

    /// The result of a ponder search that finished before the ponder hit, if it is still valid.
    pub fn after_hit(self) -> Option<SearchResult> {
        self.survives_hit.then_some(SearchResult { is_reported: false, ..self })
    }
}
