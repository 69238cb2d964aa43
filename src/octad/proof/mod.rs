//! The proof that Octad is a draw: for each side, a strategy from the start under which it is never mated.
//!
//! A strategy is text. Each line has the first four fields of an OFEN and the move to play there, in coordinates:
//! `ppkn/4/4/NKPP w NCFncf - b1b2`.

mod check;
mod strategy;

pub use check::verify;
pub use strategy::strategy;

use logic::models::Color;
use logic::variants::{AnyPosition, Octad, Position};

/// True where `side` can never be mated: no mate is possible, or the opponent has a bare king.
fn cannot_be_mated(position: &Octad, side: Color) -> bool {
    position.has_insufficient_material() || position.board().color(!side).len() == 1
}

/// The fields of the OFEN that leave out the clocks.
fn fields(position: &Octad) -> String {
    let ofen = AnyPosition::from(position.clone()).fen();
    ofen.rsplitn(3, ' ').last().unwrap_or_default().to_string()
}
