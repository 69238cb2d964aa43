//! The time control and the engine's clock. The GUI's times override our own bookkeeping.

use logic::search::{Clock, Limits};
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TimeControl {
    /// `base` for each period of `moves` moves, or with 0 for the whole game.
    Periods {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

/// xboard's own default.
const DEFAULT_CONTROL: TimeControl =
    TimeControl::Periods { moves: 40, base: Duration::from_secs(300), increment: Duration::ZERO };

pub(super) struct Clocks {
    control: TimeControl,
    /// With a time per move, it is known only if the GUI has sent it for this move.
    remaining: Option<Duration>,
    /// The ply at which a period began.
    period_start: usize,
    /// The GUI has sent a time control or a time, so there is a real clock.
    pub is_real: bool,
    pub depth: Option<u32>,
    pub nodes_per_second: Option<NonZeroU64>,
}

impl Default for Clocks {
    fn default() -> Clocks {
        Clocks {
            control: DEFAULT_CONTROL,
            remaining: None,
            period_start: 0,
            is_real: false,
            depth: None,
            nodes_per_second: None,
        }
    }
}

impl Clocks {
    pub fn new_game(&mut self) {
        *self = Clocks { control: self.control, is_real: self.is_real, ..Clocks::default() };
    }

    pub fn new_position(&mut self) {
        self.period_start = 0;
    }

    pub fn set_control(&mut self, control: TimeControl, ply: usize) {
        (self.control, self.remaining, self.period_start) = (control, None, ply);
        self.is_real = true;
    }

    pub fn set_remaining(&mut self, remaining: Duration, ply: usize) {
        // GUIs count periods in their own ways after a set-up position. A refill is the one sure sign.
        if let (TimeControl::Periods { base, increment, .. }, Some(before)) = (self.control, self.remaining)
            && remaining > before + increment + base / 2
        {
            self.period_start = ply;
        }
        (self.remaining, self.is_real) = (Some(remaining), true);
    }

    /// The limits for the engine's move at `ply`.
    pub fn limits(&self, ply: usize, started: Instant) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes_per_second, limits.started) =
            (self.depth, self.nodes_per_second, Some(started));
        match self.control {
            TimeControl::Periods { base, increment, .. } => {
                let remaining = self.remaining.unwrap_or(base);
                limits.clock = Some(Clock { remaining, increment, moves_to_go: self.moves_to_go(ply) });
            }
            // Cute Chess rounds half a second down to `st 0`, and only its `time` is exact.
            TimeControl::PerMove(Duration::ZERO) => {
                limits.move_time = Some(self.remaining.unwrap_or_default())
            }
            TimeControl::PerMove(time) => {
                limits.move_time = Some(self.remaining.map_or(time, |left| left.min(time)))
            }
        }
        limits
    }

    /// Charges the engine for its move at `ply`.
    pub fn charge(&mut self, spent: Duration, ply: usize) {
        self.remaining = match self.control {
            TimeControl::Periods { base, increment, .. } => {
                let refill = if self.moves_to_go(ply) == Some(1) { base } else { Duration::ZERO };
                Some(self.remaining.unwrap_or(base).saturating_sub(spent) + increment + refill)
            }
            TimeControl::PerMove(_) => None,
        };
    }

    fn moves_to_go(&self, ply: usize) -> Option<u32> {
        let TimeControl::Periods { moves: moves @ 1.., .. } = self.control else { return None };
        Some(moves - (ply.saturating_sub(self.period_start) / 2) as u32 % moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    fn clock_at(clocks: &Clocks, ply: usize) -> (u64, Option<u32>) {
        let clock = clocks.limits(ply, Instant::now()).clock.unwrap();
        (clock.remaining.as_secs(), clock.moves_to_go)
    }

    #[test]
    fn the_engine_keeps_its_own_clock_across_periods() {
        let mut clocks = Clocks::default();
        clocks.set_control(TimeControl::Periods { moves: 2, base: seconds(60), increment: seconds(1) }, 10);
        assert_eq!(clock_at(&clocks, 11), (60, Some(2)));
        clocks.charge(seconds(20), 11);
        assert_eq!(clock_at(&clocks, 13), (41, Some(1)));
        clocks.charge(seconds(30), 13);
        assert_eq!(clock_at(&clocks, 15), (72, Some(2)));
    }

    #[test]
    fn a_refill_begins_a_period_whatever_the_count_says() {
        let mut clocks = Clocks::default();
        clocks.set_remaining(seconds(9), 77);
        assert_eq!(clock_at(&clocks, 77), (9, Some(2)));
        clocks.charge(seconds(4), 77);
        clocks.set_remaining(seconds(305), 78);
        assert_eq!(clock_at(&clocks, 79), (305, Some(40)));
    }

    #[test]
    fn a_time_per_move_yields_to_the_clock_for_that_move_only() {
        let mut clocks = Clocks::default();
        let move_time = |clocks: &Clocks| clocks.limits(0, Instant::now()).move_time;
        clocks.set_control(TimeControl::PerMove(seconds(5)), 0);
        clocks.set_remaining(seconds(2), 0);
        assert_eq!(move_time(&clocks), Some(seconds(2)));
        clocks.charge(seconds(2), 0);
        assert_eq!(move_time(&clocks), Some(seconds(5)));
        clocks.set_control(TimeControl::PerMove(Duration::ZERO), 0);
        clocks.set_remaining(seconds(7), 0);
        assert_eq!(move_time(&clocks), Some(seconds(7)));
    }
}
