//! The positions of a game, and the position after a move.

use super::Game;
use crate::models::{Move, Square};
use crate::notation::{self, MoveFormat};
use crate::variants::{AnyPosition, Position, make_or_pass};

impl AnyPosition {
    /// The position that `mv` leads to, or `None` if it is not legal. This one stays as it is.
    pub fn after(&self, mv: Move) -> Option<AnyPosition> {
        self.is_legal(mv).then(|| {
            let mut next = self.clone();
            next.make(mv);
            next
        })
    }

    /// The square of the king that is in check, if one is.
    pub fn checked_square(&self) -> Option<Square> {
        self.in_check().then(|| self.board().king(self.side_to_move()))
    }
}

impl Game {
    /// Every position so far, from the start to the current one. Each knows the moves that led to it.
    ///
    /// ```
    /// use logic::{game::Game, variants::Variant};
    /// let mut game = Game::new(Variant::Octad);
    /// game.play_text("c2").unwrap();
    /// let fens: Vec<String> = game.positions().map(|position| position.fen()).collect();
    /// assert_eq!(fens, ["ppkn/4/4/NKPP w NCFncf - 0 1", "ppkn/4/2P1/NK1P b NFncf - 0 1"]);
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = AnyPosition> + '_ {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |position| {
            let (&mv, mut next) = (moves.next()?, position.clone());
            make_or_pass(&mut next, mv);
            Some(next)
        })
    }

    /// The moves so far, in one of the notations.
    pub fn move_texts(&self, format: MoveFormat) -> Vec<String> {
        notation::write_line(&mut self.start.clone(), &self.moves, format)
    }
}
