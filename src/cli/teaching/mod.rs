//! The commands that show a student what a generator, an evaluator and a search do.

pub mod bitboard;
pub mod eval;
pub mod tree;
