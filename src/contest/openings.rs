//! The positions that pairs of games start from: drawn from a file, or made up.

use crate::pgn::{self, EpdReader, Language, Problem, ReadError};
use crate::remote::cecp::edit_can_describe;
use anyhow::{Context, anyhow, bail, ensure};
use fastrand::Rng;
use logic::game::Game;
use logic::models::{Kind, Move};
use logic::variants::{AnyPosition, Position, Variant};
use std::io::Read;

/// How much of a file tells whether it holds games or positions.
const SAMPLE_BYTES: u64 = 16 << 10;
/// How often we try for a level opening before settling for a playable one.
const ATTEMPTS: usize = 200;

const MAX_COMPLAINTS: usize = 10;

pub enum Openings {
    Listed(Vec<Game>),
    Random { variant: Variant, plies: usize, seed: u64 },
}

/// Which openings to take from a file.
pub struct Selection {
    pub variant: Variant,
    pub language: Language,
    /// Puts into words why a game cannot be read.
    pub explain: fn(&ReadError) -> String,
    pub count: usize,
    /// The ply after which games are cut.
    pub plies: Option<usize>,
    /// `None` keeps the file's order.
    pub seed: Option<u64>,
    /// False if an engine has to be given its positions with `edit`.
    pub all_read_fen: bool,
}

/// The openings that were taken from a file, and what was left out.
#[derive(Default)]
pub struct Chosen {
    pub games: Vec<Game>,
    /// How many are [`UNUSABLE`].
    pub unusable: usize,
    /// How many are damaged or of another variant, and what is wrong with the first few.
    pub bad: usize,
    pub complaints: Vec<anyhow::Error>,
}

impl Openings {
    /// The opening of a pair. A list that runs out starts again.
    pub fn of_pair(&self, pair: usize) -> Game {
        match *self {
            Openings::Listed(ref games) => games[pair % games.len()].clone(),
            Openings::Random { variant, plies, seed } => {
                let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ pair as u64).fork();
                make_up(variant, plies, &mut random)
            }
        }
    }
}

impl Selection {
    /// Reads PGN, EPD or FEN.
    pub fn read(&self, mut input: impl Read, is_named_pgn: bool) -> anyhow::Result<Chosen> {
        let mut sample = Vec::new();
        input.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        let input = sample.chain(input);
        let has_moves = |record: pgn::Record| !record.main_line.nodes.is_empty();
        let has_no_fen = EpdReader::new(&sample[..], self.variant).next().is_none();
        if is_named_pgn || has_no_fen || self.games_in(&sample[..]).flatten().any(has_moves) {
            self.choose(self.games_in(input).map(|record| Ok(record?.game())))
        } else {
            self.choose(EpdReader::new(input, self.variant).map(|epd| Ok(Game::from_position(epd?.position))))
        }
    }

    fn games_in<R: Read>(&self, input: R) -> pgn::Reader<R> {
        pgn::Reader::new(input, self.variant).with_language(self.language)
    }

    /// Samples with a reservoir, so the file may be of any size.
    fn choose(&self, games: impl Iterator<Item = Result<Game, ReadError>>) -> anyhow::Result<Chosen> {
        let mut random = self.seed.map(Rng::with_seed);
        let (mut chosen, mut usable) = (Chosen::default(), 0);
        for (game, number) in games.zip(1u64..) {
            let game = match game {
                Err(error @ ReadError { problem: Problem::Io(_), .. }) => return Err(error.into()),
                Err(error) => Err(anyhow!((self.explain)(&error))),
                Ok(game) => self.prepare(game),
            };
            match game.with_context(|| format!("opening {number}")) {
                Err(complaint) => {
                    chosen.bad += 1;
                    chosen.complaints.extend((chosen.bad <= MAX_COMPLAINTS).then_some(complaint));
                }
                Ok(None) => chosen.unusable += 1,
                Ok(Some(game)) => {
                    usable += 1;
                    if chosen.games.len() < self.count {
                        chosen.games.push(game);
                    } else if let Some(random) = &mut random {
                        if let Some(slot) = chosen.games.get_mut(random.usize(..usable)) {
                            *slot = game;
                        }
                    } else {
                        break;
                    }
                }
            }
        }
        match (usable, chosen.unusable, chosen.bad) {
            (0, 0, 0) => bail!("it holds no games or positions"),
            (0, _, 0) => bail!("all of its openings {UNUSABLE}"),
            (0, ..) => return Err(chosen.complaints.swap_remove(0)),
            _ => random.iter_mut().for_each(|random| random.shuffle(&mut chosen.games)),
        }
        Ok(chosen)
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

/// Why openings are skipped.
pub const UNUSABLE: &str = "are finished games (see --opening-plies), have null moves, or have castling or en \
                            passant rights that an engine without setboard cannot be told";

/// Random moves, after which neither side is ahead or can get ahead by force in the next few plies.
fn make_up(variant: Variant, plies: usize, random: &mut Rng) -> Game {
    let start =
        AnyPosition::numbered_start(variant, if variant.is_shuffled() { random.u32(..960) } else { 0 });
    let mut game = Game::from_position(start.clone());
    for _ in 0..ATTEMPTS {
        game = Game::from_position(start.clone());
        game.play_at_random(plies, random);
        if game.position().outcome().is_some() {
            game.undo();
        } else if !game.position().in_check() && balance(&mut game.position().clone(), 2, -1, 1) == 0 {
            break;
        }
    }
    game
}

/// The mover's lead in pawns after `plies` full plies and then captures, held between `alpha` and `beta`.
fn balance(position: &mut AnyPosition, plies: i32, mut alpha: i32, beta: i32) -> i32 {
    const PAWNS: [i32; 6] = [1, 3, 3, 5, 9, 0];
    const CAPTURE_PLIES: i32 = 4;
    if let Some(outcome) = position.outcome() {
        return if outcome.winner.is_some() { alpha } else { 0.clamp(alpha, beta) };
    }
    if plies <= 0 {
        let (board, us) = (position.board(), position.side_to_move());
        let lead =
            |kind| board.pieces(us, kind).len().cast_signed() - board.pieces(!us, kind).len().cast_signed();
        alpha = Kind::ALL
            .into_iter()
            .map(|kind| PAWNS[kind.index()] * lead(kind))
            .sum::<i32>()
            .clamp(alpha, beta);
    }
    for mv in position.legal_moves() {
        if alpha < beta && (plies > 0 || mv.is_noisy() && plies > -CAPTURE_PLIES) {
            position.make(mv);
            alpha = -balance(position, plies - 1, -beta, -alpha);
            position.unmake();
        }
    }
    alpha
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn made_up_openings_are_repeatable_varied_and_playable() {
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

    #[test]
    fn a_hanging_piece_is_not_level() {
        for (moves, lead) in [("e4 e5", 0), ("e4 e5 Ba6", 1), ("f3 e5 g4", 1), ("e4 d5 Ba6 bxa6", -1)] {
            let mut game = Game::new(Variant::Chess);
            assert!(moves.split(' ').all(|text| game.play_text(text).is_ok()));
            assert_eq!(balance(&mut game.position().clone(), 2, -1, 1), lead, "{moves}");
        }
    }
}
