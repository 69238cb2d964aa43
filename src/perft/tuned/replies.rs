//! The sieve for the last two plies. It lets through the moves whose replies the shade cannot predict:
//! captures, and moves that bear on the enemy king's squares, checks, pins or castling.

use super::boards::Boards;
use super::castling::Castles;
use super::geometry::{self, Axis, Direction, Slider, rank};
use super::lanes::Lanes;
use super::shade::Shade;
use super::sieve::Sieve;

#[inline(always)]
pub fn sieve<L: Lanes>(boards: &Boards<L>, their_castles: &Castles) -> Sieve<L> {
    let theirs = boards.theirs();
    let king = boards.kings() & theirs;
    let (first_path, first_walk) = their_castles[0].weak_spots(boards);
    let (second_path, second_walk) = their_castles[1].weak_spots(boards);
    let zone = king | (geometry::king_attacks(king) & !theirs) | first_walk | second_walk;

    let sieve = Sieve::around(zone, theirs | first_path | second_path);
    let mut survey = Survey { boards, king, zone, pinned: L::zero(), sieve };
    survey.add_their_pawns();
    survey.add_sliders(Slider::Straight);
    survey.add_sliders(Slider::Diagonal);
    survey.finish()
}

/// A sieve in the making.
struct Survey<'a, L> {
    boards: &'a Boards<L>,
    /// The enemy king.
    king: L,
    /// The squares where an attack of ours changes that king's moves.
    zone: L,
    /// The enemy pieces that are pinned.
    pinned: L,
    sieve: Sieve<L>,
}

impl<L: Lanes> Survey<'_, L> {
    #[inline(always)]
    fn add_their_pawns(&mut self) {
        let pawns = self.boards.pawns() & !self.boards.ours;
        let single = pawns.shift(-8);
        let double = (single & !self.boards.occupied()).masked(rank(6)).shift(-8);
        self.sieve.shade = Shade::on_pawns(pawns, double, self.boards.occupied());
        self.sieve.shaded = single | double | geometry::attacks_south(pawns);
        // A double step is a short ray.
        self.sieve.rays[Axis::File as usize] = single.masked(rank(6)) | double;
    }

    #[inline(always)]
    fn add_sliders(&mut self, slider: Slider) {
        let (first, second) = slider.axes();
        if self.boards.sliders(slider).any() {
            self.add_axis(slider, first);
            self.add_axis(slider, second);
        }
    }

    #[inline(always)]
    fn add_axis(&mut self, slider: Slider, axis: Axis) {
        let (up, down) = axis.directions();
        let reach = self.add_their_reach(slider, up) | self.add_their_reach(slider, down);
        let aims = self.add_aims(slider, up) | self.add_aims(slider, down);
        let sieve = &mut self.sieve;
        sieve.shaded = sieve.shaded | reach;
        sieve.sliders[slider as usize] = sieve.sliders[slider as usize] | aims;
        sieve.rays[axis as usize] = sieve.rays[axis as usize] | reach | aims;
    }

    #[inline(always)]
    fn add_their_reach(&mut self, slider: Slider, direction: Direction) -> L {
        let boards = self.boards;
        let reach = (boards.sliders(slider) & !boards.ours).slide(direction, boards.occupied());
        self.sieve.shade.add_ray(boards, reach, direction);
        reach
    }

    /// Returns the squares, `outward` from the zone, from which a slider would attack it or pin a piece,
    /// and marks the squares where a piece gets in the way of one of ours that does.
    #[inline(always)]
    fn add_aims(&mut self, slider: Slider, outward: Direction) -> L {
        let (boards, inward) = (self.boards, outward.opposite());
        let (occupied, theirs) = (boards.occupied(), boards.theirs());
        let king_view = self.king.slide(outward, occupied);
        let shield = king_view & theirs;
        let aims = (self.zone | shield).slide(outward, occupied | self.zone);
        let attacks = (boards.sliders(slider) & boards.ours).slide(inward, occupied);
        let beyond_attacked = (attacks & theirs).slide(inward, occupied);

        self.sieve.any_piece = self.sieve.any_piece | (aims & attacks) | (king_view & beyond_attacked);
        self.sieve.king_lines = self.sieve.king_lines | king_view | shield.slide(outward, occupied);
        self.pinned = self.pinned | (shield & attacks);
        aims
    }

    /// The shade knows nothing of pins and promotions, so their squares are left to be played.
    #[inline(always)]
    fn finish(self) -> Sieve<L> {
        let Self { boards, pinned, mut sieve, .. } = self;
        let odd_pawns = boards.pawns() & !boards.ours & (pinned | L::splat(rank(2)));
        let odd_steps = (odd_pawns | odd_pawns.masked(rank(7)).shift(-8)).shift(-8);
        let pinned_sliders = pinned & (boards.sliders(Slider::Straight) | boards.sliders(Slider::Diagonal));
        let unknown = odd_steps | geometry::attacks_south(odd_pawns) | sieve.shaded.if_any(pinned_sliders);
        sieve.any_piece = sieve.any_piece | unknown | sieve.shade.overflow;
        sieve
    }
}
