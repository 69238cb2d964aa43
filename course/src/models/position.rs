//! A position: where the pieces stand, and what else the rules need to know.

use super::bitboard::{Bitboard, Square, rank, squares};
use super::piece::{Color, Kind};
use std::fmt;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Position {
    /// Eight bitboards hold all pieces: the white knights are those that are both white and knights.
    colors: [Bitboard; 2],
    kinds: [Bitboard; 6],
    pub side_to_move: Color,
    /// The rooks that may still castle. Neither they nor their king have moved.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just skipped with its double step, or none.
    pub en_passant: Bitboard,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u16,
}

impl Position {
    pub fn start() -> Position {
        // A rank is a byte with the a-file as its lowest bit, so the knights of b1 and g1 are 0x42.
        let both_sides = |files: u64| files << 56 | files;
        let [knights, bishops, rooks, queens, kings] = [0x42, 0x24, 0x81, 0x08, 0x10].map(both_sides);
        let kinds = [rank(1) | rank(6), knights, bishops, rooks, queens, kings];
        let colors = [rank(0) | rank(1), rank(6) | rank(7)];
        Position { colors, kinds, castling_rooks: rooks, ..Position::default() }
    }

    pub fn side(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.side(color) & self.kinds[kind as usize]
    }

    pub fn occupied(&self) -> Bitboard {
        self.side(Color::White) | self.side(Color::Black)
    }

    pub fn kind_on(&self, square: Square) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| square.is_in(self.kinds[kind as usize]))
    }

    /// The square has to be empty.
    pub fn put(&mut self, color: Color, kind: Kind, square: Square) {
        self.colors[color as usize] |= square.bit();
        self.kinds[kind as usize] |= square.bit();
    }

    pub fn remove(&mut self, square: Square) {
        self.colors = self.colors.map(|set| set & !square.bit());
        self.kinds = self.kinds.map(|set| set & !square.bit());
    }

    /// Whether the two are the same but for their clocks.
    pub fn repeats(&self, earlier: &Position) -> bool {
        *earlier == Position { halfmove_clock: earlier.halfmove_clock, ..*self }
    }
}

/// A diagram with White in capitals, for `{:?}` and `assert_eq!`. `?` is a square whose bitboards disagree.
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for rank in (0..8).rev() {
            write!(f, "\n{}", rank + 1)?;
            for square in (0..8).map(|file| Square { file, rank }) {
                let sets = self.colors.iter().chain(&self.kinds).filter(|&&set| square.is_in(set)).count();
                match (sets, self.kind_on(square)) {
                    (0, _) => write!(f, " .")?,
                    (2, Some(kind)) if square.is_in(self.colors[0]) => {
                        write!(f, " {}", kind.letter().to_uppercase())?
                    }
                    (2, Some(kind)) if square.is_in(self.colors[1]) => write!(f, " {}", kind.letter())?,
                    _ => write!(f, " ?")?,
                }
            }
        }
        let names = |set| squares(set).map(|square| format!(" {square}")).collect::<String>();
        write!(f, "\n  a b c d e f g h\n{:?} to move, ", self.side_to_move)?;
        write!(f, "castling rooks:{}, en passant:{}, ", names(self.castling_rooks), names(self.en_passant))?;
        writeln!(f, "halfmove clock: {}", self.halfmove_clock)
    }
}
