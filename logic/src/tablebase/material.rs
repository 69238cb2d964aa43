//! Material keys, which name the tables, as in `KRPvKR.rtbw`.

use crate::models::{Board, Color, Kind, Piece};

/// The number of pieces in the largest Syzygy tables, kings included.
pub const MAX_PIECES: usize = 7;

/// The two kinds of table: `.rtbw` and `.rtbz`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TableKind {
    Wdl,
    Dtz,
}

/// How many pieces of each kind each side has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialKey([[u8; 6]; 2]);

impl MaterialKey {
    pub fn of(board: &Board) -> MaterialKey {
        MaterialKey(Color::ALL.map(|side| Kind::ALL.map(|kind| board.pieces(side, kind).len() as u8)))
    }

    /// Reads a name such as `KRPvKR`, whose first side is White.
    pub fn parse(name: &str) -> Option<MaterialKey> {
        let (white, black) = name.split_once('v').filter(|_| (4..=MAX_PIECES + 1).contains(&name.len()))?;
        let letters = white.chars().chain(black.chars().map(|letter| letter.to_ascii_lowercase()));
        let material: MaterialKey = letters.map(Piece::from_letter).collect::<Option<_>>()?;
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

    /// The number of pieces that are the only one of their type and colour.
    pub fn unique_pieces(self) -> usize {
        self.0.as_flattened().iter().filter(|&&count| count == 1).count()
    }

    pub fn sides_with_pawns(self) -> usize {
        Color::ALL.into_iter().filter(|&side| self.count(side, Kind::Pawn) > 0).count()
    }

    pub fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// The same key for both assignments of the colours, since one table serves both.
    pub fn canonical(self) -> MaterialKey {
        self.max(MaterialKey([self.0[1], self.0[0]]))
    }
}

impl FromIterator<Piece> for MaterialKey {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> MaterialKey {
        let mut material = MaterialKey::default();
        for piece in pieces {
            material.0[piece.color().index()][piece.kind().index()] += 1;
        }
        material
    }
}
