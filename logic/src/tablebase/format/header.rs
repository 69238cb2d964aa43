//! A table's header, which says where everything else lies.

use super::numbering::Numbering;
use super::part::Part;
use super::reader::Reader;
use crate::models::{Color, Kind, Piece};
use crate::tablebase::material::{Content, Material};
use crate::tablebase::problem::{Damage, require};

const VALUES_MAGIC: u32 = 0x5d23_e871;
const DISTANCES_MAGIC: u32 = 0xa50c_66d7;
const BLOCK_ALIGNMENT: u64 = 64;

pub struct Header {
    /// That of the file's name, though in some tables with the colours swapped.
    pub material: Material,
    /// 2 if each side to move has its own parts.
    pub sides: usize,
    /// By the file of the leading pawn, and then by the side to move.
    pub parts: Vec<Part>,
}

impl Header {
    /// Reads the header, and checks that the file's length fits it.
    pub fn read(file: &[u8], named: Material, content: Content) -> Result<Header, Damage> {
        let (reader, has_values) = (&mut Reader::new(file, 0), content == Content::Values);
        if reader.u32()? != if has_values { VALUES_MAGIC } else { DISTANCES_MAGIC } {
            return Err(Damage::NotATable);
        }
        let has_both_sides = reader.u8()? & 1 == 1 && has_values;
        require(
            has_both_sides == (has_values && !named.is_symmetric()),
            "its sides are not those of its name",
        )?;
        let sides = 1 + usize::from(has_both_sides);
        let (material, numberings) = read_numberings(reader, named, sides)?;
        reader.align(2);
        let parts = numberings.into_iter().map(|numbering| Part::read(reader, numbering, content));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        parts.iter_mut().filter(|_| !has_values).try_for_each(|part| part.read_lists(reader))?;
        place_sections(reader, &mut parts);
        // A download that reserves the whole file first leaves zeros where it has not been.
        let checksum: [u8; 16] = reader.array()?;
        require(reader.offset == file.len() as u64, "it is longer than its header says")?;
        require(checksum != [0; 16], "its end is blank")?;
        Ok(Header { material, sides, parts })
    }
}

fn read_numberings(
    reader: &mut Reader,
    named: Material,
    sides: usize,
) -> Result<(Material, Vec<Numbering>), Damage> {
    const WRONG: &str = "its pieces are not those of its name";
    let (pawn_sides, mut material, mut numberings) = (named.sides_with_pawns(), None, Vec::new());
    for file in 0..if pawn_sides == 0 { 1 } else { 4 } {
        let (fixed, men) = (reader.bytes(pawn_sides.max(1))?, reader.bytes(named.pieces())?);
        for side in 0..sides {
            let nibble = |byte: &u8| byte >> (4 * side) & 15;
            let men: Vec<_> = men.iter().map(nibble).filter_map(piece).collect();
            let listed: Material = men.iter().copied().collect();
            require(listed.key() == named.key() && listed == *material.get_or_insert(listed), WRONG)?;
            numberings.push(Numbering::new(men, &fixed.iter().map(nibble).collect::<Vec<_>>(), file)?);
        }
    }
    let leads = |numbering: &Numbering| numbering.men[0] == numberings[0].men[0];
    require(pawn_sides == 0 || numberings.iter().all(leads), "its parts are led by different pawns")?;
    Ok((material.unwrap_or(named), numberings))
}

fn piece(code: u8) -> Option<Piece> {
    let kind = Kind::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece::new(Color::ALL[usize::from(code >> 3)], *kind))
}

fn place_sections(reader: &mut Reader, parts: &mut [Part]) {
    let mut all: Vec<_> = parts.iter_mut().filter_map(|part| part.blocks.as_mut()).collect();
    reader.align(2);
    all.iter_mut().for_each(|blocks| reader.place(&mut blocks.signposts));
    all.iter_mut().for_each(|blocks| reader.place(&mut blocks.counts));
    for blocks in all {
        reader.align(BLOCK_ALIGNMENT);
        reader.place(&mut blocks.data);
    }
    reader.align(BLOCK_ALIGNMENT);
}
