//! Checks, pins and attacked squares: what limits the moves of the side to move.

use super::boards::Boards;
use super::geometry::{self, Axis, Direction, Slider};
use super::lanes::Lanes;

pub struct Safety<L> {
    /// Where the king may not go.
    pub danger: L,
    pub checkers: L,
    /// Where the other pieces may go: not onto our own, and only to answer a check.
    pub targets: L,
    /// For each axis, the squares that both our king and an enemy slider see from opposite
    /// sides. A piece of ours there is pinned, and an empty one blocks a check.
    lines: [L; 4],
}

impl<L: Lanes> Safety<L> {
    #[inline(always)]
    pub fn of(boards: &Boards<L>) -> Self {
        let (king, theirs) = (boards.kings() & boards.ours, boards.theirs());
        let (pawns, knights) = (boards.pawns() & theirs, boards.knights() & theirs);
        let mut safety = Self {
            danger: geometry::attacks_south(pawns)
                | geometry::knight_attacks(knights)
                | geometry::king_attacks(boards.kings() & theirs),
            checkers: (geometry::attacks_north(king) & pawns) | (geometry::knight_attacks(king) & knights),
            targets: L::zero(),
            lines: [L::zero(); 4],
        };
        safety.add_sliders(boards, Slider::Straight);
        safety.add_sliders(boards, Slider::Diagonal);

        let answers = safety.checkers | (safety.pinned() & !boards.occupied());
        safety.targets =
            (!boards.ours).if_none(safety.checkers) | answers.if_none(safety.checkers.without_lowest());
        safety
    }

    /// Includes every pinned piece of ours and no other piece of ours.
    #[inline(always)]
    pub fn pinned(&self) -> L {
        self.lines[0] | self.lines[1] | self.lines[2] | self.lines[3]
    }

    /// Those of our `pieces` that no pin keeps from moving along the axis.
    #[inline(always)]
    pub fn free_along(&self, axis: Axis, pieces: L) -> L {
        pieces & (!self.pinned() | self.lines[axis as usize])
    }

    #[inline(always)]
    fn add_sliders(&mut self, boards: &Boards<L>, slider: Slider) {
        let sliders = boards.sliders(slider) & !boards.ours;
        if sliders.any() {
            let (first, second) = slider.axes();
            self.add_axis(boards, sliders, first);
            self.add_axis(boards, sliders, second);
        }
    }

    #[inline(always)]
    fn add_axis(&mut self, boards: &Boards<L>, sliders: L, axis: Axis) {
        let (up, down) = axis.directions();
        self.lines[axis as usize] = self.add_ray(boards, sliders, up) | self.add_ray(boards, sliders, down);
    }

    /// Adds the sliders' attacks in one direction, and returns where the king's view meets them.
    #[inline(always)]
    fn add_ray(&mut self, boards: &Boards<L>, sliders: L, forth: Direction) -> L {
        let king = boards.kings() & boards.ours;
        let attacks = sliders.slide(forth, boards.occupied());
        let view = king.slide(forth.opposite(), boards.occupied());
        let behind_king = geometry::step(attacks & king, forth);
        self.danger = self.danger | attacks | behind_king;
        self.checkers = self.checkers | (view & sliders);
        attacks & view
    }
}
