//! A crazyhouse pocket, as a strip along its owner's edge of the board.

use super::pieces;
use logic::models::{Color, Piece, Pockets};
use maud::{Markup, html};

/// A strip's height, in user units.
pub(super) const HEIGHT: u32 = 100;
/// Each piece type has a fixed slot, so that diagrams of one game are easy to compare.
const SLOT_WIDTH: u32 = 120;

/// Draws the pocket of `side`, with its top edge at `y`. A badge shows the count, if it is above one.
pub(super) fn draw(pockets: &Pockets, side: Color, y: i32, width: u32) -> Markup {
    let margin = (width - SLOT_WIDTH * Pockets::KINDS.len() as u32) / 2;
    html! {
        g class={ (side.pick("white", "black")) "-pocket" } transform={ "translate(0 " (y) ")" } {
            rect width=(width) height=(HEIGHT) fill="#c4c6bd" {}
            @for (kind, count) in pockets.of(side) {
                @let x = margin + SLOT_WIDTH * kind.index() as u32;
                (pieces::place(Piece::new(side, kind), (x, 0)))
                @if count > 1 {
                    circle cx=(x + 90) cy="72" r="21" fill="#17181c" {}
                    text x=(x + 90) y="81" text-anchor="middle" font-family="sans-serif" font-size="26"
                        font-weight="bold" fill="#fff" { (count) }
                }
            }
        }
    }
}
