//! The interface through which the logic thread gets moves. [`crate::engine::Engine`] is one player, and yours can be another.

use crate::book::BookMove;
use crate::game::Game;
use crate::models::{Move, Score};
use crate::search::{Clock, Limits, Watcher};
use crate::settings::{Setting, SettingError, Settings};
use crate::variants::Variant;
use std::time::Duration;

/// What a player does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A legal move.
    Play(Move),
    /// Resign. UCI has no such command, so there the best move reported, or any legal one, is played.
    Resign,
}

/// Chooses moves. Only [`Player::choose`] is required.
///
/// ```
/// use logic::player::{Choice, Player};
/// use logic::search::{Limits, Watcher};
/// use logic::{game::Game, variants::Position};
///
/// struct FirstMove;
/// impl Player for FirstMove {
///     fn choose(&mut self, game: &Game, _: &Limits, _: &mut dyn Watcher) -> Choice {
///         Choice::Play(game.position().legal_moves()[0])
///     }
/// }
/// ```
pub trait Player: Send + 'static {
    /// Takes a turn in `game`, which has a legal move. A player that thinks for long should keep within the
    /// `limits`, and return soon after the `watcher` wants it to stop.
    fn choose(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Choice;

    /// True if it polls [`Watcher::new_limits`]. If not, a ponder hit stops its search and starts a new one.
    fn continues_after_ponder_hit(&self) -> bool {
        false
    }

    /// How long it would like to seem to think about its move `mv`, when it plays a person.
    fn think_time(&self, _game: &Game, _mv: Move, _clock: Clock) -> Duration {
        Duration::ZERO
    }

    /// The name that the GUI shows. It may depend on the options.
    fn name(&self) -> String {
        "Dyad player".to_string()
    }

    /// The variants that it plays.
    fn variants(&self) -> &'static [Variant] {
        &[Variant::Chess]
    }

    /// A new game begins, so it may clear its tables.
    fn new_game(&mut self) {}

    /// Called before `readyok` or `pong`. Slow set-up that would delay the next search belongs here.
    fn prepare(&mut self) {}

    /// What the user should know before it plays `variant`, such as an option that it cannot honour there.
    fn warning(&self, _variant: Variant) -> Option<String> {
        None
    }

    /// The static evaluation of the current position, for the side to move.
    fn evaluate(&self, _game: &Game) -> Option<Score> {
        None
    }

    /// The current values of its options. A player without them is not announced as able to analyse either.
    fn settings(&self) -> Option<&Settings> {
        None
    }

    /// Changes an option.
    fn set(&mut self, _setting: Setting) -> Result<(), SettingError> {
        Ok(())
    }

    /// Its book moves for the current position, by descending weight.
    fn book_moves(&self, _game: &Game) -> Vec<BookMove> {
        Vec::new()
    }
}
