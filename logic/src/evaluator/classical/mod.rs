//! The classical evaluator: a sum of terms that a chess player would recognise.

mod activity;
mod pawns;
mod squares;
mod tapered;

use super::Evaluator;
use crate::models::{Color, Delta, Kind, Placed, Score};
use crate::variants::{Chess, Position};
use tapered::Tapered;

const BISHOP_PAIR: Tapered = Tapered(25, 50);
/// The bonus for the side to move.
const TEMPO: Tapered = Tapered(18, 10);

/// Material and piece-square values, updated incrementally, plus mobility, pawns and king attacks.
#[derive(Clone, Debug, Default)]
pub struct Classical {
    /// White's lead in material and placement, for each position from the root to the current one.
    leads: Vec<Tapered>,
}

/// One line of the classical evaluation, in centipawns for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Term {
    pub name: &'static str,
    pub white: i32,
    pub black: i32,
}

#[inline]
fn for_white(placed: Placed) -> Tapered {
    (squares::material(placed.piece.kind()) + squares::placement(placed)) * placed.piece.color().pick(1, -1)
}

/// The terms that depend on several pieces at once, and so are computed from scratch each time.
#[inline(always)]
fn positional_terms(position: &impl Position, side: Color) -> [(&'static str, Tapered); 5] {
    let board = position.board();
    let activity = activity::of(board, side);
    [
        ("mobility", activity.mobility),
        ("king attack", activity.king_attack),
        ("pawn structure", pawns::structure(board, side)),
        ("bishop pair", BISHOP_PAIR * i32::from(board.pieces(side, Kind::Bishop).has_several())),
        ("tempo", TEMPO * i32::from(position.side_to_move() == side)),
    ]
}

impl Classical {
    /// The evaluation term by term. They add up to it, except for rounding.
    pub fn terms(position: &Chess) -> Vec<Term> {
        let board = position.board();
        let of = |side| {
            let pieces = || board.placed().filter(move |placed| placed.piece.color() == side);
            let material = pieces().map(|placed| squares::material(placed.piece.kind())).sum();
            let placement = pieces().map(squares::placement).sum();
            [("material", material), ("piece squares", placement)]
                .into_iter()
                .chain(positional_terms(position, side))
        };
        let pairs = of(Color::White).zip(of(Color::Black));
        pairs
            .map(|((name, white), (_, black))| Term { name, white: white.on(board), black: black.on(board) })
            .collect()
    }
}

impl<P: Position> Evaluator<P> for Classical {
    fn evaluate(&mut self, position: &P) -> Score {
        let (board, us) = (position.board(), position.side_to_move());
        let pieces = self.leads.last().copied().unwrap_or_else(|| board.placed().map(for_white).sum());
        let rest =
            |side| positional_terms(position, side).into_iter().map(|(_, value)| value).sum::<Tapered>();
        let lead = (pieces + rest(Color::White) - rest(Color::Black)).on(board);
        Score(us.pick(lead, -lead))
    }

    fn reset(&mut self, position: &P) {
        self.leads.clear();
        self.leads.push(position.board().placed().map(for_white).sum());
    }

    fn push(&mut self, delta: Delta) {
        if let Some(mut lead) = self.leads.last().copied() {
            delta.for_each(|placed, sign| lead += for_white(placed) * sign);
            self.leads.push(lead);
        }
    }

    fn pop(&mut self) {
        self.leads.pop();
    }
}
