//! The positions that games start from: taken from an opening book, or made of random moves.

mod book;
mod random;

pub use book::{Book, BookFormat, Chosen, Selection, UNUSABLE, sample};
pub use random::{Balance, datagen_opening, random_opening};

use fastrand::Rng;
use logic::game::Game;
use logic::variants::{AnyPosition, Variant};

/// The openings of a match.
pub enum Openings {
    Listed(Vec<Game>),
    Random { variant: Variant, plies: usize, seed: u64 },
}

impl Openings {
    /// The opening of a game pair. A list that runs out starts again.
    pub fn of_pair(&self, pair: usize) -> Game {
        match *self {
            Openings::Listed(ref games) => games[pair % games.len()].clone(),
            Openings::Random { variant, plies, seed } => {
                let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ pair as u64).fork();
                let number = if variant.is_shuffled() { rng.u32(..960) } else { 0 };
                let start = Game::from_position(AnyPosition::numbered_start(variant, number));
                random_opening(Balance::Material, &mut rng, |_| (start.clone(), plies))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn random_openings_are_repeatable_varied_and_playable() {
        for &variant in Variant::ALL {
            let fens = |seed| -> Vec<String> {
                let games = (0..20).map(|pair| Openings::Random { variant, plies: 4, seed }.of_pair(pair));
                let checked =
                    games.inspect(|game| assert!(game.moves().len() == 4 && game.outcome().is_none()));
                checked.map(|game| game.position().fen()).collect()
            };
            assert_eq!(fens(1), fens(1));
            assert_ne!(fens(1), fens(2));
            assert!(fens(1).into_iter().collect::<HashSet<_>>().len() >= 15, "{variant}");
        }
    }
}
