//! Random openings, which keep self-play games from repeating each other.

use super::Engine;
use crate::game::Game;
use crate::search::Limits;
use crate::variants::{Chess, Variant};
use std::ops::RangeInclusive;

const RANDOM_PLIES: RangeInclusive<usize> = 7..=10;
/// A game that starts more one-sided than this teaches little.
const MAX_IMBALANCE: i32 = 300;
const CHECKING_NODES: u64 = 2000;
/// From a start that is decided already, no opening will ever be fair.
const MAX_TRIES: usize = 100;

impl Engine {
    /// One of the `starts` after some random moves, with neither side far ahead. The first position of
    /// Chess960 stands for any of its arrays. Without starts, it is standard chess.
    pub fn random_opening(&mut self, starts: &[Game], random: &mut fastrand::Rng) -> Game {
        let mut game = Game::new(Variant::Chess);
        for _ in 0..MAX_TRIES {
            game = random.choice(starts).cloned().unwrap_or_else(|| Game::new(Variant::Chess));
            if game == Game::new(Variant::Chess960) {
                game = Game::from_position(Chess::start_960(random.u32(..960)).into());
            }
            let is_whole = game.play_at_random(random.usize(RANDOM_PLIES), random);
            let mut score = || self.search_raw(&game, &Limits::nodes(CHECKING_NODES), &mut ()).score();
            if is_whole && score().is_some_and(|score| score.0.abs() <= MAX_IMBALANCE) {
                break;
            }
        }
        game
    }
}
