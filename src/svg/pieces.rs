//! The piece set, drawn as paths in a square of 100 units.

use logic::models::{Color, Kind, Piece};
use maud::{Markup, html};

/// A piece is a stack of outlined parts, back to front, with a few lines engraved on top.
struct PieceShape {
    parts: &'static [&'static str],
    engraving: &'static str,
    /// Lines that stand in for the parts' outlines, which do not show on a dark piece.
    highlights: &'static str,
}

const PLINTH: &str = "M28 77h44q6 0 6 6v5H22v-5q0-6 6-6z";
const BAND: &str = "M31 68h38l2 9H29z";

const PAWN: PieceShape = PieceShape {
    parts: &[
        "M43 50c0 13-5 21-10 27h34c-5-6-10-14-10-27z",
        "M50 20a12 12 0 0 0 0 24a12 12 0 0 0 0-24z",
        "M39.5 43h21a3.8 3.8 0 0 1 0 7.6h-21a3.8 3.8 0 0 1 0-7.6z",
        "M32 77h36q6 0 6 6v5H26v-5q0-6 6-6z",
    ],
    engraving: "",
    highlights: "M36 78h28",
};

const KNIGHT: PieceShape = PieceShape {
    parts: &[
        "M30 77c0-12 8-17 14-24q4-4.5 4.5-9c-4 4-10 4-14 7c-3 2.5-4 7-8.5 7c-5 0-10.5-4-9.5-9\
         c1-4 7-11 10-17q3-7 9-10l.5-11l10 7.5C68 17 80 39 73 77z",
        PLINTH,
    ],
    engraving: "M35 34.5l2.5-2M23.5 49.5l.5-.7M53 26c11 5 15.5 22 14 43",
    highlights: "M32 78h38",
};

const BISHOP: PieceShape = PieceShape {
    parts: &[
        "M42 64q-1 8-10 13h36q-9-5-10-13z",
        "M50 19c10 8 17.5 17 17.5 26.5q0 9-7.5 13.5H40q-7.5-4.5-7.5-13.5C32.5 36 40 27 50 19z",
        "M50 10a5 5 0 0 0 0 10a5 5 0 0 0 0-10z",
        "M37.5 58h25a3.8 3.8 0 0 1 0 7.6h-25a3.8 3.8 0 0 1 0-7.6z",
        PLINTH,
    ],
    engraving: "M56.5 33l-8 12",
    highlights: "M41 58h18M33 78h34",
};

const ROOK: PieceShape = PieceShape {
    parts: &["M35 39h30l2 29H33z", "M27 17h11v8h6.5v-8h11v8H62v-8h11v15l-8 7H35l-8-7z", BAND, PLINTH],
    engraving: "",
    highlights: "M37 39h26M36 68h28M32 78h36",
};

const QUEEN: PieceShape = PieceShape {
    parts: &[
        "M31 68L16 31l18 18l-1.5-27L44 45l6-28l6 28l11.5-23L66 49l18-18l-15 37z",
        "M15 24a4.5 4.5 0 0 0 0 9a4.5 4.5 0 0 0 0-9zM32 15a4.5 4.5 0 0 0 0 9a4.5 4.5 0 0 0 0-9z\
         M50 10.5a4.5 4.5 0 0 0 0 9a4.5 4.5 0 0 0 0-9zM68 15a4.5 4.5 0 0 0 0 9a4.5 4.5 0 0 0 0-9z\
         M85 24a4.5 4.5 0 0 0 0 9a4.5 4.5 0 0 0 0-9z",
        BAND,
        PLINTH,
    ],
    engraving: "",
    highlights: "M35 68h30M32 78h36",
};

const KING: PieceShape = PieceShape {
    parts: &[
        "M46.5 7h7v6.5H60v7h-6.5V32h-7V20.5H40v-7h6.5z",
        "M31 68c-3-9-14-15-13-26c1-10 15-13 26-6h12c11-7 25-4 26 6c1 11-10 17-13 26z",
        "M44 68c0-12-5-20-5-28c0-7 5-11 11-11s11 4 11 11c0 8-5 16-5 28z",
        BAND,
        PLINTH,
    ],
    engraving: "",
    highlights: "M39 41c0 7 4.5 14 5 23M61 41c0 7-4.5 14-5 23M35 68h30M32 78h36",
};

const SHAPES: [PieceShape; 6] = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING];

/// An SVG `<defs>` element with the twelve pieces, for pages that show many boards or build their own.
///
/// Each fills a square of 100 units, and has its [`piece_id`].
pub fn piece_definitions() -> Markup {
    define(|_| true)
}

/// Such as `white-knight`.
pub fn piece_id(piece: Piece) -> String {
    format!("{}-{}", piece.color().pick("white", "black"), piece.kind())
}

/// A defined piece, with its top left corner at a point.
pub(super) fn place(piece: Piece, (x, y): (u32, u32)) -> Markup {
    html! { use xlink:href={ "#" (piece_id(piece)) } x=(x) y=(y) {} }
}

pub(super) fn define(is_needed: impl Fn(Piece) -> bool) -> Markup {
    let pieces = Color::ALL.into_iter().flat_map(|color| Kind::ALL.map(|kind| Piece::new(color, kind)));
    html! { defs { @for piece in pieces.filter(|&piece| is_needed(piece)) { (draw(piece)) } } }
}

fn draw(piece: Piece) -> Markup {
    const OUTLINE: &str = "#17181c";
    let PieceShape { parts, engraving, highlights } = SHAPES[piece.kind().index()];
    let (fill, ink, highlights) =
        piece.color().pick(("#fffdf7", OUTLINE, ""), ("#33353c", "#c9cbd2", highlights));
    html! {
        g id=(piece_id(piece)) fill=(fill) stroke=(OUTLINE) stroke-width="3" stroke-linejoin="round" stroke-linecap="round" {
            @for part in parts { path d=(part) {} }
            @for (lines, width) in [(engraving, 3), (highlights, 2)] {
                @if !lines.is_empty() { path d=(lines) fill="none" stroke=(ink) stroke-width=(width) {} }
            }
        }
    }
}
