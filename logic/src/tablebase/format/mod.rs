//! Ronald de Man's Syzygy file format. Every offset is checked, so a corrupt file gives an error.
//!
//! A table has a [`subtable`] for each side to move and, with pawns, for each file of the leading pawn. A subtable's
//! [`encoding`] maps a position to an index. The values are compressed by recursive pairing and a [`huffman`] code,
//! and stored in [`blocks`].

mod blocks;
mod cursor;
mod encoding;
mod header;
mod huffman;
mod leading_group;
mod subtable;

use super::error::TableError;
use super::material::{MaterialKey, TableKind};
use super::wdl::Wdl;
use crate::models::{Bitboard, Board, Color, Kind};
use header::Header;
use memmap2::Mmap;
use std::fs::File;
use std::path::Path;
use subtable::Subtable;

/// A table that is mapped into memory.
pub struct TableFile {
    file: Mmap,
    table_kind: TableKind,
    header: Header,
}

impl TableFile {
    pub fn open(path: &Path, material: MaterialKey, table_kind: TableKind) -> Result<TableFile, TableError> {
        let file = map(&crate::regular_file::open(path)?)?;
        let header = Header::read(&file, material, table_kind)?;
        Ok(TableFile { file, table_kind, header })
    }

    /// Probes are scattered, so reading ahead would only push other pages out of memory.
    pub fn advise_random_access(&self) {
        #[cfg(unix)]
        let _ = self.file.advise(memmap2::Advice::Random);
    }

    /// Decodes the whole file, and checks that it is consistent.
    pub fn verify(&self) -> Result<(), TableError> {
        self.header.subtables.iter().try_for_each(|subtable| subtable.verify(&self.file, self.table_kind))
    }

    /// The stored WDL of a board with this table's material. It may be too low if a capture is the best move.
    pub fn wdl(&self, board: &Board, to_move: Color) -> Result<Wdl, TableError> {
        let (subtable, _, index) = self.locate(board, to_move)?;
        subtable.wdl(&self.file, index)
    }

    /// The stored DTZ, which is one less than the real one, or `None` if the table has only the other side to move.
    pub fn dtz(&self, board: &Board, to_move: Color, value: Wdl) -> Result<Option<u16>, TableError> {
        let (subtable, side, index) = self.locate(board, to_move)?;
        let is_stored = subtable.side_to_move() == side || self.header.material.is_symmetric();
        is_stored.then(|| subtable.dtz(&self.file, index, value)).transpose()
    }

    /// A position's subtable, its side to move in the table's colours, and its index.
    fn locate(&self, board: &Board, to_move: Color) -> Result<(&Subtable, Color, u64), TableError> {
        let Header { material, sides, ref subtables } = self.header;
        let is_swapped = if material.is_symmetric() {
            to_move == Color::Black
        } else {
            MaterialKey::of(board) != material
        };
        let table_side = |side: Color| if is_swapped { !side } else { side };
        let squares_of = |side, kind| {
            let squares = board.pieces(table_side(side), kind);
            if is_swapped { Bitboard(squares.0.swap_bytes()) } else { squares }
        };
        let leading_piece = subtables[0].encoding.pieces[0];
        let file = leading_group::leading_file(squares_of(leading_piece.color(), Kind::Pawn)).unwrap_or(0);
        let subtable = &subtables[usize::from(file) * sides + table_side(to_move).index() % sides];
        let index =
            subtable.encoding.index(squares_of).ok_or(TableError::Corrupt("its kings are out of order"))?;
        Ok((subtable, table_side(to_move), index))
    }
}

#[allow(unsafe_code)]
fn map(file: &File) -> std::io::Result<Mmap> {
    // SAFETY: the map is only read, with every offset checked. That no other program rewrites a table while it is in
    // use cannot be enforced; the manual asks for it, as that of every engine that maps its tables does.
    unsafe { Mmap::map(file) }
}
