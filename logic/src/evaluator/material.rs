//! The simplest evaluator: count the pieces.

use super::Evaluator;
use crate::models::{Board, Color, Kind, Pockets, Score};
use crate::variants::Position;

/// Our material minus the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Material;

impl Material {
    /// A piece's value in centipawns. Kings are never traded, so they count for nothing.
    #[inline]
    pub const fn value(kind: Kind) -> i32 {
        [100, 320, 330, 500, 950, 0][kind.index()]
    }

    /// The material that `side` has on the board.
    pub fn total(board: &Board, side: Color) -> i32 {
        Kind::ALL.iter().map(|&kind| board.pieces(side, kind).len() as i32 * Material::value(kind)).sum()
    }

    /// The value of the side to move's pocket, minus the opponent's.
    #[inline]
    pub(super) fn pocket_lead(position: &impl Position) -> i32 {
        let (us, held) = (position.side_to_move(), |side, kind| i32::from(position.pocket(side, kind)));
        Pockets::KINDS.iter().map(|&kind| (held(us, kind) - held(!us, kind)) * Material::value(kind)).sum()
    }
}

impl<P: Position> Evaluator<P> for Material {
    fn evaluate(&mut self, position: &P) -> Score {
        let (board, us) = (position.board(), position.side_to_move());
        Score(Material::total(board, us) - Material::total(board, !us)) + Material::pocket_lead(position)
    }
}
