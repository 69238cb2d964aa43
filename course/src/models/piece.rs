//! A piece is a color and a kind.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Color {
    #[default]
    White,
    Black,
}

impl Color {
    pub fn opponent(self) -> Color {
        if self == Color::White { Color::Black } else { Color::White }
    }

    /// The way that its pawns go.
    pub fn forward(self) -> i8 {
        if self == Color::White { 1 } else { -1 }
    }

    /// Counts ranks from its own side: 0 is where its king starts, and 7 where its pawns promote.
    pub fn own_rank(self, rank: i8) -> i8 {
        if self == Color::White { rank } else { 7 - rank }
    }
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Kind {
    pub const ALL: [Kind; 6] = [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen, Kind::King];

    pub fn letter(self) -> &'static str {
        ["p", "n", "b", "r", "q", "k"][self as usize]
    }
}
