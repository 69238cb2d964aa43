//! A board with its pieces, pockets, coordinates, marks and arrows.

use super::{Paint, pieces, pockets};
use logic::models::{Color, Piece, Square};
use logic::variants::{AnyPosition, Position};
use std::fmt;

/// A square's side, in the picture's own units.
const SIDE: u32 = 100;
const CHECK: Paint = Paint([0xe0, 0x30, 0x28, 0xa0]);
const PROMOTED: Paint = Paint([0xd9, 0x7a, 0x1a, 0xff]);

/// A picture of a position. `Display` writes it as SVG. Marks and arrows off the board are left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    position: AnyPosition,
    is_flipped: bool,
    light: Paint,
    dark: Paint,
    pixels: u32,
    marks: Vec<(Square, Paint)>,
    arrows: Vec<(Square, Square, Paint)>,
    defines_pieces: bool,
}

impl Diagram {
    /// The position as White sees it, 400 pixels wide.
    pub fn new(position: &AnyPosition) -> Diagram {
        Diagram {
            position: position.clone(),
            is_flipped: false,
            light: Paint::LIGHT,
            dark: Paint::DARK,
            pixels: 400,
            marks: Vec::new(),
            arrows: Vec::new(),
            defines_pieces: true,
        }
    }

    /// Puts Black at the bottom, or not.
    pub fn flipped(self, is_flipped: bool) -> Diagram {
        Diagram { is_flipped, ..self }
    }

    /// Sets the colours of the squares.
    pub fn colors(self, light: Paint, dark: Paint) -> Diagram {
        Diagram { light, dark, ..self }
    }

    /// Sets the width, which is also the height, unless pockets add a quarter to that.
    pub fn size(self, pixels: u32) -> Diagram {
        Diagram { pixels, ..self }
    }

    /// Colours a square, under its piece.
    pub fn mark(mut self, square: Square, paint: Paint) -> Diagram {
        self.marks.extend(self.has(square).then_some((square, paint)));
        self
    }

    /// Draws an arrow over the pieces. One that ends where it starts is a ring.
    pub fn arrow(mut self, from: Square, to: Square, paint: Paint) -> Diagram {
        self.arrows.extend((self.has(from) && self.has(to)).then_some((from, to, paint)));
        self
    }

    /// Leaves out the pieces' shapes, for a page that holds [`PieceDefinitions`](super::PieceDefinitions).
    pub fn sharing_pieces(self) -> Diagram {
        Diagram { defines_pieces: false, ..self }
    }

    fn has(&self, square: Square) -> bool {
        self.position.variant().area().contains(square)
    }

    fn side(&self) -> u32 {
        SIDE * u32::from(self.position.variant().size())
    }

    /// A square's top left corner.
    fn corner(&self, square: Square) -> (u32, u32) {
        let (x, y) = (SIDE * u32::from(square.file()), SIDE * u32::from(square.rank()));
        let last = self.side() - SIDE;
        if self.is_flipped { (last - x, y) } else { (x, last - y) }
    }

    fn ground(&self, square: Square) -> Paint {
        if (square.file() + square.rank()).is_multiple_of(2) { self.dark } else { self.light }
    }

    fn draw_squares(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, r#"<g shape-rendering="crispEdges">"#)?;
        let grounds = self.position.variant().area().into_iter().map(|square| (square, self.ground(square)));
        for (square, paint) in grounds.chain(self.marks.iter().copied()) {
            let (x, y) = self.corner(square);
            writeln!(f, r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" {}/>"#, paint.fill())?;
        }
        writeln!(f, "</g>")
    }

    fn draw_coordinates(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let font_size = 8 + self.side() / 80;
        writeln!(f, r#"<g font-family="sans-serif" font-size="{font_size}" font-weight="bold">"#)?;
        for square in self.position.variant().area() {
            let ((x, y), ink) = (self.corner(square), self.ground(square).ink().fill());
            if x == 0 {
                writeln!(f, r#"<text x="3" y="{}" {ink}>{}</text>"#, y + font_size, square.rank() + 1)?;
            }
            if y + SIDE == self.side() {
                let (x, y, letter) = (x + SIDE - 3, y + SIDE - 5, square.file_letter());
                writeln!(f, r#"<text x="{x}" y="{y}" text-anchor="end" {ink}>{letter}</text>"#)?;
            }
        }
        writeln!(f, "</g>")
    }

    fn draw_pieces(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((x, y)) = self.position.checked_square().map(|king| self.corner(king)) {
            writeln!(f, r#"<circle cx="{}" cy="{}" r="48" {}/>"#, x + SIDE / 2, y + SIDE / 2, CHECK.fill())?;
        }
        self.position.board().placed().try_for_each(|placed| {
            let (x, y) = self.corner(placed.square);
            writeln!(f, r##"<use xlink:href="#{}" x="{x}" y="{y}"/>"##, pieces::id(placed.piece))
        })?;
        self.position.promoted().into_iter().try_for_each(|square| {
            let (x, y) = self.corner(square);
            writeln!(f, r#"<circle cx="{}" cy="{}" r="8" {}/>"#, x + SIDE - 13, y + 13, PROMOTED.fill())
        })
    }

    fn draw_pockets(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(in_hand) = self.position.pockets() else { return Ok(()) };
        let near = if self.is_flipped { Color::Black } else { Color::White };
        pockets::draw(f, in_hand, !near, -(pockets::HEIGHT as i32), self.side())?;
        pockets::draw(f, in_hand, near, self.side() as i32, self.side())
    }

    fn shows(&self, piece: Piece) -> bool {
        let (side, kind) = (piece.color(), piece.kind());
        self.position.board().pieces(side, kind).any() || self.position.pocket(side, kind) > 0
    }

    /// The arrow is drawn pointing right from the origin, and then turned and moved into place.
    fn draw_arrow(&self, f: &mut fmt::Formatter, (from, to, paint): (Square, Square, Paint)) -> fmt::Result {
        const RING: &str = "M0-47a47 47 0 0 0 0 94a47 47 0 0 0 0-94zM0-39a39 39 0 0 1 0 78a39 39 0 0 1 0-78z";
        let ((x, y), (to_x, to_y)) = (self.corner(from), self.corner(to));
        let (right, down) = (f64::from(to_x) - f64::from(x), f64::from(to_y) - f64::from(y));
        let (tip, angle) = (right.hypot(down) - 6.0, down.atan2(right).to_degrees());
        let shape = match from == to {
            true => RING.to_string(),
            false => format!("M22-8H{neck:.0}v-15L{tip:.0} 0L{neck:.0} 23v-15H22z", neck = tip - 38.0),
        };
        let place = format!("translate({} {}) rotate({angle:.1})", x + SIDE / 2, y + SIDE / 2);
        writeln!(f, r#"<path d="{shape}" transform="{place}" {}/>"#, paint.fill())
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (side, pixels) = (self.side(), self.pixels);
        let strip = if self.position.variant().has_drops() { pockets::HEIGHT } else { 0 };
        let (top, height) = (-i64::from(strip), side + 2 * strip);
        let pixels_high = u64::from(pixels) * u64::from(height) / u64::from(side);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" "#)?;
        writeln!(
            f,
            r#"width="{pixels}" height="{pixels_high}" viewBox="0 {top} {side} {height}" role="img">"#
        )?;
        writeln!(f, "<title>{}</title>", self.position.fen())?;
        if self.defines_pieces {
            pieces::define(f, |piece| self.shows(piece))?;
        }
        self.draw_squares(f)?;
        self.draw_coordinates(f)?;
        self.draw_pieces(f)?;
        self.draw_pockets(f)?;
        self.arrows.iter().try_for_each(|&arrow| self.draw_arrow(f, arrow))?;
        writeln!(f, "</svg>")
    }
}
