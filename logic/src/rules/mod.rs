//! The rules: positions of each variant, their notation, and games made of them.

pub mod game;
pub mod notation;
pub mod variants;
