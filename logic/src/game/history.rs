//! Looking back over a game: its positions, and what each of its moves did.

use super::Game;
use crate::models::{Move, Square};
use crate::notation::{self, MoveFormat};
use crate::variants::{AnyPosition, Position, make_or_pass};

bitflags::bitflags! {
    /// What a move does in its position.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MoveFlags: u8 {
        /// It takes a piece, en passant or not.
        const CAPTURE = 1;
        /// It takes a pawn en passant.
        const EN_PASSANT = 2;
        /// It gives check.
        const CHECK = 4;
        /// `O`: Octad's near castling.
        const NEAR_CASTLING = 8;
        /// `O-O`: on the kingside, or Octad's centre castling.
        const SHORT_CASTLING = 16;
        /// `O-O-O`: on the queenside, or Octad's far castling.
        const LONG_CASTLING = 32;
    }
}

impl AnyPosition {
    /// What `mv` does here, or `None` if it is not legal.
    ///
    /// ```
    /// use logic::game::MoveFlags;
    /// use logic::{notation::read_move, variants::{AnyPosition, Variant}};
    /// let position = AnyPosition::from_fen(Variant::Octad, "pp1n/2k1/2P1/NK1P w NF - 0 2").unwrap();
    /// let mv = read_move(&position, "O").unwrap();
    /// assert_eq!(position.move_flags(mv), Some(MoveFlags::NEAR_CASTLING | MoveFlags::CHECK));
    /// ```
    pub fn move_flags(&self, mv: Move) -> Option<MoveFlags> {
        let mut flags = match self.variant().castling_name(mv).map(|name| name.san) {
            None => MoveFlags::empty(),
            Some("O") => MoveFlags::NEAR_CASTLING,
            Some("O-O") => MoveFlags::SHORT_CASTLING,
            Some(_) => MoveFlags::LONG_CASTLING,
        };
        flags.set(MoveFlags::CHECK, self.after(mv)?.in_check());
        flags.set(MoveFlags::CAPTURE, mv.is_capture());
        flags.set(MoveFlags::EN_PASSANT, mv.is_en_passant());
        Some(flags)
    }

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
    /// Every position so far, from the first to the current one. Each knows the moves that led to it.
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

    /// The moves so far, written in one of the notations.
    pub fn move_texts(&self, format: MoveFormat) -> Vec<String> {
        notation::write_line(&mut self.start.clone(), &self.moves, format)
    }
}
