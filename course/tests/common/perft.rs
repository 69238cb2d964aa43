//! Perft, the test of a move generator.

use course::logic::{generators::legal_moves, update};
use course::models::Position;

/// Counts the lines of `depth` plies. The right counts are known, and almost any bug changes them.
pub fn perft(position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    legal_moves(position).into_iter().map(|mv| perft(&update::after(position, mv), depth - 1)).sum()
}
