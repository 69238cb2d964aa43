//! Checks, pins and attacked squares: what limits the moves of the side to move.

use super::attacks::{self, Axis, Direction, Slider};
use super::boards::Boards;
use super::lanes::Lanes;

pub struct CheckInfo<L> {
    /// The squares that the king may not move to.
    pub attacked: L,
    pub checkers: L,
    /// The legal targets of the other pieces: not our own pieces and, in check, only captures and blocks.
    pub targets: L,
    /// For each axis, the squares that our king and an enemy slider attack from opposite sides. A piece of ours on
    /// one is pinned, and an empty one blocks a check.
    lines: [L; 4],
}

impl<L: Lanes> CheckInfo<L> {
    #[inline(always)]
    pub fn of(boards: &Boards<L>) -> Self {
        let (king, theirs) = (boards.kings() & boards.ours, boards.theirs());
        let (pawns, knights) = (boards.pawns() & theirs, boards.knights() & theirs);
        let mut info = Self {
            attacked: attacks::attacks_south(pawns)
                | attacks::knight_attacks(knights)
                | attacks::king_attacks(boards.kings() & theirs),
            checkers: (attacks::attacks_north(king) & pawns) | (attacks::knight_attacks(king) & knights),
            targets: L::zero(),
            lines: [L::zero(); 4],
        };
        info.add_sliders(boards, Slider::Straight);
        info.add_sliders(boards, Slider::Diagonal);

        let check_mask = info.checkers | (info.pinned() & !boards.occupied());
        info.targets =
            (!boards.ours).if_none(info.checkers) | check_mask.if_none(info.checkers.without_lsb());
        info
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

    /// Adds the sliders' attacks in one direction, and returns their overlap with the opposite ray from our king.
    #[inline(always)]
    fn add_ray(&mut self, boards: &Boards<L>, sliders: L, direction: Direction) -> L {
        let king = boards.kings() & boards.ours;
        let attacks = sliders.slide(direction, boards.occupied());
        let king_ray = king.slide(-direction, boards.occupied());
        let behind_king = attacks::step(attacks & king, direction);
        self.attacked = self.attacked | attacks | behind_king;
        self.checkers = self.checkers | (king_ray & sliders);
        attacks & king_ray
    }
}
