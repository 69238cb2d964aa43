//! Resignation, and agreed or claimed draws.

use super::Game;
use crate::models::{Cause, Color, Outcome};
use crate::variants::Position;

/// Why the players could not end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EndError {
    /// It has ended already, and that result stands.
    #[error("the game is already over ({0})")]
    Over(Outcome),
    /// The cause is not among [`Game::available_draws`].
    #[error("that draw cannot be claimed here")]
    NotOnOffer,
}

impl Game {
    /// Ends the game as a loss for `side`.
    ///
    /// ```
    /// use logic::{game::Game, models::Color, variants::Variant};
    /// let mut game = Game::new(Variant::Octad);
    /// game.resign(Color::White).unwrap();
    /// assert_eq!(game.outcome().unwrap().result(), "0-1");
    /// assert!(game.play_text("c2").is_err());
    /// ```
    pub fn resign(&mut self, side: Color) -> Result<(), EndError> {
        self.require_unfinished()?;
        self.declared = Some(Outcome::win(!side, Cause::Resignation));
        Ok(())
    }

    /// Ends the game as a draw by agreement.
    pub fn agree_draw(&mut self) -> Result<(), EndError> {
        self.claim_draw(Cause::Agreement)
    }

    /// The draws that could end the game now: agreement, and in chess any claim that is due.
    ///
    /// ```
    /// use logic::{game::Game, models::Cause, variants::Variant};
    /// let mut game = Game::from_fen(Variant::Chess, "4k3/8/8/8/8/8/8/R3K3 w - - 100 80").unwrap();
    /// assert_eq!(game.available_draws(), [Cause::Agreement, Cause::MoveRule(50)]);
    /// game.claim_draw(Cause::MoveRule(50)).unwrap();
    /// assert_eq!(game.outcome().unwrap().to_string(), "Draw by the 50-move rule");
    /// ```
    pub fn available_draws(&self) -> Vec<Cause> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let position = &self.position;
        let repetition = position.repetitions().nth(1).map(|_| Cause::Repetition);
        let move_rule = position.move_rule_reached().then(|| Cause::MoveRule(position.variant().move_rule()));
        [Some(Cause::Agreement), repetition, move_rule].into_iter().flatten().collect()
    }

    /// Ends the game by one of [`Game::available_draws`].
    pub fn claim_draw(&mut self, cause: Cause) -> Result<(), EndError> {
        self.require_unfinished()?;
        if !self.available_draws().contains(&cause) {
            return Err(EndError::NotOnOffer);
        }
        self.declared = Some(Outcome::draw(cause));
        Ok(())
    }

    fn require_unfinished(&self) -> Result<(), EndError> {
        self.outcome().map_or(Ok(()), |outcome| Err(EndError::Over(outcome)))
    }
}
