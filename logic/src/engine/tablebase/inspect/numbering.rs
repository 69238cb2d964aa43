//! How many positions each part of a table holds.

use super::reader::Reader;
use super::{Damage, require};
use crate::engine::tablebase::material::Material;
use crate::models::{Color, Kind, Piece};

/// Placements of the two kings that differ by more than a rotation or reflection.
const KING_PAIRS: u64 = 462;
/// The same for three different pieces.
const TRIPLES: u64 = 31_332;
const PAWN_SQUARES: usize = 48;

/// Reads the order of the pieces in each part, and returns the parts' sizes.
pub fn read(reader: &mut Reader, material: Material, sides: usize) -> Result<Vec<u64>, Damage> {
    let mut pawns = Color::ALL.map(|side| material.count(side, Kind::Pawn)).to_vec();
    pawns.retain(|&count| count > 0);
    pawns.sort_unstable();
    let mut sizes = Vec::new();
    for file in 0..if pawns.is_empty() { 1 } else { 4 } {
        let (places, pieces) = (reader.bytes(pawns.len().max(1))?, reader.bytes(material.pieces())?);
        for side in 0..sides {
            let nibbles = |bytes: &[u8]| bytes.iter().map(|byte| byte >> (4 * side) & 15).collect::<Vec<_>>();
            let (places, pieces) = (nibbles(&places), nibbles(&pieces));
            let listed: Option<Material> = pieces.iter().map(|&code| piece(code)).collect();
            require(listed == Some(material), "its pieces are not those of its name")?;
            let groups = placements(material, &pawns, file, &pieces);
            let is_order = places.iter().all(|&place| usize::from(place) < groups.len())
                && places.first() != places.get(1);
            require(is_order, "its groups of pieces have no order")?;
            sizes.push(groups.iter().product());
        }
    }
    Ok(sizes)
}

fn piece(code: u8) -> Option<Piece> {
    let kind = Kind::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece::new(Color::ALL[usize::from(code >> 3)], *kind))
}

/// In how many ways each group can stand: the leading pieces, the other side's pawns, then sets of twins.
fn placements(material: Material, pawns: &[usize], file: usize, pieces: &[u8]) -> Vec<u64> {
    let (mut placed, leading) = match pawns.first() {
        // Each step of the foremost pawn rules out two more squares for its fellows.
        Some(&count) => {
            (count, (0..6).map(|rank| choose(PAWN_SQUARES - 1 - 2 * (6 * file + rank), count - 1)).sum())
        }
        None if material.unique_pieces() == 2 => (2, KING_PAIRS),
        None => (3, TRIPLES),
    };
    let mut groups = vec![leading];
    if let Some(&count) = pawns.get(1) {
        groups.push(choose(PAWN_SQUARES - placed, count));
        placed += count;
    }
    for twins in pieces[placed..].chunk_by(u8::eq) {
        groups.push(choose(64 - placed, twins.len()));
        placed += twins.len();
    }
    groups
}

fn choose(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) as u64 / (i as u64 + 1))
}
