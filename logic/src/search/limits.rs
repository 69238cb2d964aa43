//! Search limits.

use crate::models::Move;
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The increment per move.
    pub increment: Duration,
    /// The moves until the next time control, this one included. `None` if there is none.
    pub moves_to_go: Option<u32>,
}

/// When a search ends: at the first of these limits that it reaches. The default has none.
///
/// ```
/// let mut limits = logic::search::Limits::depth(8);
/// limits.nodes = Some(10_000);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The depth, in plies.
    pub depth: Option<u32>,
    /// Nodes, of all threads together.
    pub nodes: Option<u64>,
    /// The soft node limit: no new iteration begins past it.
    pub soft_nodes: Option<u64>,
    /// Search until there is a mate in this many moves, or proof that there is none.
    pub mate: Option<u32>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The time for the game, of which the search takes a share.
    pub clock: Option<Clock>,
    /// When the time began to run, if that was before the search was called.
    pub started: Option<Instant>,
    /// Counts time in nodes, at this many per second.
    pub nodes_per_second: Option<NonZeroU64>,
    /// The only moves to consider.
    pub root_moves: Option<Vec<Move>>,
    /// Analysis is at full strength, and never from a book.
    pub is_analysis: bool,
}

impl Limits {
    /// A limit on the depth.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A limit on the nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// True if only a [`super::Watcher`] can end the search.
    pub fn is_infinite(&self) -> bool {
        let by_count = self.depth.or(self.mate).is_some() || self.nodes.or(self.soft_nodes).is_some();
        !by_count && self.move_time.is_none() && self.clock.is_none()
    }

    /// The time that this many nodes count as, if time is counted that way.
    pub(crate) fn time_of(&self, nodes: u64) -> Option<Duration> {
        self.nodes_per_second.map(|rate| Duration::from_secs_f64(nodes as f64 / rate.get() as f64))
    }

    /// A limit on the time.
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }
}
