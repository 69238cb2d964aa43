//! A game: its first position, its moves, its tags and how it ended. Also what programs that keep games
//! need of positions: hashes, binary forms, diagrams and flips. Everything here works for every variant.

mod binary;
mod ending;
mod history;
mod layout;
mod tags;
mod winnability;

pub use binary::BinaryError;
pub use ending::EndError;
pub use layout::Layout;
pub use tags::Tags;

use crate::models::{Move, Outcome};
use crate::notation::{self, FenError, Illegal, MoveError};
use crate::variants::{AnyPosition, Position, Variant};

/// The longest game that is kept, in plies.
pub const MAX_PLIES: usize = 20_000;

/// Why a game did not take a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The text names no legal move.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The move is not one of the position's legal moves.
    #[error("not a legal move here")]
    NotLegal,
    /// The game has reached [`MAX_PLIES`].
    #[error("a game cannot be longer than {MAX_PLIES} plies")]
    TooLong,
}

/// A game of any variant.
///
/// ```
/// use logic::{game::Game, variants::Variant};
/// let mut game = Game::new(Variant::Chess);
/// for text in ["f3", "e5", "g2g4", "Qh4#"] {
///     game.play_text(text).unwrap();
/// }
/// assert_eq!(game.outcome().unwrap().to_string(), "Black mates");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: AnyPosition,
    position: AnyPosition,
    moves: Vec<Move>,
    tags: Tags,
    /// A resignation, or an agreed or claimed draw.
    declared: Option<Outcome>,
}

impl Game {
    /// A game from the variant's start position.
    pub fn new(variant: Variant) -> Game {
        Game::from_position(AnyPosition::start(variant))
    }

    /// A game from any position.
    pub fn from_position(start: AnyPosition) -> Game {
        Game { position: start.clone(), start, moves: Vec::new(), tags: Tags::default(), declared: None }
    }

    /// A game from a FEN, or from an OFEN for Octad.
    pub fn from_fen(variant: Variant, text: &str) -> Result<Game, FenError> {
        AnyPosition::from_fen(variant, text).map(Game::from_position)
    }

    /// The position before the first move.
    pub fn start(&self) -> &AnyPosition {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The game's tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The game's tags, for changing.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// How the game ended. In chess, repetition and fifty moves end nothing until someone claims them.
    pub fn outcome(&self) -> Option<Outcome> {
        let needs_no_claim = !self.position.variant().description().draws_need_claim;
        let by_rule = || self.position.outcome().filter(|outcome| needs_no_claim || !outcome.is_claim());
        self.declared.or_else(by_rule)
    }

    /// Plays a legal move, unless the game is over.
    pub fn play(&mut self, mv: Move) -> Result<(), PlayError> {
        match self.outcome() {
            Some(_) => Err(MoveError::from(Illegal::GameOver).into()),
            None if mv == Move::PASS => Err(MoveError::from(Illegal::Pass).into()),
            None => self.play_on(mv),
        }
    }

    /// Reads a move in any notation and plays it.
    pub fn play_text(&mut self, text: &str) -> Result<Move, PlayError> {
        let mv = notation::read_move(&self.position, text)?;
        self.play(mv).map(|()| mv)
    }

    /// Plays a legal move or a pass even after a draw by rule, as recorded games and GUIs sometimes do.
    pub fn play_on(&mut self, mv: Move) -> Result<(), PlayError> {
        if self.declared.is_some() {
            return Err(MoveError::from(Illegal::GameOver).into());
        }
        if self.moves.len() >= MAX_PLIES {
            return Err(PlayError::TooLong);
        }
        if mv == Move::PASS && !self.position.in_check() {
            self.position.pass();
        } else if self.position.is_legal(mv) {
            self.position.make(mv);
        } else {
            return Err(PlayError::NotLegal);
        }
        self.moves.push(mv);
        Ok(())
    }

    /// Plays `plies` random moves. Returns false if the game ends before the last.
    pub fn play_at_random(&mut self, plies: usize, random: &mut fastrand::Rng) -> bool {
        (0..plies)
            .all(|_| random.choice(self.position().legal_moves()).is_some_and(|mv| self.play(mv).is_ok()))
    }

    /// Takes back the last move and returns it. A resignation or draw that followed it goes with it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.position.unmake();
        self.declared = None;
        Some(mv)
    }
}
