//! For each square, the number of moves that the opponent loses if a piece of ours stands on it.
//!
//! A piece blocks sliders and pawns, or gives a pawn a capture. If our move does not affect the enemy king, the
//! opponent's move count is the count after a null move, plus the map's value at the origin, minus its value at the
//! target. The last two plies are thus counted for all of a piece's targets at once, without making a move.

use super::attacks::{self, Direction, EAST, SOUTH, WEST, rank};
use super::boards::Boards;
use super::lanes::Lanes;

/// Enough for all but the rare square where many long rays cross.
const SLICES: usize = 4;

/// Added to every value so that none is negative: up to two pawns can gain a capture on a square.
const BIAS: u64 = 2;

/// A small number for each square, bit-sliced: one bitboard for each binary digit.
pub struct MobilityMap<L> {
    slices: [L; SLICES],
    /// The squares whose value has overflowed.
    pub overflow: L,
}

impl<L: Lanes> MobilityMap<L> {
    /// Zero on every square, which is stored as the bias.
    #[inline(always)]
    pub fn none() -> Self {
        Self { slices: [L::zero(), L::splat(!0), L::zero(), L::zero()], overflow: L::zero() }
    }

    /// The map for enemy `pawns` that are not pinned and do not promote. `double` are their double pushes.
    #[inline(always)]
    pub fn on_pawns(pawns: L, double: L, occupied: L) -> Self {
        let east = attacks::step(pawns, SOUTH + EAST);
        let west = attacks::step(pawns, SOUTH + WEST);
        let single = pawns.shift(-8);
        let stops_both = single.masked(rank(6)) & !occupied.shift(8);

        let bias_less_captures = [east ^ west, !(east | west), L::zero(), L::zero()];
        let mut mobility = Self { slices: bias_less_captures, overflow: L::zero() };
        mobility.add([(single | double) & !stops_both, stops_both, L::zero()]);
        mobility
    }

    /// Adds, for each square that enemy sliders `reach` in this direction, their moves beyond it.
    #[inline(always)]
    pub fn add_ray(&mut self, boards: &Boards<L>, reach: L, direction: Direction) {
        let (back, empty) = (-direction, !boards.occupied());
        // The squares with at least one move beyond them, at least two, and so on.
        let mut at_least = [attacks::step(!boards.theirs(), back); 6];
        let passable = attacks::step(empty, back);
        for moves in 1..at_least.len() {
            at_least[moves] = passable & at_least[moves - 1].shift(back);
        }
        let [one, two, three, four, five, six] = at_least;
        self.add([(one ^ two ^ three ^ four ^ five ^ six) & reach, (two ^ four ^ six) & reach, four & reach]);
    }

    /// The change in the opponent's move count, summed over one piece's moves. An empty `from` counts as zero.
    #[inline(always)]
    pub fn of_piece_moves(&self, from: L, targets: L) -> L {
        let origin = self.sum(from) | L::splat(BIAS).if_none(from);
        origin.times(targets.popcount()).minus(self.sum(targets))
    }

    /// The same, summed over the moves of pawns that all take the same step.
    #[inline(always)]
    pub fn of_pawn_moves(&self, origins: L, targets: L) -> L {
        self.sum(origins).minus(self.sum(targets))
    }

    #[inline(always)]
    fn sum(&self, squares: L) -> L {
        let mut sum = L::zero();
        for &slice in self.slices.iter().rev() {
            sum = sum.plus(sum).plus((slice & squares).popcount());
        }
        sum
    }

    /// A ripple-carry adder for 64 squares at once.
    #[inline(always)]
    fn add(&mut self, number: [L; 3]) {
        let mut carry = L::zero();
        for (bit, slice) in self.slices.iter_mut().enumerate() {
            let other = if bit < number.len() { number[bit] } else { L::zero() };
            (*slice, carry) = (*slice ^ other ^ carry, (*slice & other) | (carry & (*slice ^ other)));
        }
        self.overflow = self.overflow | carry;
    }
}
