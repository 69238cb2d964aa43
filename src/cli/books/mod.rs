//! The commands for opening books and tablebases.

pub mod book;
pub mod syzygy;
