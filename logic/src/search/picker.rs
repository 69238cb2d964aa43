//! Move ordering. Alpha-beta is fast only if the best move comes first, and one good move often ends a
//! node, so moves are generated in stages and sorted only as far as they are asked for.

use super::history::{Context, History, PieceTo};
use super::params;
use super::see;
use crate::containers::{MAX_MOVES, MoveList};
use crate::generators::{Wanted, attacks};
use crate::models::{Bitboard, Kind, Move};
use crate::rules::variants::Position;
use arrayvec::ArrayVec;

/// The bits of a rank that hold the move's index.
const INDEX: i32 = MAX_MOVES as i32 - 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub(super) struct MovePicker {
    pub stage: Stage,
    /// Set once no further quiet move is worth searching.
    pub skips_quiets: bool,
    tt_move: Option<Move>,
    killer: Option<Move>,
    moves: MoveList,
    /// For each move not yet picked, its rank × `MAX_MOVES` + its index. The best is then a plain maximum.
    ranks: ArrayVec<i32, MAX_MOVES>,
    /// The largest of the ranks.
    best: Option<i32>,
    /// Captures that lose material wait here. Any more than fit are tried at once.
    bad_noisy: ArrayVec<Move, 32>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>) -> MovePicker {
        let (moves, ranks, bad_noisy) = (MoveList::new(), ArrayVec::new(), ArrayVec::new());
        MovePicker {
            stage: Stage::TtMove,
            skips_quiets: false,
            tt_move,
            killer,
            moves,
            ranks,
            best: None,
            bad_noisy,
        }
    }

    /// The TT move, winning and even captures, quiet moves, and then losing captures.
    #[inline(always)]
    pub fn next(&mut self, position: &impl Position, history: &History, context: &Context) -> Option<Move> {
        if self.stage <= Stage::GoodNoisy {
            while let Some((mv, rank)) = self.next_noisy(position, history) {
                let is_good = self.stage != Stage::GoodNoisy
                    || see::see_ge(position.board(), mv, -rank / params::good_capture_divisor());
                if is_good || self.bad_noisy.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            self.bad_noisy.reverse();
            if !self.skips_quiets {
                self.generate_quiet(position, history, context);
            }
        }
        if self.stage == Stage::Quiet
            && !self.skips_quiets
            && let Some((mv, _)) = self.pick()
        {
            return Some(mv);
        }
        self.stage = Stage::BadNoisy;
        self.bad_noisy.pop()
    }

    /// The TT move, and then all captures and promotions, each with its rank.
    #[inline(always)]
    pub fn next_noisy(&mut self, position: &impl Position, history: &History) -> Option<(Move, i32)> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.tt_move.filter(|&mv| position.is_legal(mv)) {
                return Some((mv, 0));
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate_noisy(position, history);
        }
        self.pick()
    }

    /// The move that will probably be picked next.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        self.moves.get((self.best? & INDEX) as usize).copied()
    }

    fn generate_noisy(&mut self, position: &impl Position, history: &History) {
        let board = position.board();
        position.generate(Wanted::Noisy, &mut self.moves);
        self.rank_by(|mv| {
            let attacker = board.piece_on(mv.from()).map_or(0, |piece| piece.kind().index() as i32);
            params::victim_weight() * see::gain(board, mv) + history.noisy(board, mv) / 2 - attacker
        });
    }

    fn generate_quiet(&mut self, position: &impl Position, history: &History, context: &Context) {
        let (board, killer) = (position.board(), self.killer);
        let non_pawns = !(board.kind(Kind::Pawn) | board.kind(Kind::King));
        let safe_checks = checking_squares(position).map(|squares| squares & !context.threats);
        position.generate(Wanted::Quiet, &mut self.moves);
        self.rank_by(|mv| {
            let threatened = |square| i32::from(context.threats.contains(square));
            let escapes =
                i32::from(non_pawns.contains(mv.from())) * (threatened(mv.from()) - threatened(mv.to()));
            let kind = board.piece_on(mv.from()).map_or(Kind::King, |piece| piece.kind());
            history.quiet(context, mv, PieceTo::of(board, mv))
                + params::check_bonus() * i32::from(safe_checks[kind.index()].contains(mv.to()))
                + params::escape_bonus() * escapes
                + params::killer_bonus() * i32::from(Some(mv) == killer)
        });
    }

    #[inline(always)]
    fn rank_by(&mut self, rank: impl Fn(Move) -> i32) {
        let mut best = i32::MIN;
        self.ranks.extend(self.moves.iter().zip(0..).map(|(&mv, index)| {
            let rank = rank(mv) * MAX_MOVES as i32 + index;
            best = best.max(rank);
            rank
        }));
        self.best = (!self.moves.is_empty()).then_some(best);
    }

    /// Removes the best move left, passing over the TT move, which has had its turn.
    #[inline(always)]
    fn pick(&mut self) -> Option<(Move, i32)> {
        loop {
            let best = self.best?;
            let (index, last) = ((best & INDEX) as usize, self.ranks.pop()?);
            if let Some(vacated) = self.ranks.get_mut(index) {
                *vacated = (last & !INDEX) | (best & INDEX);
            }
            let mv = self.moves.swap_remove(index);
            self.best = self.ranks.iter().copied().max();
            if Some(mv) != self.tt_move {
                return Some((mv, best >> MAX_MOVES.ilog2()));
            }
        }
    }
}

/// For each kind of piece, the squares from which it would attack the opponent's king.
#[inline(always)]
fn checking_squares(position: &impl Position) -> [Bitboard; 6] {
    let (board, them) = (position.board(), !position.side_to_move());
    let (king, occupied) = (board.king(them), board.occupied());
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [
        attacks::pawn(them, king),
        attacks::knight(king),
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::variants::Chess;

    #[test]
    fn every_legal_move_is_picked_once_whatever_the_hash_move() {
        let (mut random, mut position, history) =
            (fastrand::Rng::with_seed(3), Chess::start(), History::new());
        while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 200) {
            let earlier = [PieceTo::NONE; 3];
            let context = Context { side: position.side_to_move(), threats: Bitboard::EMPTY, earlier };
            for tt_move in [None, Some(mv), Move::from_bits(random.u16(..))] {
                let mut picker = MovePicker::new(tt_move, Some(mv));
                let mut picked: Vec<_> =
                    std::iter::from_fn(|| picker.next(&position, &history, &context)).collect();
                let mut legal = position.legal_moves().to_vec();
                picked.sort_by_key(|mv| mv.bits());
                legal.sort_by_key(|mv| mv.bits());
                assert_eq!(picked, legal);
            }
            position.make(mv);
        }
    }
}
