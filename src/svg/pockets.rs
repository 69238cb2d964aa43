//! A pocket, as a strip beside its owner's edge of the board.

use super::{Paint, pieces};
use logic::models::{Color, Piece, Pockets};
use std::fmt;

/// A strip's height, in the picture's own units.
pub(super) const HEIGHT: u32 = 100;
/// Each kind has a place of its own, so that pictures of one game can be compared at a glance.
const PLACE_WIDTH: u32 = 120;
const GROUND: Paint = Paint([0xc4, 0xc6, 0xbd, 0xff]);
const BADGE: Paint = Paint([0x17, 0x18, 0x1c, 0xff]);

/// Draws the pocket of `side`, with its top edge at `y`. A badge counts the pieces, if there are several.
pub(super) fn draw(
    f: &mut fmt::Formatter,
    pockets: &Pockets,
    side: Color,
    y: i32,
    width: u32,
) -> fmt::Result {
    writeln!(f, r#"<g class="{}-pocket" transform="translate(0 {y})">"#, side.pick("white", "black"))?;
    writeln!(f, r#"<rect width="{width}" height="{HEIGHT}" {}/>"#, GROUND.fill())?;
    let margin = (width - PLACE_WIDTH * Pockets::KINDS.len() as u32) / 2;
    for (kind, count) in pockets.of(side) {
        let x = margin + PLACE_WIDTH * kind.index() as u32;
        writeln!(f, r##"<use xlink:href="#{}" x="{x}"/>"##, pieces::id(Piece::new(side, kind)))?;
        if count > 1 {
            let x = x + 90;
            writeln!(f, r#"<circle cx="{x}" cy="72" r="21" {}/>"#, BADGE.fill())?;
            let font = r##"font-family="sans-serif" font-size="26" font-weight="bold" fill="#fff""##;
            writeln!(f, r#"<text x="{x}" y="81" text-anchor="middle" {font}>{count}</text>"#)?;
        }
    }
    writeln!(f, "</g>")
}
