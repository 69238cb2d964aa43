//! A part of a table: the positions with one side to move and, with pawns, one file of the leading pawn.

use super::blocks::Blocks;
use super::numbering::Numbering;
use super::reader::{Reader, Section};
use crate::models::Color;
use crate::tablebase::material::Content;
use crate::tablebase::problem::{Damage, require};
use crate::tablebase::wdl::Wdl;

const IMPOSSIBLE: &str = "it holds an impossible result";

bitflags::bitflags! {
    /// All but the last are about distances.
    #[derive(Clone, Copy)]
    struct Flags: u8 {
        const BLACK_TO_MOVE = 1;
        /// A result is a place in a list of distances.
        const LISTED = 2;
        /// Otherwise distances are in whole moves.
        const WINS_IN_PLIES = 4;
        const LOSSES_IN_PLIES = 8;
        /// A listed distance has two bytes.
        const WIDE = 16;
        const CONSTANT = 128;
    }
}

pub struct Part {
    pub numbering: Numbering,
    flags: Flags,
    /// The result of all positions, if there are no blocks.
    constant: u16,
    pub blocks: Option<Blocks>,
    /// For a win, a loss, a cursed win and a blessed loss.
    lists: [Section; 4],
}

impl Part {
    pub fn read(reader: &mut Reader, numbering: Numbering, content: Content) -> Result<Part, Damage> {
        let flags = Flags::from_bits_retain(reader.u8()?);
        let (constant, blocks) = match flags.contains(Flags::CONSTANT) {
            true => (reader.u8()?.into(), None),
            false => (0, Some(Blocks::read(reader, numbering.positions)?)),
        };
        let constant = if content == Content::Values { constant } else { 0 };
        require(usize::from(constant) < Wdl::ALL.len(), IMPOSSIBLE)?;
        Ok(Part { numbering, flags, constant, blocks, lists: Default::default() })
    }

    pub fn read_lists(&mut self, reader: &mut Reader) -> Result<(), Damage> {
        let is_wide = self.flags.contains(Flags::WIDE);
        for list in self.lists.iter_mut().filter(|_| self.flags.contains(Flags::LISTED)) {
            let item_size = 1 + u64::from(is_wide);
            reader.align(item_size);
            let length = if is_wide { reader.u16()? } else { reader.u8()?.into() };
            *list = Section::new(length.into(), item_size);
            reader.place(list);
        }
        Ok(())
    }

    /// A table of distances has only the side to move that compresses better.
    pub fn side_to_move(&self) -> Color {
        if self.flags.contains(Flags::BLACK_TO_MOVE) { Color::Black } else { Color::White }
    }

    pub fn value(&self, file: &[u8], number: u64) -> Result<Wdl, Damage> {
        Wdl::ALL.get(usize::from(self.result(file, number)?)).copied().ok_or(Damage::Inconsistent(IMPOSSIBLE))
    }

    /// The plies before the last one of the distance, in a position that has this `value` and is no draw.
    pub fn distance(&self, file: &[u8], number: u64, value: Wdl) -> Result<u16, Damage> {
        let (list, is_in_plies) = match value {
            Wdl::Win => (0, self.flags.contains(Flags::WINS_IN_PLIES)),
            Wdl::Loss => (1, self.flags.contains(Flags::LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            _ => (3, false),
        };
        let mut distance = self.result(file, number)?;
        if self.flags.contains(Flags::LISTED) {
            let mut item = self.lists[list].item(file, distance.into())?;
            distance = if self.flags.contains(Flags::WIDE) { item.u16()? } else { item.u8()?.into() };
        }
        Ok(if is_in_plies { distance } else { distance.saturating_mul(2) })
    }

    fn result(&self, file: &[u8], number: u64) -> Result<u16, Damage> {
        self.blocks.as_ref().map_or(Ok(self.constant), |blocks| blocks.result(file, number))
    }

    pub fn check(&self, file: &[u8], content: Content) -> Result<(), Damage> {
        let Some(blocks) = &self.blocks else { return Ok(()) };
        let limit = match content {
            Content::Values => Some(Wdl::ALL.len() as u64),
            _ if self.flags.contains(Flags::LISTED) => self.lists.iter().map(|list| list.items).max(),
            _ => None,
        };
        let is_possible = |result| limit.is_none_or(|limit| u64::from(result) < limit);
        require(blocks.code.results().all(is_possible), IMPOSSIBLE)?;
        blocks.check(file)
    }
}
