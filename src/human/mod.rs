//! What the terminal and the page share: moves and scores as people type and read them.

pub mod typed;
pub mod words;

/// The level at which hints and analysis are given.
pub const FULL_STRENGTH: u32 = *logic::settings::Settings::LEVELS.end();
