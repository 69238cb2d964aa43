//! The commands for opening books and endgame tables.

pub mod book;
pub mod syzygy;
