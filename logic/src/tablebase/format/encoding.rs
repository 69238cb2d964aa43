//! Maps a position to its index in a subtable.
//!
//! The pieces form groups: the leading group, the other side's pawns, and then each set of identical pieces. Each
//! group's placement on the remaining squares is a digit of a mixed-radix index. The header gives the order of the
//! pieces and of the digits.

use super::leading_group::{LeadingGroup, binomial, combination, rank_in};
use crate::models::{Bitboard, Color, Kind, Piece, Square};
use crate::tablebase::error::{TableError, require};
use crate::tablebase::material::{MAX_PIECES, MaterialKey};
use arrayvec::ArrayVec;

const PAWN_SQUARES: Bitboard = Bitboard(0x00ff_ffff_ffff_ff00);

/// A group other than the leading one.
struct Group {
    count: usize,
    squares: Bitboard,
}

pub struct Encoding {
    pub pieces: Vec<Piece>,
    leading: LeadingGroup,
    groups: Vec<Group>,
    /// The multiplier of each group's digit, the leading group's first.
    factors: Vec<u64>,
    pub positions: u64,
}

impl Encoding {
    /// `order` says which digits, from the lowest, belong to the leading group and to the other side's pawns.
    pub fn new(pieces: Vec<Piece>, order: &[u8], file: u8) -> Result<Encoding, TableError> {
        let material: MaterialKey = pieces.iter().copied().collect();
        let pawn_sides = material.sides_with_pawns();
        let runs: Vec<_> = pieces.chunk_by(Piece::eq).collect();
        let is_grouped = runs.iter().all(|run| run.len() == material.count(run[0].color(), run[0].kind()))
            && runs[..pawn_sides].iter().all(|run| run[0].kind() == Kind::Pawn);
        require(is_grouped, "its piece order is invalid")?;
        let leading = match material.unique_pieces() {
            _ if pawn_sides > 0 => LeadingGroup::Pawns { count: runs[0].len(), file },
            2 => LeadingGroup::Kings,
            _ => LeadingGroup::Triple,
        };
        let (mut groups, mut sizes, mut placed) = (Vec::new(), vec![leading.size()], leading.count());
        for identical in pieces[placed..].chunk_by(Piece::eq) {
            let squares = if identical[0].kind() == Kind::Pawn { PAWN_SQUARES } else { Bitboard::FULL };
            groups.push(Group { count: identical.len(), squares });
            sizes.push(binomial(u64::from(squares.len()) - placed as u64, identical.len()));
            placed += identical.len();
        }
        let (mut factors, mut positions) = (vec![0; sizes.len()], 1);
        let mut others = order.len()..sizes.len();
        for digit in 0..sizes.len() as u8 {
            let group = order.iter().position(|&position| position == digit).or_else(|| others.next());
            let group = group.ok_or(TableError::Corrupt("its group order is invalid"))?;
            factors[group] = positions;
            positions *= sizes[group];
        }
        Ok(Encoding { pieces, leading, groups, factors, positions })
    }

    /// The index of the position whose pieces are on `squares_of`. `None` if the header does not allow it.
    pub fn index(&self, squares_of: impl Fn(Color, Kind) -> Bitboard) -> Option<u64> {
        let runs = self.pieces.chunk_by(Piece::eq);
        let mut squares: ArrayVec<Square, MAX_PIECES> =
            runs.flat_map(|identical| squares_of(identical[0].color(), identical[0].kind())).collect();
        let mut index = self.leading.encode(&mut squares)? * self.factors[0];
        let mut placed = self.leading.count();
        for (group, factor) in self.groups.iter().zip(&self.factors[1..]) {
            let free = group.squares & !squares[..placed].iter().copied().collect::<Bitboard>();
            let mut members: ArrayVec<u64, MAX_PIECES> =
                squares[placed..][..group.count].iter().map(|&square| rank_in(free, square)).collect();
            index += combination(&mut members) * factor;
            placed += group.count;
        }
        Some(index)
    }
}
