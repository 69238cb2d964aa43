//! Whether a side can still win at all. If not, its opponent's loss on time is a draw (FIDE 6.9).

use crate::models::Color;
use crate::variants::{AnyPosition, Position};
use std::collections::HashSet;

/// Enough for every placing of two kings either side of a wall of pawns, and a matter of milliseconds.
const MAX_POSITIONS: usize = 10_000;

impl AnyPosition {
    /// False if no series of legal moves lets `side` win, even with the opponent's help.
    ///
    /// It looks at the material, and then at the positions that can be reached, which finds forced lines and
    /// locked pawns. Where there are too many of those to try, the answer is true.
    ///
    /// ```
    /// use logic::{models::Color, variants::{AnyPosition, Variant}};
    /// let position = AnyPosition::from_fen(Variant::Chess, "8/6k1/3b4/8/2Q5/5K2/8/8 w").unwrap();
    /// assert!(position.could_win(Color::White) && !position.could_win(Color::Black));
    /// ```
    #[doc(alias = "has_insufficient_material", alias = "helpmate")]
    pub fn could_win(&self, side: Color) -> bool {
        let mut position = self.recent();
        let mut seen = HashSet::new();
        // For each position of the line being tried, the moves still to try from it.
        let mut untried = Vec::new();
        loop {
            let mut moves = Vec::new();
            if position.has_winning_material(side) && seen.insert(position.key()) {
                moves.extend(position.legal_moves());
                let has_won =
                    moves.is_empty() && position.outcome().is_some_and(|end| end.winner == Some(side));
                if has_won || seen.len() > MAX_POSITIONS {
                    return true;
                }
            }
            untried.push(moves);
            let mv = loop {
                let Some(moves) = untried.last_mut() else { return false };
                if let Some(mv) = moves.pop() {
                    break mv;
                }
                untried.pop();
                position.unmake();
            };
            position.make(mv);
        }
    }
}
