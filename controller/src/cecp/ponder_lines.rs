//! When it is safe to show the lines of a ponder search.
//!
//! python-chess asks for each move with `go`, and sends `ping` when it reads the move. It takes every thinking line
//! before the `pong` for that move's, so a ponder line would give it an illegal variation. XBoard sends `go` only
//! for a first move, and no `ping` after it.

use std::time::Duration;

/// A GUI that has not pinged by now is not going to.
const PING_DELAY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct PonderLines {
    /// The engine's latest turn began with `go`, and no `pong` has followed it.
    expects_ping: bool,
    /// Such a turn has been followed by one before, so it is worth any wait.
    has_pinged: bool,
}

impl PonderLines {
    pub fn begin_turn(&mut self, is_by_go: bool) {
        self.expects_ping = is_by_go;
    }

    pub fn note_pong(&mut self) {
        self.has_pinged |= std::mem::take(&mut self.expects_ping);
    }

    pub fn are_shown_after(&self, pondered: Duration) -> bool {
        !self.expects_ping || !self.has_pinged && pondered >= PING_DELAY
    }
}
