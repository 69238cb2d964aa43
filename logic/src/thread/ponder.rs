//! Pondering: searching the expected reply on the opponent's time.
//!
//! If that reply is played, a ponder hit, the search is not interrupted: `monitor` serves the move from inside
//! it, and hands it the clock.

use super::monitor::{Purpose, UntilRequest};
use super::{Driver, can_move};
use crate::link::{Flags, LogicEnd};
use crate::variants::Position;
use std::time::Duration;

/// Requests come in bursts, and our move must still reach the GUI. Pondering in between would take the core
/// that the controller needs, while our clock runs.
const PONDER_DELAY: Duration = Duration::from_millis(2);

impl Driver {
    pub(super) fn ponder(&mut self, link: &LogicEnd, flags: Flags) {
        // Where time is counted in nodes, these would be free ones.
        if self.orders.limits.nodes_per_second.is_some() || !link.stays_quiet_for(PONDER_DELAY) {
            return;
        }
        let Some(guess) = self.hint(&mut UntilRequest(link)) else { return };
        let mut imagined = self.game.clone();
        if imagined.play_on(guess).is_err() || imagined.position().outcome().is_some() || !can_move(&imagined)
        {
            self.turn.is_background_done = true;
            return;
        }
        let limits = self.orders.untimed_limits();
        let result = self.watch(link, flags, Purpose::Ponder(guess), &imagined, limits);
        let was_hit = self.game.moves().len() == imagined.moves().len();
        if was_hit {
            self.turn.result = Some(result);
            self.propose_if_due(link);
        } else {
            self.turn.is_background_done = result.is_final;
            self.turn.pondered = Some(result);
        }
    }
}
