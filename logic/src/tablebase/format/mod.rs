//! The format of Ronald de Man's Syzygy files. Every offset is checked, so a damaged file gives an error.
//!
//! A table has a [`part`] for each side to move and, with pawns, for each file of the leading pawn. A part gives
//! its positions a [`numbering`], and stores their results in [`blocks`] of symbols, in a Huffman [`code`].

mod blocks;
mod code;
mod header;
mod leaders;
mod numbering;
mod part;
mod reader;

use super::material::{Content, Material};
use super::problem::Damage;
use super::wdl::Wdl;
use crate::models::{Bitboard, Board, Color, Kind};
use header::Header;
use memmap2::Mmap;
use part::Part;
use std::fs::File;
use std::path::Path;

/// A table that is mapped into memory.
pub struct Table {
    file: Mmap,
    content: Content,
    header: Header,
}

impl Table {
    pub fn open(path: &Path, material: Material, content: Content) -> Result<Table, Damage> {
        let file = map(&crate::regular_file::open(path)?)?;
        let header = Header::read(&file, material, content)?;
        Ok(Table { file, content, header })
    }

    /// Probes are scattered, so reading ahead would only push other pages out of memory.
    pub fn expect_probes(&self) {
        #[cfg(unix)]
        let _ = self.file.advise(memmap2::Advice::Random);
    }

    /// Reads the whole file through.
    pub fn check(&self) -> Result<(), Damage> {
        self.header.parts.iter().try_for_each(|part| part.check(&self.file, self.content))
    }

    /// The stored value of a board with this table's material. It may be too low if a capture is the best move.
    pub fn value(&self, board: &Board, to_move: Color) -> Result<Wdl, Damage> {
        let (part, _, number) = self.locate(board, to_move)?;
        part.value(&self.file, number)
    }

    /// The stored distance, less its last ply, or `None` if the table has only the other side to move.
    pub fn distance(&self, board: &Board, to_move: Color, value: Wdl) -> Result<Option<u16>, Damage> {
        let (part, side, number) = self.locate(board, to_move)?;
        let is_stored = part.side_to_move() == side || self.header.material.is_symmetric();
        is_stored.then(|| part.distance(&self.file, number, value)).transpose()
    }

    /// A position's part, its side to move as the table sees it, and its number.
    fn locate(&self, board: &Board, to_move: Color) -> Result<(&Part, Color, u64), Damage> {
        let Header { material, sides, ref parts } = self.header;
        let is_swapped =
            if material.is_symmetric() { to_move == Color::Black } else { Material::of(board) != material };
        let seen = |side: Color| if is_swapped { !side } else { side };
        let squares_of = |side, kind| {
            let squares = board.pieces(seen(side), kind);
            if is_swapped { Bitboard(squares.0.swap_bytes()) } else { squares }
        };
        let leader = parts[0].numbering.men[0];
        let file = leaders::leading_file(squares_of(leader.color(), Kind::Pawn)).unwrap_or(0);
        let part = &parts[usize::from(file) * sides + seen(to_move).index() % sides];
        let number =
            part.numbering.number(squares_of).ok_or(Damage::Inconsistent("its kings are out of order"))?;
        Ok((part, seen(to_move), number))
    }
}

#[allow(unsafe_code)]
fn map(file: &File) -> std::io::Result<Mmap> {
    // SAFETY: the map is only read, with every offset checked. That no other program rewrites a table while it is in
    // use cannot be enforced; the manual asks for it, as that of every engine that maps its tables does.
    unsafe { Mmap::map(file) }
}
