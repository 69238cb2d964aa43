//! The names of tables, such as `KRPvKR.rtbw`.

use crate::models::{Board, Color, Kind, Piece};

/// The largest tables that there are, kings included.
pub const MOST_PIECES: usize = 7;

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Content {
    /// Win, draw or loss.
    Values,
    /// Plies to the next capture, pawn move or mate.
    Distances,
}

impl Content {
    pub fn from_extension(extension: &str) -> Option<Content> {
        match extension {
            "rtbw" => Some(Content::Values),
            "rtbz" => Some(Content::Distances),
            _ => None,
        }
    }
}

/// How many pieces of each kind each side has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(board: &Board) -> Material {
        Material(Color::ALL.map(|side| Kind::ALL.map(|kind| board.pieces(side, kind).len() as u8)))
    }

    /// Reads a name such as `KRPvKR`, whose first side is White.
    pub fn parse(name: &str) -> Option<Material> {
        let (white, black) = name.split_once('v').filter(|_| (4..=MOST_PIECES + 1).contains(&name.len()))?;
        let letters = white.chars().chain(black.chars().map(|letter| letter.to_ascii_lowercase()));
        let material: Material = letters.map(Piece::from_letter).collect::<Option<_>>()?;
        let has_kings = Color::ALL.iter().all(|&side| material.count(side, Kind::King) == 1);
        (has_kings && material.side_name(Color::White) == white && material.side_name(Color::Black) == black)
            .then_some(material)
    }

    fn side_name(self, side: Color) -> String {
        let letters = |&kind: &Kind| std::iter::repeat_n(kind.letter(), self.count(side, kind));
        Kind::ALL.iter().rev().flat_map(letters).collect()
    }

    pub fn count(self, side: Color, kind: Kind) -> usize {
        self.0[side.index()][kind.index()].into()
    }

    pub fn pieces(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }

    /// The pieces that have no twin.
    pub fn unique_pieces(self) -> usize {
        self.0.as_flattened().iter().filter(|&&count| count == 1).count()
    }

    pub fn sides_with_pawns(self) -> usize {
        Color::ALL.into_iter().filter(|&side| self.count(side, Kind::Pawn) > 0).count()
    }

    pub fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// The same for both ways of giving out the colours, since one table serves both.
    pub fn key(self) -> Material {
        self.max(Material([self.0[1], self.0[0]]))
    }
}

impl FromIterator<Piece> for Material {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Material {
        let mut material = Material::default();
        for piece in pieces {
            material.0[piece.color().index()][piece.kind().index()] += 1;
        }
        material
    }
}
