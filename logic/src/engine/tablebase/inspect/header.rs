//! A table's header, which says where everything else lies.

use super::code::Code;
use super::reader::Reader;
use super::{Damage, numbering, require};
use crate::engine::tablebase::material::{Content, Material};

const VALUES_MAGIC: u32 = 0x5d23_e871;
const DISTANCES_MAGIC: u32 = 0xa50c_66d7;
/// Flags of a part: its results index lists of distances; those have two bytes each; it has but one result.
const MAPPED: u8 = 2;
const WIDE: u8 = 16;
const CONSTANT: u8 = 128;
const VALUE_COUNT: u16 = 5;
const ALIGNMENT: u64 = 64;

/// A stretch of the file, made of equal items.
#[derive(Default)]
pub struct Section {
    pub start: u64,
    pub items: u64,
    pub item_size: u64,
}

impl Section {
    fn new(items: u64, item_size: u64) -> Section {
        Section { start: 0, items, item_size }
    }

    /// Puts the section at `start`, and returns its end.
    fn place(&mut self, start: u64) -> u64 {
        self.start = start;
        start + self.items * self.item_size
    }
}

/// A part of a table. One with a constant result has no code, and its sections are empty.
#[derive(Default)]
pub struct Part {
    flags: u8,
    pub positions: u64,
    pub code: Code,
    /// Every result is below this.
    pub result_limit: u16,
    /// The positions between two signposts.
    pub span: u64,
    /// For the middle position of each span, its block and its place there.
    pub signposts: Section,
    /// For each block, its positions less one.
    pub counts: Section,
    pub blocks: Section,
}

/// Returns the parts, and the offset at which the last one ends.
pub fn read(reader: &mut Reader, material: Material, content: Content) -> Result<(Vec<Part>, u64), Damage> {
    let has_values = content == Content::Values;
    if reader.u32()? != if has_values { VALUES_MAGIC } else { DISTANCES_MAGIC } {
        return Err(Damage::NotATable);
    }
    let is_lopsided = material != material.with_colors_swapped();
    let has_both_sides = reader.u8()? & 1 == 1 && has_values;
    require(has_both_sides == (has_values && is_lopsided), "its sides are not those of its name")?;
    let sizes = numbering::read(reader, material, 1 + usize::from(has_both_sides))?;
    reader.align()?;
    let mut parts =
        sizes.iter().map(|&size| read_part(reader, size, content)).collect::<Result<Vec<_>, _>>()?;
    for part in parts.iter_mut().filter(|part| !has_values && part.flags & MAPPED != 0) {
        part.result_limit = skip_distance_lists(reader, part.flags & WIDE != 0)?;
    }
    reader.align()?;
    let end = parts.iter_mut().fold(reader.offset, |at, part| part.signposts.place(at));
    let end = parts.iter_mut().fold(end, |at, part| part.counts.place(at));
    let end = parts.iter_mut().fold(end, |at, part| part.blocks.place(at.next_multiple_of(ALIGNMENT)));
    Ok((parts, end.next_multiple_of(ALIGNMENT)))
}

fn read_part(reader: &mut Reader, positions: u64, content: Content) -> Result<Part, Damage> {
    let flags = reader.u8()?;
    let result_limit = if content == Content::Values { VALUE_COUNT } else { u16::MAX };
    if flags & CONSTANT != 0 {
        require(u16::from(reader.u8()?) < result_limit, "it holds an impossible result")?;
        return Ok(Part { flags, ..Part::default() });
    }
    let [block_bits, span_bits, spare_counts] = reader.array()?;
    require((3..=16).contains(&block_bits) && (1..=30).contains(&span_bits), "its blocks have no sane size")?;
    let (blocks, span) = (u64::from(reader.u32()?), 1 << span_bits);
    Ok(Part {
        flags,
        positions,
        code: Code::read(reader)?,
        result_limit,
        span,
        signposts: Section::new(positions.div_ceil(span), 6),
        counts: Section::new(blocks + u64::from(spare_counts), 2),
        blocks: Section::new(blocks, 1 << block_bits),
    })
}

/// Skips a list for each value but the draw, and returns the length of the longest.
fn skip_distance_lists(reader: &mut Reader, is_wide: bool) -> Result<u16, Damage> {
    if is_wide {
        reader.align()?;
    }
    (0..4).try_fold(0, |longest, _| {
        let length = if is_wide { reader.u16()? } else { reader.u8()?.into() };
        reader.bytes(usize::from(length) << u8::from(is_wide))?;
        Ok(length.max(longest))
    })
}
