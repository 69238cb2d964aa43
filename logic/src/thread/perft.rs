//! Perft for the protocols. It uses the search's move generator, and stops for any request.

use super::state::State;
use crate::link::{LogicEnd, Out};
use crate::models::Move;
use crate::notation;
use crate::variants::{AnyPosition, Position};
use std::time::Duration;

/// Shallower subtrees take microseconds, so they are not worth a poll.
const POLL_DEPTH: u32 = 3;

impl State {
    /// Sends each move's count and then the total. Returns `None` if a request came first.
    pub(super) fn perft(&self, link: &LogicEnd, depth: u32) -> Option<()> {
        let (mut position, mut total) = (self.game.position().recent(), u64::from(depth == 0));
        for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
            let text = notation::write_move(&mut position, mv, self.notation.moves);
            let nodes = count_after(&mut position, mv, depth - 1, link)?;
            link.send(Out::PerftMove(text, nodes));
            total += nodes;
        }
        link.send(Out::PerftTotal(total));
        Some(())
    }
}

fn count_after(position: &mut AnyPosition, mv: Move, depth: u32, link: &LogicEnd) -> Option<u64> {
    position.make(mv);
    let nodes = match depth {
        0 => Some(1),
        1 => Some(position.count_moves().into()),
        POLL_DEPTH.. if link.poll(Duration::ZERO) => None,
        _ => position.legal_moves().iter().map(|&mv| count_after(position, mv, depth - 1, link)).sum(),
    };
    position.unmake();
    nodes
}
