//! The simplest evaluator: count the pieces.

use super::Evaluator;
use crate::models::{Board, Color, Kind, Pockets, Score};
use crate::variants::Position;

/// Our pieces' worth less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Material;

impl Material {
    /// A piece's worth in centipawns. Kings are never traded, so they count for nothing.
    #[inline]
    pub const fn value(kind: Kind) -> i32 {
        [100, 320, 330, 500, 950, 0][kind.index()]
    }

    /// The worth of all that `side` has.
    pub fn total(board: &Board, side: Color) -> i32 {
        Kind::ALL.iter().map(|&kind| board.pieces(side, kind).len() as i32 * Material::value(kind)).sum()
    }

    /// The worth of what `side` has in its pocket.
    #[inline]
    pub fn in_hand(position: &impl Position, side: Color) -> i32 {
        Pockets::KINDS
            .iter()
            .map(|&kind| i32::from(position.pocket(side, kind)) * Material::value(kind))
            .sum()
    }
}

impl<P: Position> Evaluator<P> for Material {
    fn evaluate(&mut self, position: &P) -> Score {
        let (board, us) = (position.board(), position.side_to_move());
        let in_hand = Material::in_hand(position, us) - Material::in_hand(position, !us);
        Score(Material::total(board, us) - Material::total(board, !us)) + in_hand
    }
}
