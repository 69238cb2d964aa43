//! The commands for playing and studying without a GUI.

pub mod annotate;
mod effort;
mod games;
pub mod pgn;
pub mod play;
pub mod serve;
pub mod suite;
pub mod svg;

use clap::builder::RangedU64ValueParser;

/// Parses a search time: up to a day.
fn milliseconds() -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(1..=86_400_000)
}
