//! A position's number in a part of a table.
//!
//! The men form groups: the leaders, the other side's pawns, and then each set of twins. Each group's placement on
//! the squares that are left is a digit of the number. The header gives the order of the men, and of the digits.

use super::leaders::{Leaders, choose, combination, place};
use crate::models::{Bitboard, Color, Kind, Piece, Square};
use crate::tablebase::material::{MOST_PIECES, Material};
use crate::tablebase::problem::{Damage, require};
use arrayvec::ArrayVec;

const PAWN_SQUARES: Bitboard = Bitboard(0x00ff_ffff_ffff_ff00);

/// A group after the leaders.
struct Group {
    count: usize,
    squares: Bitboard,
}

pub struct Numbering {
    pub men: Vec<Piece>,
    leaders: Leaders,
    groups: Vec<Group>,
    /// What each digit counts for, the leaders' first.
    weights: Vec<u64>,
    pub positions: u64,
}

impl Numbering {
    /// `fixed` says which digits, from the lowest, belong to the leaders and to the other side's pawns.
    pub fn new(men: Vec<Piece>, fixed: &[u8], file: u8) -> Result<Numbering, Damage> {
        let material: Material = men.iter().copied().collect();
        let pawn_sides = material.sides_with_pawns();
        let runs: Vec<_> = men.chunk_by(Piece::eq).collect();
        let is_grouped = runs.iter().all(|run| run.len() == material.count(run[0].color(), run[0].kind()))
            && runs[..pawn_sides].iter().all(|run| run[0].kind() == Kind::Pawn);
        require(is_grouped, "its pieces are in no sane order")?;
        let leaders = match material.unique_pieces() {
            _ if pawn_sides > 0 => Leaders::Pawns { count: runs[0].len(), file },
            2 => Leaders::Kings,
            _ => Leaders::Triple,
        };
        let (mut groups, mut sizes, mut placed) = (Vec::new(), vec![leaders.placements()], leaders.count());
        for twins in men[placed..].chunk_by(Piece::eq) {
            let squares = if twins[0].kind() == Kind::Pawn { PAWN_SQUARES } else { Bitboard::FULL };
            groups.push(Group { count: twins.len(), squares });
            sizes.push(choose(u64::from(squares.len()) - placed as u64, twins.len()));
            placed += twins.len();
        }
        let (mut weights, mut positions) = (vec![0; sizes.len()], 1);
        let mut others = fixed.len()..sizes.len();
        for digit in 0..sizes.len() as u8 {
            let group = fixed.iter().position(|&fixed| fixed == digit).or_else(|| others.next());
            let group = group.ok_or(Damage::Inconsistent("its groups of pieces have no order"))?;
            weights[group] = positions;
            positions *= sizes[group];
        }
        Ok(Numbering { men, leaders, groups, weights, positions })
    }

    /// The number of the position whose men stand where `squares_of` says. `None` if the header allows no such position.
    pub fn number(&self, squares_of: impl Fn(Color, Kind) -> Bitboard) -> Option<u64> {
        let runs = self.men.chunk_by(Piece::eq);
        let mut squares: ArrayVec<Square, MOST_PIECES> =
            runs.flat_map(|twins| squares_of(twins[0].color(), twins[0].kind())).collect();
        let mut number = self.leaders.number(&mut squares)? * self.weights[0];
        let mut placed = self.leaders.count();
        for (group, weight) in self.groups.iter().zip(&self.weights[1..]) {
            let free = group.squares & !squares[..placed].iter().copied().collect::<Bitboard>();
            let mut places: ArrayVec<u64, MOST_PIECES> =
                squares[placed..][..group.count].iter().map(|&square| place(free, square)).collect();
            number += combination(&mut places) * weight;
            placed += group.count;
        }
        Some(number)
    }
}
