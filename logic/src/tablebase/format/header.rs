//! A table's header, which gives the layout of the file.

use super::cursor::Cursor;
use super::encoding::Encoding;
use super::subtable::Subtable;
use crate::models::{Color, Kind, Piece};
use crate::tablebase::error::{TableError, require};
use crate::tablebase::material::{MaterialKey, TableKind};

const WDL_MAGIC: u32 = 0x5d23_e871;
const DTZ_MAGIC: u32 = 0xa50c_66d7;
const BLOCK_ALIGNMENT: u64 = 64;

pub struct Header {
    /// As in the file name, except that some tables swap the colours.
    pub material: MaterialKey,
    /// 2 if each side to move has its own subtables.
    pub sides: usize,
    /// By the file of the leading pawn, and then by the side to move.
    pub subtables: Vec<Subtable>,
}

impl Header {
    /// Reads the header, and checks that the file's length fits it.
    pub fn read(file: &[u8], from_name: MaterialKey, table_kind: TableKind) -> Result<Header, TableError> {
        let (cursor, is_wdl) = (&mut Cursor::new(file, 0), table_kind == TableKind::Wdl);
        if cursor.u32()? != if is_wdl { WDL_MAGIC } else { DTZ_MAGIC } {
            return Err(TableError::NotATable);
        }
        let has_both_sides = cursor.u8()? & 1 == 1 && is_wdl;
        require(
            has_both_sides == (is_wdl && !from_name.is_symmetric()),
            "its number of sides does not match its name",
        )?;
        let sides = 1 + usize::from(has_both_sides);
        let (material, encodings) = read_encodings(cursor, from_name, sides)?;
        cursor.align(2);
        let subtables = encodings.into_iter().map(|encoding| Subtable::read(cursor, encoding, table_kind));
        let mut subtables = subtables.collect::<Result<Vec<_>, _>>()?;
        subtables.iter_mut().filter(|_| !is_wdl).try_for_each(|subtable| subtable.read_dtz_maps(cursor))?;
        locate_sections(cursor, &mut subtables);
        // An unfinished download that preallocated the file ends in zeros.
        let checksum: [u8; 16] = cursor.array()?;
        require(cursor.offset == file.len() as u64, "it is longer than its header says")?;
        require(checksum != [0; 16], "its checksum is zero")?;
        Ok(Header { material, sides, subtables })
    }
}

fn read_encodings(
    cursor: &mut Cursor,
    from_name: MaterialKey,
    sides: usize,
) -> Result<(MaterialKey, Vec<Encoding>), TableError> {
    const WRONG: &str = "its pieces do not match its name";
    let (pawn_sides, mut material, mut encodings) = (from_name.sides_with_pawns(), None, Vec::new());
    for file in 0..if pawn_sides == 0 { 1 } else { 4 } {
        let (order, pieces) = (cursor.bytes(pawn_sides.max(1))?, cursor.bytes(from_name.pieces())?);
        for side in 0..sides {
            let nibble = |byte: &u8| byte >> (4 * side) & 15;
            let pieces: Vec<_> = pieces.iter().map(nibble).filter_map(piece).collect();
            let from_header: MaterialKey = pieces.iter().copied().collect();
            require(
                from_header.canonical() == from_name.canonical()
                    && from_header == *material.get_or_insert(from_header),
                WRONG,
            )?;
            encodings.push(Encoding::new(pieces, &order.iter().map(nibble).collect::<Vec<_>>(), file)?);
        }
    }
    let leads = |encoding: &Encoding| encoding.pieces[0] == encodings[0].pieces[0];
    require(pawn_sides == 0 || encodings.iter().all(leads), "its subtables have different leading pawns")?;
    Ok((material.unwrap_or(from_name), encodings))
}

fn piece(code: u8) -> Option<Piece> {
    let kind = Kind::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece::new(Color::ALL[usize::from(code >> 3)], *kind))
}

fn locate_sections(cursor: &mut Cursor, subtables: &mut [Subtable]) {
    let mut all: Vec<_> = subtables.iter_mut().filter_map(|subtable| subtable.blocks.as_mut()).collect();
    cursor.align(2);
    all.iter_mut().for_each(|blocks| cursor.locate(&mut blocks.sparse_index));
    all.iter_mut().for_each(|blocks| cursor.locate(&mut blocks.block_lengths));
    for blocks in all {
        cursor.align(BLOCK_ALIGNMENT);
        cursor.locate(&mut blocks.data);
    }
    cursor.align(BLOCK_ALIGNMENT);
}
