//! Generates the children of a vector of positions. Equivalent moves are merged into one weighted child.

use super::Counts;
use super::attacks::{self, Axis, Slider, rank};
use super::batch::Batch;
use super::boards::{BISHOP, Boards, KNIGHT, PAWN, QUEEN, ROOK};
use super::castling::Castles;
use super::check_info::CheckInfo;
use super::filter::MoveFilter;
use super::lanes::Lanes;
use super::move_queue::{MoveQueue, QueueRows};
use super::pawns::{self, PawnMoves};

struct Expansion<'a, L> {
    boards: Boards<L>,
    info: CheckInfo<L>,
    filter: MoveFilter<L>,
    queue: MoveQueue<'a>,
    children: &'a mut Batch,
    /// Receives the move types. Castling, en passant and promotions are never merged.
    counts: &'a mut Counts,
    /// The number of moves that are equivalent to a null move.
    null_moves: L,
    merged_captures: L,
    /// The leaves below the merged moves, minus the leaves below the children that stand in for them.
    correction: L,
}

/// Appends the children of `boards` that pass the filter to `children`, and accounts for the rest in `counts`.
#[inline(always)]
pub fn expand<L: Lanes>(
    boards: Boards<L>,
    filter: MoveFilter<L>,
    castles: &Castles,
    rows: &mut QueueRows,
    children: &mut Batch,
    counts: &mut Counts,
) {
    let (info, queue) = (CheckInfo::of(&boards), MoveQueue::new(rows));
    let [null_moves, merged_captures, correction] = [L::zero(); 3];
    Expansion { boards, info, filter, queue, children, counts, null_moves, merged_captures, correction }
        .run(castles);
}

impl<L: Lanes> Expansion<'_, L> {
    #[inline(always)]
    fn run(mut self, castles: &Castles) {
        // The largest target sets go first, so that the queue does not end with a few long ones and idle lanes.
        self.sliders(Slider::Straight);
        self.sliders(Slider::Diagonal);
        self.knights();
        self.king();
        self.pawns();
        self.en_passant();
        self.castling(castles);
        if self.filter.is_last_ply {
            self.counts.add_nodes(self.null_moves);
            self.counts.captures += u128::from(self.merged_captures.sum());
        } else {
            self.queue.push_weighted(L::zero(), self.null_moves);
            self.counts.add_nodes(self.correction);
        }
        self.counts.captures += self.queue.make_all(&self.boards, self.children);
    }

    /// Splits one piece's moves into those to make, those equivalent to a null move, and those equivalent to removing
    /// the piece. `relevant` are the squares that matter for its piece type, and `forced` targets are never merged.
    #[inline(always)]
    fn piece(&mut self, from: L, targets: L, relevant: L, forced: L) {
        let relevant = relevant | self.filter.any_piece;
        let removed = from & relevant;
        let unpredictable = self.filter.enemy_reach.if_any(removed & self.filter.king_lines);
        let merged = targets & !relevant & !forced & !unpredictable;
        self.queue.push(from, targets & !merged);
        self.queue.push_weighted(from, merged.popcount().if_any(removed));
        self.null_moves = self.null_moves.plus(merged.popcount().if_none(removed));
        self.merged_captures = self.merged_captures.plus((merged & self.boards.occupied()).popcount());
        self.correction = self.correction.plus(self.filter.mobility.of_piece_moves(from & !removed, merged));
    }

    #[inline(always)]
    fn sliders(&mut self, slider: Slider) {
        let (first, second) = slider.axes();
        let mut sliders = self.boards.sliders(slider) & self.boards.ours;
        while sliders.any() {
            let from = sliders.lsb();
            sliders = sliders.without_lsb();
            let (first_targets, first_forced) = self.slides(from, first);
            let (second_targets, second_forced) = self.slides(from, second);
            let [straight, diagonal] = self.filter.sliders;
            let relevant = straight.if_any(from & self.boards.sliders(Slider::Straight))
                | diagonal.if_any(from & self.boards.sliders(Slider::Diagonal));
            self.piece(from, first_targets | second_targets, relevant, first_forced | second_forced);
        }
    }

    /// A slider's legal targets along an axis, and those of them that the filter does not cover.
    #[inline(always)]
    fn slides(&self, from: L, axis: Axis) -> (L, L) {
        let free = self.info.free_along(axis, from);
        let targets = attacks::slide_along(free, axis, self.boards.occupied()) & self.info.targets;
        (targets, targets.if_any(from & self.filter.rays[axis as usize]))
    }

    #[inline(always)]
    fn knights(&mut self) {
        let mut knights = self.boards.knights() & self.boards.ours & !self.info.pinned();
        while knights.any() {
            let from = knights.lsb();
            knights = knights.without_lsb();
            let targets = attacks::knight_attacks(from) & self.info.targets;
            self.piece(from, targets, self.filter.knight, L::zero());
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        let from = self.boards.kings() & self.boards.ours;
        let targets = attacks::king_attacks(from) & !self.boards.ours & !self.info.attacked;
        let [file, rank, diagonal, antidiagonal] = self.filter.rays;
        let cuts_ray = from
            & (self.filter.any_piece | self.filter.enemy_reach)
            & (file | rank | diagonal | antidiagonal);
        let forced = targets.if_any(cuts_ray);
        self.piece(from, targets, self.filter.king, forced);
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let PawnMoves { single, double, east, west } = PawnMoves::of(&self.boards, &self.info);
        let their_pawns = self.boards.pawns() & !self.boards.ours;
        let allows_en_passant =
            if self.filter.is_last_ply { L::zero() } else { attacks::east_west(their_pawns) };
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
    fn pushes(&mut self, targets: L, step: i32, forced: L) {
        let relevant = self.filter.any_piece | self.filter.pawn;
        let on_ray = self.filter.rays[Axis::File as usize] & self.filter.enemy_reach;
        let made = targets & (relevant | (relevant | on_ray).shift(step) | forced);
        let merged = targets & !made;
        self.correction =
            self.correction.plus(self.filter.mobility.of_pawn_moves(merged.shift(-step), merged));
        self.queue.push(made.shift(-step), made);
        self.null_moves = self.null_moves.plus(merged.popcount());
    }

    #[inline(always)]
    fn pawn_captures(&mut self, targets: L, step: i32) {
        let made = targets & (self.filter.any_piece | self.filter.pawn);
        self.queue.push(made.shift(-step), made);
        self.null_moves = self.null_moves.plus((targets & !made).popcount());
        self.merged_captures = self.merged_captures.plus((targets & !made).popcount());
    }

    #[inline(always)]
    fn promotions(&mut self, mut targets: L, step: i32) {
        while targets.any() {
            let to = targets.lsb();
            targets = targets.without_lsb();
            let removed = self.boards.without(to | to.shift(-step));
            for bits in [QUEEN, ROOK, BISHOP, KNIGHT] {
                self.children.push_kept(to.nonzero_lanes(), &removed.with(bits, to).flipped());
                self.counts.promotions += count_nonzero(to);
                self.counts.captures += count_nonzero(to & self.boards.occupied());
            }
        }
    }

    #[inline(always)]
    fn en_passant(&mut self) {
        let mut candidates = pawns::en_passant_candidates(&self.boards);
        while candidates.any() {
            let from = pawns::legal_en_passant(&self.boards, &self.info, candidates.lsb());
            candidates = candidates.without_lsb();
            let to = self.boards.en_passant();
            let child = self.boards.without(from | to.shift(-8)).with(PAWN, to).flipped();
            self.children.push_kept(from.nonzero_lanes(), &child);
            self.counts.en_passant += count_nonzero(from);
            self.counts.captures += count_nonzero(from);
        }
    }

    #[inline(always)]
    fn castling(&mut self, castles: &Castles) {
        for castle in castles {
            let legal = castle.legal(&self.boards, &self.info);
            if legal.any() {
                self.children.push_kept(legal.nonzero_lanes(), &castle.make(&self.boards));
                self.counts.castles += count_nonzero(legal);
            }
        }
    }
}

#[inline(always)]
fn count_nonzero<L: Lanes>(lanes: L) -> u128 {
    lanes.nonzero_lanes().count_ones().into()
}
