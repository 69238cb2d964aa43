//! Opening books in PGN, EPD or FEN.

use crate::pgn::{self, EpdReader, Language, Problem, ReadError};
use crate::remote::cecp::edit_can_describe;
use anyhow::{Context, anyhow, bail, ensure};
use fastrand::Rng;
use logic::game::Game;
use logic::models::Move;
use logic::variants::{Position, Variant};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;

/// How much of a file tells whether it holds games or positions.
const HEAD_BYTES: u64 = 16 << 10;
const MAX_ERRORS: usize = 10;

/// Why legal openings are skipped.
pub const UNUSABLE: &str = "are finished games (see --opening-plies), have null moves, or have castling or en \
                            passant rights that an engine without setboard cannot be told";

pub fn is_named_pgn(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
}

/// Streams the openings of a book. Unless `is_pgn`, the content tells the format.
pub fn read_book<'a>(
    mut input: impl Read + 'a,
    is_pgn: bool,
    variant: Variant,
    language: Language,
) -> io::Result<Box<dyn Iterator<Item = Result<Game, ReadError>> + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let mut games = pgn::Reader::new(&head[..], variant).with_language(language).flatten();
    let is_pgn = is_pgn
        || EpdReader::new(&head[..], variant).next().is_none()
        || games.any(|record| !record.main_line.nodes.is_empty());
    drop(games);
    let input = Cursor::new(head).chain(input);
    Ok(if is_pgn {
        Box::new(pgn::Reader::new(input, variant).with_language(language).map(|record| Ok(record?.game())))
    } else {
        Box::new(EpdReader::new(input, variant).map(|epd| Ok(Game::from_position(epd?.position))))
    })
}

/// The first `count` items of a shuffle of `items`, or without a seed the first `count` items. It holds only
/// those in memory, and a larger `count` gives the same items followed by more.
pub fn sample<T, E>(
    items: impl Iterator<Item = Result<T, E>>,
    count: usize,
    seed: Option<u64>,
) -> Result<Vec<T>, E> {
    let Some(mut rng) = seed.map(|seed| Rng::with_seed(seed).fork()) else {
        return items.take(count).collect();
    };
    let mut by_random_key = BTreeMap::new();
    for (index, item) in items.enumerate() {
        by_random_key.insert((rng.u64(..), index), Box::new(item?));
        if by_random_key.len() > count {
            by_random_key.pop_last();
        }
    }
    Ok(by_random_key.into_values().map(|item| *item).collect())
}

/// Which openings a match takes from a book.
pub struct Selection {
    pub variant: Variant,
    pub language: Language,
    /// The message for a game that cannot be read.
    pub explain: fn(&ReadError) -> String,
    pub count: usize,
    /// Games are cut after this ply.
    pub plies: Option<usize>,
    /// `None` keeps the book's order.
    pub seed: Option<u64>,
    /// False if an engine has to be given its positions with `edit`.
    pub all_read_fen: bool,
}

/// The openings that were taken from a book, and what was skipped.
#[derive(Default)]
pub struct Chosen {
    pub games: Vec<Game>,
    /// How many are [`UNUSABLE`].
    pub unusable: usize,
    /// How many are invalid or of another variant, and the errors of the first few.
    pub invalid: usize,
    pub errors: Vec<anyhow::Error>,
}

impl Selection {
    pub fn read(&self, input: impl Read, is_pgn: bool) -> anyhow::Result<Chosen> {
        let mut chosen = Chosen::default();
        let book = read_book(input, is_pgn, self.variant, self.language)?;
        let usable = book.zip(1u64..).filter_map(|(game, number)| {
            let game = match game {
                Err(error @ ReadError { problem: Problem::Io(_), .. }) => return Some(Err(error)),
                Err(error) => Err(anyhow!((self.explain)(&error))),
                Ok(game) => self.prepare(game),
            };
            match game.with_context(|| format!("opening {number}")) {
                Ok(Some(game)) => return Some(Ok(game)),
                Ok(None) => chosen.unusable += 1,
                Err(error) => {
                    chosen.invalid += 1;
                    chosen.errors.extend((chosen.invalid <= MAX_ERRORS).then_some(error));
                }
            }
            None
        });
        chosen.games = sample(usable, self.count, self.seed)?;
        match (chosen.games.len(), chosen.unusable, chosen.invalid) {
            (0, 0, 0) => bail!("it holds no games or positions"),
            (0, _, 0) => bail!("all of its openings {UNUSABLE}"),
            (0, ..) => Err(chosen.errors.swap_remove(0)),
            _ => Ok(chosen),
        }
    }

    fn prepare(&self, mut game: Game) -> anyhow::Result<Option<Game>> {
        let found = game.start().variant();
        ensure!(found == self.variant, "it is {found}, but the match is {} (see --variant)", self.variant);
        ensure!(found.is_shuffled() || !game.start().needs_chess960(), "it castles as in Chess960");
        while self.plies.is_some_and(|plies| game.moves().len() > plies) {
            game.undo();
        }
        let is_playable = game.position().outcome().is_none() && !game.moves().contains(&Move::PASS);
        Ok((is_playable && (self.all_read_fen || edit_can_describe(game.start()))).then_some(game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_is_uniform_and_a_larger_one_only_adds_to_it() {
        let draw = |count, seed| sample((0..20).map(Ok::<usize, ()>), count, Some(seed)).unwrap();
        let mut times_first = [0; 20];
        for seed in 0..2000 {
            let mut all = draw(25, seed);
            assert_eq!(draw(seed as usize % 20, seed), all[..seed as usize % 20]);
            times_first[all[0]] += 1;
            all.sort();
            assert!(all.into_iter().eq(0..20));
        }
        assert!(times_first.iter().all(|times| (65..=135).contains(times)), "{times_first:?}");
    }
}
