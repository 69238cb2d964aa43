//! From a vector of positions to their children, with moves that are alike played only once.

use super::batch::Batch;
use super::boards::{BISHOP, Boards, KNIGHT, PAWN, QUEEN, ROOK};
use super::castling::Castles;
use super::geometry::{self, Axis, Slider, rank};
use super::kernel::Totals;
use super::lanes::Lanes;
use super::pawns::{self, PawnMoves};
use super::safety::Safety;
use super::sieve::Sieve;
use super::worklist::{Rows, Worklist};

pub struct Expansion<'a, L> {
    boards: Boards<L>,
    safety: Safety<L>,
    sieve: Sieve<L>,
    worklist: Worklist<'a>,
    children: &'a mut Batch,
    /// Receives the kinds of move. Castling, en passant and promotions are always played.
    totals: &'a mut Totals,
    /// How many moves are as good as a pass.
    passes: L,
    unplayed_captures: L,
    /// How many more replies the moves not played have than the positions that stand in for them.
    surplus: L,
}

impl<'a, L: Lanes> Expansion<'a, L> {
    #[inline(always)]
    pub fn new(
        boards: Boards<L>,
        sieve: Sieve<L>,
        rows: &'a mut Rows,
        children: &'a mut Batch,
        totals: &'a mut Totals,
    ) -> Self {
        let (safety, worklist) = (Safety::of(&boards), Worklist::new(rows));
        Self {
            boards,
            safety,
            sieve,
            worklist,
            children,
            totals,
            passes: L::zero(),
            unplayed_captures: L::zero(),
            surplus: L::zero(),
        }
    }

    #[inline(always)]
    pub fn run(mut self, castles: &Castles) {
        // The longest sets go first, so that the worklist does not end on a few of them.
        self.sliders(Slider::Straight);
        self.sliders(Slider::Diagonal);
        self.knights();
        self.king();
        self.pawns();
        self.en_passant();
        self.castling(castles);
        if self.sieve.is_last_ply {
            self.totals.add_nodes(self.passes);
            self.totals.captures += self.unplayed_captures.sum();
        } else {
            self.worklist.push_weighted(L::zero(), self.passes);
            self.totals.add_nodes(self.surplus);
        }
        self.totals.captures += self.worklist.play(&self.boards, self.children);
    }

    /// Sorts one piece's moves into those to play, those like a pass, and those like lifting the piece.
    /// `important` are the squares that matter for this kind of piece, and `unsure` must be played anyway.
    #[inline(always)]
    fn piece(&mut self, from: L, targets: L, important: L, unsure: L) {
        let important = important | self.sieve.any_piece;
        let lifted = from & important;
        let unknown_shade = self.sieve.shaded.if_any(lifted & self.sieve.king_lines);
        let alike = targets & !important & !unsure & !unknown_shade;
        self.worklist.push(from, targets & !alike);
        self.worklist.push_weighted(from, alike.popcount().if_any(lifted));
        self.passes = self.passes.plus(alike.popcount().if_none(lifted));
        self.unplayed_captures = self.unplayed_captures.plus((alike & self.boards.occupied()).popcount());
        self.surplus = self.surplus.plus(self.sieve.shade.of_piece_moves(from & !lifted, alike));
    }

    #[inline(always)]
    fn sliders(&mut self, slider: Slider) {
        let (first, second) = slider.axes();
        let mut sliders = self.boards.sliders(slider) & self.boards.ours;
        while sliders.any() {
            let from = sliders.lowest();
            sliders = sliders.without_lowest();
            let (first_targets, first_unsure) = self.slides(from, first);
            let (second_targets, second_unsure) = self.slides(from, second);
            let [straight, diagonal] = self.sieve.sliders;
            let important = straight.if_any(from & self.boards.sliders(Slider::Straight))
                | diagonal.if_any(from & self.boards.sliders(Slider::Diagonal));
            self.piece(from, first_targets | second_targets, important, first_unsure | second_unsure);
        }
    }

    /// A slider's legal targets along an axis, and those of them that the sieve cannot judge.
    #[inline(always)]
    fn slides(&self, from: L, axis: Axis) -> (L, L) {
        let free = self.safety.free_along(axis, from);
        let targets = geometry::slide_along(free, axis, self.boards.occupied()) & self.safety.targets;
        (targets, targets.if_any(from & self.sieve.rays[axis as usize]))
    }

    #[inline(always)]
    fn knights(&mut self) {
        let mut knights = self.boards.knights() & self.boards.ours & !self.safety.pinned();
        while knights.any() {
            let from = knights.lowest();
            knights = knights.without_lowest();
            let targets = geometry::knight_attacks(from) & self.safety.targets;
            self.piece(from, targets, self.sieve.knight, L::zero());
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        let from = self.boards.kings() & self.boards.ours;
        let targets = geometry::king_attacks(from) & !self.boards.ours & !self.safety.danger;
        let [file, rank, diagonal, antidiagonal] = self.sieve.rays;
        let cuts_ray =
            from & (self.sieve.any_piece | self.sieve.shaded) & (file | rank | diagonal | antidiagonal);
        let unsure = targets.if_any(cuts_ray);
        self.piece(from, targets, self.sieve.king, unsure);
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let PawnMoves { single, double, east, west } = PawnMoves::of(&self.boards, &self.safety);
        let their_pawns = self.boards.pawns() & !self.boards.ours;
        let allows_en_passant =
            if self.sieve.is_last_ply { L::zero() } else { geometry::beside(their_pawns) };
        self.pushes(single.masked(!rank(8)), 8, L::zero());
        self.pushes(double, 16, allows_en_passant);
        self.pawn_captures(east.masked(!rank(8)), 9);
        self.pawn_captures(west.masked(!rank(8)), 7);
        if (single | east | west).masked(rank(8)).any() {
            for (targets, step) in [(single, 8), (east, 9), (west, 7)] {
                self.promotions(targets.masked(rank(8)), step);
            }
        }
    }

    #[inline(always)]
    fn pushes(&mut self, targets: L, step: i32, unsure: L) {
        let important = self.sieve.any_piece | self.sieve.pawn;
        let on_ray = self.sieve.rays[Axis::File as usize] & self.sieve.shaded;
        let played = targets & (important | (important | on_ray).shift(step) | unsure);
        let alike = targets & !played;
        self.surplus = self.surplus.plus(self.sieve.shade.of_pawn_moves(alike.shift(-step), alike));
        self.worklist.push(played.shift(-step), played);
        self.passes = self.passes.plus(alike.popcount());
    }

    #[inline(always)]
    fn pawn_captures(&mut self, targets: L, step: i32) {
        let played = targets & (self.sieve.any_piece | self.sieve.pawn);
        self.worklist.push(played.shift(-step), played);
        self.passes = self.passes.plus((targets & !played).popcount());
        self.unplayed_captures = self.unplayed_captures.plus((targets & !played).popcount());
    }

    #[inline(always)]
    fn promotions(&mut self, mut targets: L, step: i32) {
        while targets.any() {
            let to = targets.lowest();
            targets = targets.without_lowest();
            let lifted = self.boards.without(to | to.shift(-step));
            for code in [QUEEN, ROOK, BISHOP, KNIGHT] {
                self.children.push_kept(to.nonzero_lanes(), &lifted.with(code, to).handed_over());
                self.totals.promotions += lanes_in_use(to);
                self.totals.captures += lanes_in_use(to & self.boards.occupied());
            }
        }
    }

    #[inline(always)]
    fn en_passant(&mut self) {
        let mut candidates = pawns::en_passant_candidates(&self.boards);
        while candidates.any() {
            let from = pawns::legal_en_passant(&self.boards, &self.safety, candidates.lowest());
            candidates = candidates.without_lowest();
            let to = self.boards.en_passant();
            let child = self.boards.without(from | to.shift(-8)).with(PAWN, to).handed_over();
            self.children.push_kept(from.nonzero_lanes(), &child);
            self.totals.en_passant += lanes_in_use(from);
            self.totals.captures += lanes_in_use(from);
        }
    }

    #[inline(always)]
    fn castling(&mut self, castles: &Castles) {
        for castle in castles {
            let legal = castle.legal(&self.boards, &self.safety);
            if legal.any() {
                self.children.push_kept(legal.nonzero_lanes(), &castle.play(&self.boards));
                self.totals.castles += lanes_in_use(legal);
            }
        }
    }
}

#[inline(always)]
fn lanes_in_use<L: Lanes>(lanes: L) -> u64 {
    lanes.nonzero_lanes().count_ones().into()
}
