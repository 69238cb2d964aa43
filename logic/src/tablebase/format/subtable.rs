//! A subtable: the positions with one side to move and, with pawns, one file of the leading pawn.

use super::blocks::Blocks;
use super::cursor::{Cursor, Section};
use super::encoding::Encoding;
use crate::models::Color;
use crate::tablebase::error::{TableError, require};
use crate::tablebase::material::TableKind;
use crate::tablebase::wdl::Wdl;

const IMPOSSIBLE: &str = "it contains an invalid value";

bitflags::bitflags! {
    /// All but the last apply to DTZ tables only.
    #[derive(Clone, Copy)]
    struct SubtableFlags: u8 {
        const BLACK_TO_MOVE = 1;
        /// A stored value is an index into a DTZ map.
        const MAPPED = 2;
        /// Otherwise the DTZ is stored in full moves.
        const WINS_IN_PLIES = 4;
        const LOSSES_IN_PLIES = 8;
        /// The DTZ maps have two bytes for each entry.
        const WIDE = 16;
        const SINGLE_VALUE = 128;
    }
}

pub struct Subtable {
    pub encoding: Encoding,
    flags: SubtableFlags,
    /// The value of all positions, if there are no blocks.
    single_value: u16,
    pub blocks: Option<Blocks>,
    /// For a win, a loss, a cursed win and a blessed loss.
    dtz_maps: [Section; 4],
}

impl Subtable {
    pub fn read(
        cursor: &mut Cursor,
        encoding: Encoding,
        table_kind: TableKind,
    ) -> Result<Subtable, TableError> {
        let flags = SubtableFlags::from_bits_retain(cursor.u8()?);
        let (single_value, blocks) = match flags.contains(SubtableFlags::SINGLE_VALUE) {
            true => (cursor.u8()?.into(), None),
            false => (0, Some(Blocks::read(cursor, encoding.positions)?)),
        };
        let single_value = if table_kind == TableKind::Wdl { single_value } else { 0 };
        require(usize::from(single_value) < Wdl::ALL.len(), IMPOSSIBLE)?;
        Ok(Subtable { encoding, flags, single_value, blocks, dtz_maps: Default::default() })
    }

    pub fn read_dtz_maps(&mut self, cursor: &mut Cursor) -> Result<(), TableError> {
        let is_wide = self.flags.contains(SubtableFlags::WIDE);
        for map in self.dtz_maps.iter_mut().filter(|_| self.flags.contains(SubtableFlags::MAPPED)) {
            let item_size = 1 + u64::from(is_wide);
            cursor.align(item_size);
            let length = if is_wide { cursor.u16()? } else { cursor.u8()?.into() };
            *map = Section::new(length.into(), item_size);
            cursor.locate(map);
        }
        Ok(())
    }

    /// A DTZ table stores only the side to move that compresses better.
    pub fn side_to_move(&self) -> Color {
        if self.flags.contains(SubtableFlags::BLACK_TO_MOVE) { Color::Black } else { Color::White }
    }

    pub fn wdl(&self, file: &[u8], index: u64) -> Result<Wdl, TableError> {
        Wdl::ALL.get(usize::from(self.value(file, index)?)).copied().ok_or(TableError::Corrupt(IMPOSSIBLE))
    }

    /// The DTZ minus one, for a position with this `wdl`, which is not a draw.
    pub fn dtz(&self, file: &[u8], index: u64, wdl: Wdl) -> Result<u16, TableError> {
        let (map, is_in_plies) = match wdl {
            Wdl::Win => (0, self.flags.contains(SubtableFlags::WINS_IN_PLIES)),
            Wdl::Loss => (1, self.flags.contains(SubtableFlags::LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            _ => (3, false),
        };
        let mut dtz = self.value(file, index)?;
        if self.flags.contains(SubtableFlags::MAPPED) {
            let mut item = self.dtz_maps[map].item(file, dtz.into())?;
            dtz = if self.flags.contains(SubtableFlags::WIDE) { item.u16()? } else { item.u8()?.into() };
        }
        Ok(if is_in_plies { dtz } else { dtz.saturating_mul(2) })
    }

    fn value(&self, file: &[u8], index: u64) -> Result<u16, TableError> {
        self.blocks.as_ref().map_or(Ok(self.single_value), |blocks| blocks.value(file, index))
    }

    pub fn verify(&self, file: &[u8], table_kind: TableKind) -> Result<(), TableError> {
        let Some(blocks) = &self.blocks else { return Ok(()) };
        let limit = match table_kind {
            TableKind::Wdl => Some(Wdl::ALL.len() as u64),
            _ if self.flags.contains(SubtableFlags::MAPPED) => {
                self.dtz_maps.iter().map(|map| map.items).max()
            }
            _ => None,
        };
        let is_possible = |value| limit.is_none_or(|limit| u64::from(value) < limit);
        require(blocks.huffman.values().all(is_possible), IMPOSSIBLE)?;
        blocks.verify(file)
    }
}
