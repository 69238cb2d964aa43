//! One player's clock.

use super::{Limits, Pace};
use std::time::Duration;

/// A time per move is a request, which most engines overshoot by a little. Only a large overrun loses.
const PER_MOVE_GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Clock {
    pub pace: Pace,
    /// Without a game clock, the time allowed for each move.
    pub remaining: Duration,
    moves: u32,
}

impl Clock {
    /// The player's `book_moves` count toward the time control, but earn no increment, as in Cute Chess.
    pub fn new(limits: &Limits, book_moves: u32) -> Clock {
        let remaining = match limits.pace {
            Pace::Clock(control) => {
                control.initial_time() + control.base * control.period.map_or(0, |period| book_moves / period)
            }
            Pace::PerMove(time) => time + PER_MOVE_GRACE,
            Pace::Untimed => limits.timeout,
        };
        Clock { pace: limits.pace, remaining, moves: book_moves }
    }

    /// The moves until the base time is added again, this one included.
    pub fn moves_to_go(&self) -> Option<u32> {
        let Pace::Clock(control) = self.pace else { return None };
        control.period.map(|period| period - self.moves % period)
    }

    /// Charges a move that was made in time, or within the margin.
    pub fn press(&mut self, elapsed: Duration) {
        if let Pace::Clock(control) = self.pace {
            let bonus = if self.moves_to_go() == Some(1) { control.base } else { Duration::ZERO };
            self.remaining = self.remaining.saturating_sub(elapsed) + control.increment + bonus;
            self.moves += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn increments_and_periods_are_added() {
        let mut clock = Clock {
            pace: Pace::Clock("2/10+1".parse().unwrap()),
            remaining: Duration::from_secs(10),
            moves: 0,
        };
        let mut press = |seconds| {
            clock.press(Duration::from_secs(seconds));
            (clock.remaining.as_secs(), clock.moves_to_go().unwrap())
        };
        assert_eq!([press(3), press(4), press(16)], [(8, 1), (15, 2), (1, 1)]);
    }
}
