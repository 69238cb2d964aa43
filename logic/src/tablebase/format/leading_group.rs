//! Encodes the leading group of pieces, which absorbs the board's symmetries.
//!
//! With pawns the board can only be mirrored, so that the leading pawn is on files a to d. Without pawns, the first
//! piece is mapped into the triangle a1-d1-d4, and the first leading piece off the a1-h8 diagonal to below it.

use crate::generators::attacks;
use crate::models::{Bitboard, Square};
use arrayvec::ArrayVec;

const DIAGONAL: Bitboard = Bitboard(0x8040_2010_0804_0201);
const BELOW_DIAGONAL: Bitboard = Bitboard(0x0080_c0e0_f0f8_fcfe);
const QUARTER: Bitboard = Bitboard(0x0f0f_0f0f);

/// The number of placements of three pieces, by how many of them, counting from the first, are on the diagonal.
const TRIPLES: [u64; 4] = [6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28, 4 * 7 * 6];

#[derive(Clone, Copy)]
pub enum LeadingGroup {
    /// All of one side's pawns. The one that leads stands on this file, or its mirror image.
    Pawns { count: usize, file: u8 },
    /// Three unique pieces.
    Triple,
    /// The kings, if no other piece is unique.
    Kings,
}

impl LeadingGroup {
    pub fn count(self) -> usize {
        match self {
            LeadingGroup::Pawns { count, .. } => count,
            LeadingGroup::Triple => 3,
            LeadingGroup::Kings => 2,
        }
    }

    pub fn size(self) -> u64 {
        match self {
            LeadingGroup::Pawns { count, file } => leading_pawn_offset(count, Square::new(file, 7)),
            LeadingGroup::Triple => TRIPLES.iter().sum(),
            LeadingGroup::Kings => king_pairs().map(|(_, seconds)| u64::from(seconds.len())).sum(),
        }
    }

    /// Maps all `squares`, which start with the leading group's, to the canonical orientation, and returns its index.
    ///
    /// `None` if the squares are impossible for the group, as when a corrupt header lists other pieces as the kings.
    pub fn encode(self, squares: &mut [Square]) -> Option<u64> {
        if let LeadingGroup::Pawns { count, .. } = self {
            squares[..count].sort_unstable_by_key(|&pawn| std::cmp::Reverse(pawn_order(pawn)));
        }
        if squares[0].file() > 3 {
            transform(squares, |file, rank| (7 - file, rank));
        }
        if let LeadingGroup::Pawns { count, .. } = self {
            let mut others: ArrayVec<_, 6> = squares[1..count].iter().map(|&pawn| pawn_order(pawn)).collect();
            return Some(leading_pawn_offset(count, squares[0]) + combination(&mut others));
        }
        if squares[0].rank() > 3 {
            transform(squares, |file, rank| (file, 7 - rank));
        }
        let first_off = squares[..self.count()].iter().find(|&&square| !DIAGONAL.contains(square));
        if first_off.is_some_and(|&square| !BELOW_DIAGONAL.contains(square)) {
            transform(squares, |file, rank| (rank, file));
        }
        match self {
            LeadingGroup::Kings => encode_kings(squares[0], squares[1]),
            _ => Some(encode_triple(squares[0], squares[1], squares[2])),
        }
    }
}

fn transform(squares: &mut [Square], symmetry: impl Fn(u8, u8) -> (u8, u8)) {
    for square in squares {
        let (file, rank) = symmetry(square.file(), square.rank());
        *square = Square::new(file, rank);
    }
}

/// The file, from a to d, of the pawn that leads: the one nearest the edge.
pub fn leading_file(pawns: Bitboard) -> Option<u8> {
    pawns.into_iter().map(|pawn| pawn.file().min(7 - pawn.file())).min()
}

/// From 47 down: a2, h2, a3, h3 and so on to d7 and e7. The pawn with the highest leads.
fn pawn_order(pawn: Square) -> u64 {
    let from_edge = pawn.file().min(7 - pawn.file());
    u64::from(49 - 2 * (6 * from_edge + pawn.rank()) - u8::from(pawn.file() > 3))
}

/// The number of placements of `count` pawns whose leading pawn is further back on the file of `leading_pawn`.
fn leading_pawn_offset(count: usize, leading_pawn: Square) -> u64 {
    (1..leading_pawn.rank())
        .map(|rank| binomial(pawn_order(Square::new(leading_pawn.file(), rank)), count - 1))
        .sum()
}

fn encode_triple(a: Square, b: Square, c: Square) -> u64 {
    let (not_a, neither) = (!a.bitboard(), !(a.bitboard() | b.bitboard()));
    let on_diagonal = [a, b, c].iter().take_while(|&&square| DIAGONAL.contains(square)).count();
    let choices = match on_diagonal {
        0 => [QUARTER & BELOW_DIAGONAL, not_a, neither],
        1 => [QUARTER & DIAGONAL, BELOW_DIAGONAL, neither],
        2 => [QUARTER & DIAGONAL, DIAGONAL & not_a, BELOW_DIAGONAL],
        _ => [QUARTER & DIAGONAL, DIAGONAL & not_a, DIAGONAL & neither],
    };
    let digits = choices.into_iter().zip([a, b, c]);
    let index = digits.fold(0, |index, (set, square)| index * u64::from(set.len()) + rank_in(set, square));
    TRIPLES[..on_diagonal].iter().sum::<u64>() + index
}

/// The squares of the first king, each with those of the second, in index order.
fn king_pairs() -> impl Iterator<Item = (Square, Bitboard)> {
    let cases = [(BELOW_DIAGONAL, Bitboard::FULL), (DIAGONAL, BELOW_DIAGONAL), (DIAGONAL, DIAGONAL)];
    cases.into_iter().flat_map(|(firsts, seconds)| {
        (firsts & QUARTER)
            .into_iter()
            .map(move |first| (first, seconds & !attacks::king(first) & !first.bitboard()))
    })
}

fn encode_kings(first: Square, second: Square) -> Option<u64> {
    let mut offset = 0;
    king_pairs().find_map(|(square, seconds)| {
        let index = (square == first && seconds.contains(second)).then(|| offset + rank_in(seconds, second));
        offset += u64::from(seconds.len());
        index
    })
}

/// How many squares of the `set` come before `square`.
pub fn rank_in(set: Bitboard, square: Square) -> u64 {
    (set.0 & (square.bitboard().0 - 1)).count_ones().into()
}

/// The index of a set in the combinatorial number system.
pub fn combination(members: &mut [u64]) -> u64 {
    members.sort_unstable();
    members.iter().zip(1..).map(|(&member, count)| binomial(member, count)).sum()
}

pub fn binomial(n: u64, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1))
}
