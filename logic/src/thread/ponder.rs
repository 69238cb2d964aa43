//! Pondering: searching the expected reply on the opponent's time.
//!
//! If that reply is played, a ponder hit, the search is not interrupted: `monitor` serves the move from inside
//! it, and hands it the clock.

use super::monitor::Purpose;
use super::{LogicThread, can_move};
use crate::link::Flags;
use crate::variants::Position;
use std::time::Duration;

/// Requests come in bursts, and our move must still reach the GUI. Pondering in between would take the core
/// that the controller needs, while our clock runs.
const PONDER_DELAY: Duration = Duration::from_millis(2);

impl LogicThread<'_> {
    pub(super) fn ponder(&mut self, flags: Flags) {
        // Where time is counted in nodes, pondering would give the engine free nodes.
        if self.state.go.limits.nodes_per_second.is_some() || self.link.poll(PONDER_DELAY) {
            return;
        }
        let book = self.player.book_moves(&self.state.game);
        if self.state.turn.ponder_move.or(self.state.hint(&book)).is_none() {
            self.quick_search();
        }
        self.state.turn.ponder_move = self.state.turn.ponder_move.or(self.state.hint(&book));
        let Some(ponder_move) = self.state.turn.ponder_move else { return };
        let mut after_ponder_move = self.state.game.clone();
        if after_ponder_move.play_on(ponder_move).is_err()
            || after_ponder_move.position().outcome().is_some()
            || !can_move(&after_ponder_move)
        {
            self.state.turn.is_background_done = true;
            return;
        }
        let limits = self.state.go.untimed_limits();
        let result = self.search(flags, Purpose::Ponder(ponder_move), &after_ponder_move, limits);
        let was_hit = self.state.game.moves().len() == after_ponder_move.moves().len();
        if was_hit {
            self.state.turn.result = Some(result);
            self.propose_if_due();
        } else {
            self.state.turn.is_background_done = result.is_final;
            self.state.turn.pondered = Some(result);
        }
    }
}
