//! How many replies a piece of ours takes from the opponent just by standing on a square.
//!
//! It cuts rays short and blocks pawns, or gives a pawn something to capture. Where a move leaves the enemy
//! king's safety alone, its replies are those to a pass, plus the shade of its origin, less that of its target.
//! So the last two plies are counted together, for all of a piece's targets at once, and no child is built.

use super::boards::Boards;
use super::geometry::{self, Direction, rank};
use super::lanes::Lanes;

/// Enough for all but the rare square where many long rays cross.
const DIGITS: usize = 4;

/// Added to every square's shade so that none is negative: two pawns can gain a capture there.
const BIAS: u64 = 2;

/// A small number for each square, as one bitboard for each binary digit.
pub struct Shade<L> {
    digits: [L; DIGITS],
    /// The squares whose number has outgrown the digits.
    pub overflow: L,
}

impl<L: Lanes> Shade<L> {
    /// No square has a shade, so each holds the bias alone.
    #[inline(always)]
    pub fn none() -> Self {
        Self { digits: [L::zero(), L::splat(!0), L::zero(), L::zero()], overflow: L::zero() }
    }

    /// The shade on enemy `pawns` that are not pinned and do not promote. `double` are their double steps.
    #[inline(always)]
    pub fn on_pawns(pawns: L, double: L, occupied: L) -> Self {
        let east = geometry::step(pawns, Direction::SouthEast);
        let west = geometry::step(pawns, Direction::SouthWest);
        let single = pawns.shift(-8);
        let stops_both = single.masked(rank(6)) & !occupied.shift(8);

        let bias_less_captures = [east ^ west, !(east | west), L::zero(), L::zero()];
        let mut shade = Self { digits: bias_less_captures, overflow: L::zero() };
        shade.add([(single | double) & !stops_both, stops_both, L::zero()]);
        shade
    }

    /// Adds, for each square that enemy sliders `reach` in this direction, their moves beyond it.
    #[inline(always)]
    pub fn add_ray(&mut self, boards: &Boards<L>, reach: L, direction: Direction) {
        let (back, empty) = (direction.opposite(), !boards.occupied());
        // The squares with at least one move beyond them, at least two, and so on.
        let mut at_least = [geometry::step(!boards.theirs(), back); 6];
        let passable = geometry::step(empty, back);
        for moves in 1..at_least.len() {
            at_least[moves] = passable & at_least[moves - 1].shift(back as i32);
        }
        let [one, two, three, four, five, six] = at_least;
        self.add([(one ^ two ^ three ^ four ^ five ^ six) & reach, (two ^ four ^ six) & reach, four & reach]);
    }

    /// The replies gained, or lost if negative, over all moves from one square. An empty `from` has no shade.
    #[inline(always)]
    pub fn of_piece_moves(&self, from: L, targets: L) -> L {
        let origin = self.sum(from) | L::splat(BIAS).if_none(from);
        origin.times(targets.popcount()).minus(self.sum(targets))
    }

    /// The replies gained, or lost if negative, over the moves of pawns that all take the same step.
    #[inline(always)]
    pub fn of_pawn_moves(&self, origins: L, targets: L) -> L {
        self.sum(origins).minus(self.sum(targets))
    }

    #[inline(always)]
    fn sum(&self, squares: L) -> L {
        let mut sum = L::zero();
        for &digit in self.digits.iter().rev() {
            sum = sum.plus(sum).plus((digit & squares).popcount());
        }
        sum
    }

    /// A ripple-carry adder for 64 squares at once.
    #[inline(always)]
    fn add(&mut self, number: [L; 3]) {
        let mut carry = L::zero();
        for (place, digit) in self.digits.iter_mut().enumerate() {
            let other = if place < number.len() { number[place] } else { L::zero() };
            (*digit, carry) = (*digit ^ other ^ carry, (*digit & other) | (carry & (*digit ^ other)));
        }
        self.overflow = self.overflow | carry;
    }
}
