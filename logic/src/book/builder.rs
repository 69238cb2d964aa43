//! Builds a book from games.

use super::entry::{BookEntry, move_code};
use super::key;
use crate::models::{Color, Move};
use crate::variants::{Chess, Position};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default)]
struct MoveStats {
    games: u64,
    /// Two for a win and one for a draw.
    points: u64,
}

/// Collects each move's results, and turns them into weights.
#[derive(Clone, Debug, Default)]
pub struct BookBuilder {
    /// By key and move code.
    stats: BTreeMap<(u64, u16), MoveStats>,
}

impl BookBuilder {
    /// Counts a game's moves, each once however often it is repeated, up to the first that is not legal.
    ///
    /// `winner` is `None` for a draw.
    pub fn add_game(&mut self, start: &Chess, moves: &[Move], winner: Option<Color>) {
        let mut position = start.clone();
        let mut played = BTreeMap::new();
        for (ply, &mv) in moves.iter().enumerate() {
            if !position.is_legal(mv) {
                break;
            }
            // Only the first position can have lost its en passant square, so it is stored under all its keys.
            for key in key::keys(&position).into_iter().take(if ply == 0 { usize::MAX } else { 1 }) {
                played.insert((key, move_code(mv)), position.side_to_move());
            }
            position.make(mv);
        }
        for (entry, mover) in played {
            let stats = self.stats.entry(entry).or_default();
            stats.games += 1;
            stats.points += winner.map_or(1, |winner| if winner == mover { 2 } else { 0 });
        }
    }

    /// The book file. It has the moves that scored any points and were played in at least `min_games` games.
    pub fn finish(self, min_games: u64) -> Vec<u8> {
        let is_kept = |(_, stats): &(_, MoveStats)| stats.games >= min_games && stats.points > 0;
        let mut kept: Vec<_> = self.stats.into_iter().filter(is_kept).collect();
        kept.sort_by_key(|&((key, _), stats)| (key, Reverse(stats.points)));
        let mut bytes = Vec::new();
        for moves in kept.chunk_by(|((a, _), _), ((b, _), _)| a == b) {
            // Only proportions matter, so a popular position is scaled down to fit.
            let divisor = moves[0].1.points.div_ceil(u16::MAX.into());
            for &((key, move_code), stats) in moves {
                bytes.extend(
                    BookEntry { key, move_code, weight: stats.points.div_ceil(divisor) as u16 }.bytes(),
                );
            }
        }
        bytes
    }
}
