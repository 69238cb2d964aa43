//! Move ordering. Alpha-beta is fast only if the best move comes first, and one good move often ends a
//! node, so moves are generated in stages and sorted only as far as they are asked for.

mod queue;
mod scoring;

pub(super) use scoring::is_safe_check;

use crate::containers::MoveList;
use crate::generators::checks::Checks;
use crate::generators::{MoveSink, Wanted};
use crate::models::{Move, Pockets};
use crate::search::history::{Context, History};
use crate::search::threats::Threats;
use crate::search::{params, see};
use crate::variants::Position;
use arrayvec::ArrayVec;
use queue::MoveQueue;
use scoring::{NoisyScorer, QuietScorer};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// What a node computes once, to score and prune its moves.
pub(in crate::search) struct OrderingInfo {
    pub context: Context,
    pub threats: Threats,
    pub checks: Checks,
}

impl OrderingInfo {
    /// [`see::see_ge`], with a shortcut for moves that cannot be recaptured.
    #[inline(always)]
    pub fn see_ge(&self, position: &impl Position, mv: Move, threshold: i32) -> bool {
        if self.threats.is_safe(mv) {
            see::gain(position, mv) >= threshold
        } else {
            see::see_ge(position, mv, threshold)
        }
    }
}

pub(in crate::search) struct MovePicker {
    pub stage: Stage,
    wants_all_quiets: bool,
    tt_move: Option<Move>,
    killer: Option<Move>,
    /// The moves of the current stage.
    queue: MoveQueue,
    /// Bad captures are deferred here. If it is full, further ones are tried at once.
    bad_noisy: ArrayVec<Move, 32>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>) -> MovePicker {
        let (queue, bad_noisy) = (MoveQueue::new(), ArrayVec::new());
        MovePicker { stage: Stage::TtMove, wants_all_quiets: true, tt_move, killer, queue, bad_noisy }
    }

    /// The TT move, winning and even captures, quiet moves, and then losing captures.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &impl Position,
        history: &History,
        ordering: &OrderingInfo,
    ) -> Option<Move> {
        if self.stage <= Stage::GoodNoisy {
            if self.stage == Stage::TtMove {
                history.prefetch(&ordering.context);
            }
            while let Some((mv, score)) = self.next_noisy(position, history) {
                let is_good = self.stage != Stage::GoodNoisy
                    || ordering.see_ge(position, mv, -score / params::good_capture_divisor());
                if is_good || self.bad_noisy.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            self.bad_noisy.reverse();
            self.generate_quiet(position, history, ordering);
        }
        if let Some((mv, _)) = self.pick() {
            return Some(mv);
        }
        self.stage = Stage::BadNoisy;
        self.bad_noisy.pop()
    }

    /// The TT move, and then all captures and promotions, each with the score that ordered it.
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

    /// Skips the remaining quiet moves, except the checks. Those hide most of the tactics.
    #[inline(always)]
    pub fn keep_only_checks(&mut self) {
        if std::mem::take(&mut self.wants_all_quiets) && self.stage == Stage::Quiet {
            self.queue.keep_only_checks();
        }
    }

    /// The move that will probably be picked next.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        self.queue.peek()
    }

    fn generate_noisy(&mut self, position: &impl Position, history: &History) {
        position.generate(Wanted::Noisy, &mut NoisyScorer { position, history, queue: &mut self.queue });
        self.queue.close();
    }

    fn generate_quiet(&mut self, position: &impl Position, history: &History, ordering: &OrderingInfo) {
        self.queue.clear();
        let mut checks = MoveList::new();
        if !self.wants_all_quiets {
            generate_quiet_checks(position, &ordering.checks, &mut checks);
            if checks.is_empty() {
                return;
            }
        }
        let attacking = ordering.threats.attacking_squares(position.board(), position.side_to_move());
        let scorer = &mut QuietScorer {
            position,
            history,
            ordering,
            killer: self.killer,
            attacking,
            queue: &mut self.queue,
        };
        if self.wants_all_quiets {
            position.generate(Wanted::Quiet, scorer);
        } else {
            checks.iter().for_each(|&mv| scorer.single(mv));
        }
        self.queue.close();
    }

    /// Removes the best move left, except the TT move, which came first.
    #[inline(always)]
    fn pick(&mut self) -> Option<(Move, i32)> {
        loop {
            let (mv, score) = self.queue.pop()?;
            if Some(mv) != self.tt_move {
                return Some((mv, score));
            }
        }
    }
}

/// Hands `sink` the legal quiet checks.
#[inline(always)]
pub(in crate::search) fn generate_quiet_checks<P: Position>(
    position: &P,
    checks: &Checks,
    sink: &mut impl MoveSink,
) {
    checks.for_each_quiet(position.board(), |mv| {
        if position.is_legal(mv) {
            sink.single(mv);
        }
    });
    if P::HAS_DROPS {
        for kind in Pockets::KINDS {
            position.generate_drops(kind, checks.squares(kind), sink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::search::memory::Pages;
    use crate::variants::{AnyPosition, Variant};

    fn for_each_random_position(
        mut visit: impl FnMut(&mut AnyPosition, &OrderingInfo, Move, &mut fastrand::Rng),
    ) {
        let mut random = fastrand::Rng::with_seed(3);
        for &variant in Variant::ALL.iter().cycle().take(40) {
            let mut position = Game::new(variant).position().clone();
            while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 90)
            {
                let (board, us) = (position.board(), position.side_to_move());
                let (threats, checks) = (Threats::against(board, us), Checks::of(board, us));
                visit(
                    &mut position,
                    &OrderingInfo { context: Context::NONE, threats, checks },
                    mv,
                    &mut random,
                );
                position.make(mv);
            }
        }
    }

    fn sorted(moves: impl Iterator<Item = Move>) -> Vec<u16> {
        let mut bits: Vec<u16> = moves.map(Move::bits).collect();
        bits.sort_unstable();
        bits
    }

    #[test]
    fn every_legal_move_is_picked_once_whatever_the_tt_move() {
        let history = Pages::<History>::single().unwrap();
        for_each_random_position(|position, ordering, mv, random| {
            for tt_move in [None, Some(mv), Move::from_bits(random.u16(..))] {
                let mut picker = MovePicker::new(tt_move, Some(mv));
                let picked = std::iter::from_fn(|| picker.next(position, &history, ordering));
                assert_eq!(sorted(picked), sorted(position.legal_moves().into_iter()));
            }
        });
    }

    #[test]
    fn the_quiet_moves_that_are_kept_are_those_that_check_when_played() {
        let (history, mut discovered) = (Pages::<History>::single().unwrap(), 0);
        for_each_random_position(|position, ordering, _, random| {
            let mut picker = MovePicker::new(None, None);
            let before = std::iter::from_fn(|| picker.next(position, &history, ordering));
            let before: Vec<Move> = before.take(random.usize(..6)).collect();
            picker.keep_only_checks();
            let is_plain = |mv: &Move| !mv.is_noisy() && !mv.is_castle();
            let kept =
                sorted(std::iter::from_fn(|| picker.next(position, &history, ordering)).filter(is_plain));
            let left = position.legal_moves().into_iter().filter(|mv| is_plain(mv) && !before.contains(mv));
            let checks = sorted(left.filter(|&mv| {
                discovered += usize::from(ordering.checks.is_discovered_by(mv));
                position.make(mv);
                let is_check = position.in_check();
                position.unmake();
                is_check
            }));
            assert_eq!(kept, checks, "{}", position.fen());
        });
        assert!(discovered > 50);
    }
}
