//! A book's 16-byte entry: key, move, weight and four unused bytes, all big-endian.

use crate::models::{Kind, Move, MoveKind};
use crate::variants::{Chess, Position};
use std::io::{self, Read};

pub struct BookEntry {
    pub key: u64,
    pub move_code: u16,
    pub weight: u16,
}

impl BookEntry {
    pub const SIZE: u64 = 16;

    pub fn read(source: &mut impl Read) -> io::Result<BookEntry> {
        let mut bytes = [0; BookEntry::SIZE as usize];
        source.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(BookEntry {
            key: (bits >> 64) as u64,
            move_code: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }

    pub fn bytes(&self) -> [u8; BookEntry::SIZE as usize] {
        (u128::from(self.key) << 64 | u128::from(self.move_code) << 48 | u128::from(self.weight) << 32)
            .to_be_bytes()
    }

    /// True if the entry encodes this legal move. Contrary to the format, some books write castling as `e1g1`.
    pub fn matches(&self, position: &Chess, mv: Move) -> bool {
        let as_kings_step = || Move::new(mv.from(), position.destination(mv), MoveKind::Quiet);
        self.move_code == move_code(mv)
            || mv.is_castle() && !position.is_chess960 && self.move_code == move_code(as_kings_step())
    }
}

/// Six bits of target, six of origin, then the promotion. Castling is king takes rook, as in [`Move`].
pub fn move_code(mv: Move) -> u16 {
    (mv.to().index() | mv.from().index() << 6 | mv.promotion().map_or(0, Kind::index) << 12) as u16
}
