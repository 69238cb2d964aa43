//! Which moves of a position must be played, and which can be counted together.
//!
//! A move between two squares that do not matter is as good as a pass. If only its origin matters, it is as
//! good as lifting the piece off the board. A sieve may call too many squares important, which costs time,
//! but never too few.

use super::boards::Boards;
use super::geometry::{self, Slider};
use super::lanes::Lanes;
use super::shade::Shade;

pub struct Sieve<L> {
    /// Squares that matter whichever piece of ours comes or goes.
    pub any_piece: L,
    /// Squares that also matter for one kind of piece, because of what it attacks from there.
    pub pawn: L,
    pub knight: L,
    pub king: L,
    pub sliders: [L; 2],
    /// For each axis, the squares that a ray of interest reaches along it. When a piece leaves one
    /// the ray grows, so the sieve says nothing about its moves along that axis.
    pub rays: [L; 4],
    /// What the moves that are not played do to the number of replies.
    pub shade: Shade<L>,
    /// Where an enemy slider or pawn could go: the only squares that can have a shade.
    pub shaded: L,
    /// Where a piece may, by leaving, give check or change a pin. The shade then no longer holds.
    pub king_lines: L,
    /// If so, a move that is not played is simply a leaf, and it may be a capture.
    pub is_last_ply: bool,
}

impl<L: Lanes> Sieve<L> {
    /// Every move is played.
    #[inline(always)]
    pub fn everything() -> Self {
        Self::around(L::zero(), L::splat(!0))
    }

    /// Only moves that may give check are played.
    #[inline(always)]
    pub fn for_checks(boards: &Boards<L>) -> Self {
        let mut sieve = Self::around(boards.kings() & !boards.ours, L::zero());
        sieve.is_last_ply = true;
        sieve.add_checks(boards, Slider::Straight);
        sieve.add_checks(boards, Slider::Diagonal);
        sieve
    }

    /// Marks where a pawn, knight or king would attack the zone from.
    #[inline(always)]
    pub fn around(zone: L, any_piece: L) -> Self {
        Self {
            any_piece,
            pawn: geometry::attacks_south(zone),
            knight: geometry::knight_attacks(zone),
            king: geometry::king_attacks(zone),
            sliders: [L::zero(); 2],
            rays: [L::zero(); 4],
            shade: Shade::none(),
            shaded: L::zero(),
            king_lines: L::zero(),
            is_last_ply: false,
        }
    }

    /// Marks the squares for direct checks by sliders. A piece that could uncover a check makes
    /// every square matter, since whether that is mate depends on where the piece goes.
    #[inline(always)]
    fn add_checks(&mut self, boards: &Boards<L>, slider: Slider) {
        let (occupied, king) = (boards.occupied(), boards.kings() & !boards.ours);
        let view = geometry::slider_attacks(king, slider, occupied);
        let behind_ours = geometry::slider_attacks(king, slider, occupied & !(view & boards.ours)) & !view;
        let hidden_checkers = behind_ours & boards.sliders(slider) & boards.ours;
        self.sliders[slider as usize] = view;
        self.any_piece = self.any_piece | L::splat(!0).if_any(hidden_checkers);
    }
}
