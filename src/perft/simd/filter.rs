//! Decides which moves must be made, and which can be merged and counted in bulk.
//!
//! A move between two irrelevant squares is equivalent to a null move. If only its origin is relevant, it is
//! equivalent to removing the piece. A filter must be conservative: marking too many squares only costs time.

use super::attacks::{self, Slider};
use super::boards::Boards;
use super::lanes::Lanes;
use super::mobility::MobilityMap;

pub struct MoveFilter<L> {
    /// Squares that are relevant whichever piece of ours enters or leaves them.
    pub any_piece: L,
    /// Squares that are also relevant for one piece type, because of what it attacks from there.
    pub pawn: L,
    pub knight: L,
    pub king: L,
    pub sliders: [L; 2],
    /// For each axis, the squares on relevant rays. A piece that leaves such a square extends the ray, so its moves
    /// along that axis are never merged.
    pub rays: [L; 4],
    /// How merged moves change the opponent's move count.
    pub mobility: MobilityMap<L>,
    /// Where an enemy slider or pawn could move: the only squares on which `mobility` is not zero.
    pub enemy_reach: L,
    /// Where a leaving piece may discover a check or change a pin, which invalidates `mobility`.
    pub king_lines: L,
    /// At the last ply a merged move is simply a leaf, and may be a capture.
    pub is_last_ply: bool,
}

impl<L: Lanes> MoveFilter<L> {
    /// Every move is made.
    #[inline(always)]
    pub fn everything() -> Self {
        Self::around(L::zero(), L::splat(!0))
    }

    /// Only moves that may give check are made.
    #[inline(always)]
    pub fn checks_only(boards: &Boards<L>) -> Self {
        let mut filter = Self::around(boards.kings() & !boards.ours, L::zero());
        filter.is_last_ply = true;
        filter.add_checks(boards, Slider::Straight);
        filter.add_checks(boards, Slider::Diagonal);
        filter
    }

    /// Marks where a pawn, knight or king would attack the zone from.
    #[inline(always)]
    pub fn around(zone: L, any_piece: L) -> Self {
        Self {
            any_piece,
            pawn: attacks::attacks_south(zone),
            knight: attacks::knight_attacks(zone),
            king: attacks::king_attacks(zone),
            sliders: [L::zero(); 2],
            rays: [L::zero(); 4],
            mobility: MobilityMap::none(),
            enemy_reach: L::zero(),
            king_lines: L::zero(),
            is_last_ply: false,
        }
    }

    /// Marks the squares of direct slider checks. If a discovered check is possible, every square is relevant, since
    /// whether it mates depends on where the piece goes.
    #[inline(always)]
    fn add_checks(&mut self, boards: &Boards<L>, slider: Slider) {
        let (occupied, king) = (boards.occupied(), boards.kings() & !boards.ours);
        let king_ray = attacks::slider_attacks(king, slider, occupied);
        let behind_ours =
            attacks::slider_attacks(king, slider, occupied & !(king_ray & boards.ours)) & !king_ray;
        let discovered_checkers = behind_ours & boards.sliders(slider) & boards.ours;
        self.sliders[slider as usize] = king_ray;
        self.any_piece = self.any_piece | L::splat(!0).if_any(discovered_checkers);
    }
}
