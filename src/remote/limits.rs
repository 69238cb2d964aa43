//! Time controls and search limits for other engines.

use logic::variants::Variant;
use std::{fmt, str::FromStr, time::Duration};

/// A chess clock's setting, written `[MOVES/]BASE[+INCREMENT]` in seconds. BASE may be `MIN:SEC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The number of moves after which the base time is added again.
    pub period: Option<u32>,
    pub base: Duration,
    pub increment: Duration,
}

/// How an engine's time is limited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Clock(TimeControl),
    PerMove(Duration),
    /// Only by depth or nodes.
    Untimed,
}

/// The limits for all games of one engine.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub variant: Variant,
    pub pace: Pace,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub ponder: bool,
    /// The timeout for any reply that no clock limits.
    pub timeout: Duration,
}

/// Reads seconds such as `0.05`. The bound keeps every sum of times far from overflow.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if (0.0..=1e6).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("{text:?} is not a number of seconds from 0 to 1000000")),
    }
}

/// The same for a time limit, which cannot be zero.
pub fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let time = parse_seconds(text).ok().filter(|time| !time.is_zero());
    time.ok_or("expected a number of seconds above 0 and up to 1000000, such as 2 or 0.5")
}

impl TimeControl {
    /// What the clock shows at the start. As in fastchess and Cute Chess, that includes one increment.
    pub fn initial_time(self) -> Duration {
        self.base + self.increment
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let (period, times) = text.split_once('/').map_or((None, text), |(moves, rest)| (Some(moves), rest));
        let period = period.map(|moves| match moves.parse() {
            Ok(moves @ 1..) => Ok(moves),
            _ => Err(format!("{moves:?} is not a number of moves")),
        });
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let base = parse_seconds(minutes)? * 60 + parse_seconds(seconds)?;
        let increment = parse_seconds(increment)?;
        let control = TimeControl { period: period.transpose()?, base, increment };
        if control.initial_time() < Duration::from_millis(1) {
            return Err("the first move must have at least a millisecond".to_string());
        }
        Ok(control)
    }
}

impl Pace {
    pub fn increment(self) -> Duration {
        match self {
            Pace::Clock(control) => control.increment,
            _ => Duration::ZERO,
        }
    }
}

/// The value of PGN's `TimeControl` tag.
impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Pace::Clock(TimeControl { period, base, increment }) => {
                period.iter().try_for_each(|moves| write!(f, "{moves}/"))?;
                write!(f, "{}", base.as_secs_f32())?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", increment.as_secs_f32()) }
            }
            Pace::PerMove(time) => write!(f, "{}/move", time.as_secs_f32()),
            Pace::Untimed => write!(f, "-"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_and_written() {
        for (text, tag) in [("10+0.1", "10+0.1"), ("40/1:30", "40/90"), ("0.5+0.005", "0.5+0.005")] {
            assert_eq!(Pace::Clock(text.parse().unwrap()).to_string(), tag);
        }
        for text in ["", "0", "0+0", "0/10", "-1", "nan", "inf", "1e99", "10+", "1+-1", "1:2:3"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
