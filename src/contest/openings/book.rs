//! Opening books in PGN, EPD or FEN.

use crate::pgn::{self, Decoding, Encoding, EpdReader, Language, Problem, ReadError};
use crate::remote::cecp::edit_can_describe;
use anyhow::{Context, anyhow, bail, ensure};
use fastrand::Rng;
use logic::game::Game;
use logic::models::Move;
use logic::variants::{Position, Variant};
use std::collections::BTreeMap;
use std::io::{self, Chain, Cursor, Read};

/// How much of a file tells whether it holds games or positions.
const HEAD_BYTES: u64 = 16 << 10;
const MAX_ERRORS: usize = 10;

/// Why legal openings are skipped.
pub const UNUSABLE: &str = "are finished games (see --opening-plies), have null moves, or have castling rights, an en \
                            passant square or pieces in hand that an engine without setboard cannot be told";

/// How a book is read.
#[derive(Clone, Copy, Default)]
pub struct BookFormat {
    /// If false, the content tells PGN from EPD.
    pub is_pgn: bool,
    /// For the openings that do not name their own.
    pub variant: Variant,
    pub language: Language,
    pub encoding: Option<&'static Encoding>,
}

/// The openings of a book, streamed.
pub enum Book<R> {
    Games(Box<pgn::Reader<Chain<Cursor<Vec<u8>>, R>>>),
    Positions(Box<EpdReader<Chain<Cursor<Vec<u8>>, R>>>),
}

impl<R: Read> Book<R> {
    pub fn open(mut input: R, format: BookFormat) -> io::Result<Book<R>> {
        let mut head = Vec::new();
        input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let is_pgn = format.is_pgn
            || format.positions(&head[..]).next().is_none()
            || format.games(&head[..]).flatten().any(|record| !record.main_line.nodes.is_empty());
        let input = Cursor::new(head).chain(input);
        Ok(if is_pgn {
            Book::Games(format.games(input).into())
        } else {
            Book::Positions(format.positions(input).into())
        })
    }

    fn decoding(&self) -> Decoding {
        match self {
            Book::Games(reader) => reader.decoding(),
            Book::Positions(reader) => reader.decoding(),
        }
    }
}

impl BookFormat {
    fn games<R: Read>(self, input: R) -> pgn::Reader<R> {
        pgn::Reader::new(input, self.variant).with_language(self.language).with_encoding(self.encoding)
    }

    fn positions<R: Read>(self, input: R) -> EpdReader<R> {
        EpdReader::new(input, self.variant).with_encoding(self.encoding)
    }
}

impl<R: Read> Iterator for Book<R> {
    type Item = Result<Game, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self {
            Book::Games(reader) => reader.next()?.map(|record| record.game()),
            Book::Positions(reader) => reader.next()?.map(|epd| Game::from_position(epd.position)),
        })
    }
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
    /// Its variant is the match's.
    pub format: BookFormat,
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
    pub decoding: Decoding,
}

impl Selection {
    pub fn read(&self, input: impl Read) -> anyhow::Result<Chosen> {
        let mut chosen = Chosen::default();
        let mut book = Book::open(input, self.format)?;
        let usable = book.by_ref().zip(1u64..).filter_map(|(game, number)| {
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
        chosen.decoding = book.decoding();
        match (chosen.games.len(), chosen.unusable, chosen.invalid) {
            (0, 0, 0) => bail!("it holds no games or positions"),
            (0, _, 0) => bail!("all of its openings {UNUSABLE}"),
            (0, ..) => Err(chosen.errors.swap_remove(0)),
            _ => Ok(chosen),
        }
    }

    fn prepare(&self, mut game: Game) -> anyhow::Result<Option<Game>> {
        let (found, variant) = (game.start().variant(), self.format.variant);
        ensure!(found == variant, "it is {found}, but the match is {variant} (see --variant)");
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
