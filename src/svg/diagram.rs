//! A board with its pieces, pockets, coordinates, marks and arrows.

use super::{Paint, pieces, pockets};
use logic::models::{Color, Piece, Square};
use logic::variants::{AnyPosition, Position};
use maud::{Markup, html};
use std::fmt;

/// The side of a square, in user units.
const SQUARE: u32 = 100;

/// From, to and colour. One that ends where it starts is a ring.
pub type Arrow = (Square, Square, Paint);

/// A diagram of a position. `Display` writes it as SVG. Marks and arrows off the board are left out.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    pub position: &'a AnyPosition,
    /// True if Black is at the bottom.
    pub is_flipped: bool,
    pub light: Paint,
    pub dark: Paint,
    /// The width, which is also the height, unless pockets add a quarter to that.
    pub pixels: u32,
    /// Highlighted squares.
    pub marks: Vec<(Square, Paint)>,
    pub arrows: Vec<Arrow>,
    /// False for a page that has the [`piece_definitions`](super::piece_definitions).
    pub defines_pieces: bool,
}

impl Diagram<'_> {
    /// The position as White sees it, 400 pixels wide.
    pub fn new(position: &AnyPosition) -> Diagram<'_> {
        Diagram {
            position,
            is_flipped: false,
            light: Paint::LIGHT,
            dark: Paint::DARK,
            pixels: 400,
            marks: Vec::new(),
            arrows: Vec::new(),
            defines_pieces: true,
        }
    }

    fn is_on_board(&self, square: Square) -> bool {
        self.position.variant().area().contains(square)
    }

    fn side(&self) -> u32 {
        SQUARE * u32::from(self.position.variant().size())
    }

    /// A square's top left corner.
    fn corner(&self, square: Square) -> (u32, u32) {
        let (x, y) = (SQUARE * u32::from(square.file()), SQUARE * u32::from(square.rank()));
        let last = self.side() - SQUARE;
        if self.is_flipped { (last - x, y) } else { (x, last - y) }
    }

    fn square_color(&self, square: Square) -> Paint {
        if (square.file() + square.rank()).is_multiple_of(2) { self.dark } else { self.light }
    }

    fn draw_squares(&self) -> Markup {
        let squares =
            self.position.variant().area().into_iter().map(|square| (square, self.square_color(square)));
        let marks = self.marks.iter().copied().filter(|&(square, _)| self.is_on_board(square));
        html! {
            g shape-rendering="crispEdges" {
                @for (square, paint) in squares.chain(marks) {
                    @let (x, y) = self.corner(square);
                    rect x=(x) y=(y) width=(SQUARE) height=(SQUARE) fill=(paint.rgb()) fill-opacity=[paint.opacity()] {}
                }
            }
        }
    }

    fn draw_coordinates(&self) -> Markup {
        let font_size = 8 + self.side() / 80;
        html! {
            g font-family="sans-serif" font-size=(font_size) font-weight="bold" {
                @for square in self.position.variant().area() {
                    @let ((x, y), ink) = (self.corner(square), self.square_color(square).text_color());
                    @if x == 0 {
                        text x="3" y=(y + font_size) fill=(ink.rgb()) fill-opacity=[ink.opacity()] {
                            (square.rank() + 1)
                        }
                    }
                    @if y + SQUARE == self.side() {
                        text x=(x + SQUARE - 3) y=(y + SQUARE - 5) text-anchor="end" fill=(ink.rgb())
                            fill-opacity=[ink.opacity()] { (square.file_letter()) }
                    }
                }
            }
        }
    }

    /// The pieces, with a red disc behind a king in check and a dot on each promoted piece.
    fn draw_pieces(&self) -> Markup {
        html! {
            @if let Some((x, y)) = self.position.checked_square().map(|king| self.corner(king)) {
                circle cx=(x + SQUARE / 2) cy=(y + SQUARE / 2) r="48" fill="#e03028" fill-opacity="0.63" {}
            }
            @for placed in self.position.board().placed() { (pieces::place(placed.piece, self.corner(placed.square))) }
            @for (x, y) in self.position.promoted().into_iter().map(|square| self.corner(square)) {
                circle cx=(x + SQUARE - 13) cy=(y + 13) r="8" fill="#d97a1a" {}
            }
        }
    }

    fn shows(&self, piece: Piece) -> bool {
        let (side, kind) = (piece.color(), piece.kind());
        self.position.board().pieces(side, kind).any() || self.position.pocket(side, kind) > 0
    }

    /// The arrow is drawn pointing right from the origin, and then rotated and moved into place.
    fn draw_arrow(&self, from: Square, to: Square, paint: Paint) -> Markup {
        const RING: &str = "M0-47a47 47 0 0 0 0 94a47 47 0 0 0 0-94zM0-39a39 39 0 0 1 0 78a39 39 0 0 1 0-78z";
        let ((x, y), (to_x, to_y)) = (self.corner(from), self.corner(to));
        let (right, down) = (f64::from(to_x) - f64::from(x), f64::from(to_y) - f64::from(y));
        let (tip, angle) = (right.hypot(down) - 6.0, down.atan2(right).to_degrees());
        let arrow = format!("M22-8H{neck:.0}v-15L{tip:.0} 0L{neck:.0} 23v-15H22z", neck = tip - 38.0);
        let shape = if from == to { RING } else { &arrow };
        let transform = format!("translate({} {}) rotate({angle:.1})", x + SQUARE / 2, y + SQUARE / 2);
        html! { path d=(shape) transform=(transform) fill=(paint.rgb()) fill-opacity=[paint.opacity()] {} }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (side, near) = (self.side(), if self.is_flipped { Color::Black } else { Color::White });
        let strip = if self.position.variant().has_drops() { pockets::HEIGHT } else { 0 };
        let (top, height) = (-(strip as i32), side + 2 * strip);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width=(self.pixels)
                height=(u64::from(self.pixels) * u64::from(height) / u64::from(side))
                viewBox=(format!("0 {top} {side} {height}")) role="img" {
                title { (self.position.fen()) }
                @if self.defines_pieces { (pieces::define(|piece| self.shows(piece))) }
                (self.draw_squares())
                (self.draw_coordinates())
                (self.draw_pieces())
                @if let Some(in_hand) = self.position.pockets() {
                    (pockets::draw(in_hand, !near, top, side))
                    (pockets::draw(in_hand, near, side as i32, side))
                }
                @for &(from, to, paint) in &self.arrows {
                    @if self.is_on_board(from) && self.is_on_board(to) { (self.draw_arrow(from, to, paint)) }
                }
            }
        };
        writeln!(f, "{}", svg.0)
    }
}
