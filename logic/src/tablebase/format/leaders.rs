//! Numbering the leading group of men, which takes up the board's symmetries.
//!
//! With pawns the board can only be mirrored, so that the leading pawn is on files a to d. Without them it is also
//! turned, so that the first piece is in the triangle a1-d1-d4, and the first leader off the long diagonal is below it.

use crate::generators::attacks;
use crate::models::{Bitboard, Square};
use arrayvec::ArrayVec;

const DIAGONAL: Bitboard = Bitboard(0x8040_2010_0804_0201);
const BELOW_DIAGONAL: Bitboard = Bitboard(0x0080_c0e0_f0f8_fcfe);
const QUARTER: Bitboard = Bitboard(0x0f0f_0f0f);

/// The placements of three pieces, by how many of them, from the first on, stand on the diagonal.
const TRIPLES: [u64; 4] = [6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28, 4 * 7 * 6];

#[derive(Clone, Copy)]
pub enum Leaders {
    /// All of one side's pawns. The one that leads stands on this file, or its mirror image.
    Pawns { count: usize, file: u8 },
    /// Three pieces that have no twin.
    Triple,
    /// The kings, where all other pieces have twins.
    Kings,
}

impl Leaders {
    pub fn count(self) -> usize {
        match self {
            Leaders::Pawns { count, .. } => count,
            Leaders::Triple => 3,
            Leaders::Kings => 2,
        }
    }

    pub fn placements(self) -> u64 {
        match self {
            Leaders::Pawns { count, file } => pawns_behind(count, Square::new(file, 7)),
            Leaders::Triple => TRIPLES.iter().sum(),
            Leaders::Kings => king_pairs().map(|(_, seconds)| u64::from(seconds.len())).sum(),
        }
    }

    /// Turns all the `squares`, of which the leaders' come first, into the standard view, and numbers the leaders.
    ///
    /// `None` if they cannot stand so, as when a header calls other pieces the kings.
    pub fn number(self, squares: &mut [Square]) -> Option<u64> {
        if let Leaders::Pawns { count, .. } = self {
            squares[..count].sort_unstable_by_key(|&pawn| std::cmp::Reverse(precedence(pawn)));
        }
        if squares[0].file() > 3 {
            turn(squares, |file, rank| (7 - file, rank));
        }
        if let Leaders::Pawns { count, .. } = self {
            let mut fellows: ArrayVec<_, 6> =
                squares[1..count].iter().map(|&pawn| precedence(pawn)).collect();
            return Some(pawns_behind(count, squares[0]) + combination(&mut fellows));
        }
        if squares[0].rank() > 3 {
            turn(squares, |file, rank| (file, 7 - rank));
        }
        let first_off = squares[..self.count()].iter().find(|&&square| !DIAGONAL.contains(square));
        if first_off.is_some_and(|&square| !BELOW_DIAGONAL.contains(square)) {
            turn(squares, |file, rank| (rank, file));
        }
        match self {
            Leaders::Kings => number_kings(squares[0], squares[1]),
            _ => Some(number_triple(squares[0], squares[1], squares[2])),
        }
    }
}

fn turn(squares: &mut [Square], symmetry: impl Fn(u8, u8) -> (u8, u8)) {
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
fn precedence(pawn: Square) -> u64 {
    let from_edge = pawn.file().min(7 - pawn.file());
    u64::from(49 - 2 * (6 * from_edge + pawn.rank()) - u8::from(pawn.file() > 3))
}

/// The placements of `count` pawns whose leader stands further back on the file of `leader`.
fn pawns_behind(count: usize, leader: Square) -> u64 {
    (1..leader.rank()).map(|rank| choose(precedence(Square::new(leader.file(), rank)), count - 1)).sum()
}

fn number_triple(a: Square, b: Square, c: Square) -> u64 {
    let (not_a, neither) = (!a.bitboard(), !(a.bitboard() | b.bitboard()));
    let on_diagonal = [a, b, c].iter().take_while(|&&square| DIAGONAL.contains(square)).count();
    let choices = match on_diagonal {
        0 => [QUARTER & BELOW_DIAGONAL, not_a, neither],
        1 => [QUARTER & DIAGONAL, BELOW_DIAGONAL, neither],
        2 => [QUARTER & DIAGONAL, DIAGONAL & not_a, BELOW_DIAGONAL],
        _ => [QUARTER & DIAGONAL, DIAGONAL & not_a, DIAGONAL & neither],
    };
    let digits = choices.into_iter().zip([a, b, c]);
    let number = digits.fold(0, |number, (set, square)| number * u64::from(set.len()) + place(set, square));
    TRIPLES[..on_diagonal].iter().sum::<u64>() + number
}

/// The squares of the first king, each with those of the second, in the order in which they are numbered.
fn king_pairs() -> impl Iterator<Item = (Square, Bitboard)> {
    let cases = [(BELOW_DIAGONAL, Bitboard::FULL), (DIAGONAL, BELOW_DIAGONAL), (DIAGONAL, DIAGONAL)];
    cases.into_iter().flat_map(|(firsts, seconds)| {
        (firsts & QUARTER)
            .into_iter()
            .map(move |first| (first, seconds & !attacks::king(first) & !first.bitboard()))
    })
}

fn number_kings(first: Square, second: Square) -> Option<u64> {
    let mut passed = 0;
    king_pairs().find_map(|(square, seconds)| {
        let number = (square == first && seconds.contains(second)).then(|| passed + place(seconds, second));
        passed += u64::from(seconds.len());
        number
    })
}

/// How many squares of the `set` come before `square`.
pub fn place(set: Bitboard, square: Square) -> u64 {
    (set.0 & (square.bitboard().0 - 1)).count_ones().into()
}

/// The number of a set of places in the combinatorial number system.
pub fn combination(places: &mut [u64]) -> u64 {
    places.sort_unstable();
    places.iter().zip(1..).map(|(&place, count)| choose(place, count)).sum()
}

pub fn choose(n: u64, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1))
}
