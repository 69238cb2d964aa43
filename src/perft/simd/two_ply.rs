//! The filter for the last two plies. It keeps the moves whose effect the mobility map cannot predict: captures,
//! and moves that affect the enemy king's squares, checks, pins or castling.

use super::attacks::{self, Axis, Direction, Slider, rank};
use super::boards::Boards;
use super::castling::Castles;
use super::filter::MoveFilter;
use super::lanes::Lanes;
use super::mobility::MobilityMap;

#[inline(always)]
pub fn filter<L: Lanes>(boards: &Boards<L>, their_castles: &Castles) -> MoveFilter<L> {
    let theirs = boards.theirs();
    let king = boards.kings() & theirs;
    let (first_path, first_walk) = their_castles[0].enemy_path_masks(boards);
    let (second_path, second_walk) = their_castles[1].enemy_path_masks(boards);
    let zone = king | (attacks::king_attacks(king) & !theirs) | first_walk | second_walk;

    let filter = MoveFilter::around(zone, theirs | first_path | second_path);
    let mut builder = FilterBuilder { boards, king, zone, pinned: L::zero(), filter };
    builder.add_their_pawns();
    builder.add_sliders(Slider::Straight);
    builder.add_sliders(Slider::Diagonal);
    builder.finish()
}

struct FilterBuilder<'a, L> {
    boards: &'a Boards<L>,
    /// The enemy king.
    king: L,
    /// The squares where an attack of ours changes that king's moves.
    zone: L,
    /// The enemy pieces that are pinned.
    pinned: L,
    filter: MoveFilter<L>,
}

impl<L: Lanes> FilterBuilder<'_, L> {
    #[inline(always)]
    fn add_their_pawns(&mut self) {
        let pawns = self.boards.pawns() & !self.boards.ours;
        let single = pawns.shift(-8);
        let double = (single & !self.boards.occupied()).masked(rank(6)).shift(-8);
        self.filter.mobility = MobilityMap::on_pawns(pawns, double, self.boards.occupied());
        self.filter.enemy_reach = single | double | attacks::attacks_south(pawns);
        // A double push is a short ray.
        self.filter.rays[Axis::File as usize] = single.masked(rank(6)) | double;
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
        let attack_squares = self.add_attack_squares(slider, up) | self.add_attack_squares(slider, down);
        let filter = &mut self.filter;
        filter.enemy_reach = filter.enemy_reach | reach;
        filter.sliders[slider as usize] = filter.sliders[slider as usize] | attack_squares;
        filter.rays[axis as usize] = filter.rays[axis as usize] | reach | attack_squares;
    }

    #[inline(always)]
    fn add_their_reach(&mut self, slider: Slider, direction: Direction) -> L {
        let boards = self.boards;
        let reach = (boards.sliders(slider) & !boards.ours).slide(direction, boards.occupied());
        self.filter.mobility.add_ray(boards, reach, direction);
        reach
    }

    /// Returns the squares, `outward` from the zone, from which a slider would attack the zone or pin a piece. Also
    /// marks the squares on which a piece blocks a slider of ours that already does.
    #[inline(always)]
    fn add_attack_squares(&mut self, slider: Slider, outward: Direction) -> L {
        let (boards, inward) = (self.boards, -outward);
        let (occupied, theirs) = (boards.occupied(), boards.theirs());
        let king_ray = self.king.slide(outward, occupied);
        let blocker = king_ray & theirs;
        let attack_squares = (self.zone | blocker).slide(outward, occupied | self.zone);
        let our_attacks = (boards.sliders(slider) & boards.ours).slide(inward, occupied);
        let beyond_attacked = (our_attacks & theirs).slide(inward, occupied);

        self.filter.any_piece =
            self.filter.any_piece | (attack_squares & our_attacks) | (king_ray & beyond_attacked);
        self.filter.king_lines = self.filter.king_lines | king_ray | blocker.slide(outward, occupied);
        self.pinned = self.pinned | (blocker & our_attacks);
        attack_squares
    }

    /// The mobility map ignores pins and promotions, so moves that touch their squares are made.
    #[inline(always)]
    fn finish(self) -> MoveFilter<L> {
        let Self { boards, pinned, mut filter, .. } = self;
        let special_pawns = boards.pawns() & !boards.ours & (pinned | L::splat(rank(2)));
        let special_pushes = (special_pawns | special_pawns.masked(rank(7)).shift(-8)).shift(-8);
        let pinned_sliders = pinned & (boards.sliders(Slider::Straight) | boards.sliders(Slider::Diagonal));
        let unknown = special_pushes
            | attacks::attacks_south(special_pawns)
            | filter.enemy_reach.if_any(pinned_sliders);
        filter.any_piece = filter.any_piece | unknown | filter.mobility.overflow;
        filter
    }
}
