//! Move ordering. Alpha-beta is fast only if the best move comes first, and one good move often ends a
//! node, so moves are generated in stages and sorted only as far as they are asked for.

use super::history::{Context, History, PieceTo};
use super::threats::Threats;
use super::{params, see};
use crate::containers::{MAX_MOVES, MoveList};
use crate::generators::Wanted;
use crate::generators::checks::Checks;
use crate::models::{Move, Pockets};
use crate::rules::variants::Position;
use arrayvec::ArrayVec;

/// The low bits of a rank hold the move's index, and the next says whether it is a quiet check.
const INDEX: i32 = MAX_MOVES as i32 - 1;
const CHECK: i32 = MAX_MOVES as i32;
const POINT: i32 = 2 * CHECK;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// What a node works out once, to judge its quiet moves by.
pub(super) struct Scene {
    pub context: Context,
    pub threats: Threats,
    pub checks: Checks,
}

pub(super) struct MovePicker {
    pub stage: Stage,
    wants_all_quiets: bool,
    tt_move: Option<Move>,
    killer: Option<Move>,
    moves: MoveList,
    /// The rank of each move not yet picked. It holds the index, so that the best is a plain maximum.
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
        let stage = Stage::TtMove;
        MovePicker { stage, wants_all_quiets: true, tt_move, killer, moves, ranks, best: None, bad_noisy }
    }

    /// The TT move, winning and even captures, quiet moves, and then losing captures.
    #[inline(always)]
    pub fn next(&mut self, position: &impl Position, history: &History, scene: &Scene) -> Option<Move> {
        if self.stage <= Stage::GoodNoisy {
            while let Some((mv, points)) = self.next_noisy(position, history) {
                let is_good = self.stage != Stage::GoodNoisy
                    || see::see_ge(position, mv, -points / params::good_capture_divisor());
                if is_good || self.bad_noisy.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            self.bad_noisy.reverse();
            self.generate_quiet(position, history, scene);
        }
        if let Some((mv, _)) = self.pick() {
            return Some(mv);
        }
        self.stage = Stage::BadNoisy;
        self.bad_noisy.pop()
    }

    /// The TT move, and then all captures and promotions, each with the points that ordered it.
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

    /// Gives up the remaining quiet moves, except the checks. Those hide most of the tactics.
    #[inline(always)]
    pub fn keep_only_checks(&mut self) {
        if std::mem::take(&mut self.wants_all_quiets) && self.stage == Stage::Quiet {
            let mut kept = 0;
            for index in 0..self.ranks.len() {
                if self.ranks[index] & CHECK != 0 {
                    self.moves[kept] = self.moves[index];
                    self.ranks[kept] = (self.ranks[index] & !INDEX) | kept as i32;
                    kept += 1;
                }
            }
            self.moves.truncate(kept);
            self.ranks.truncate(kept);
            self.best = self.ranks.iter().copied().max();
        }
    }

    /// The move that will probably be picked next.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        self.moves.get((self.best? & INDEX) as usize).copied()
    }

    /// Most valuable victim, least valuable attacker (MVV-LVA), and history.
    fn generate_noisy(&mut self, position: &impl Position, history: &History) {
        position.generate(Wanted::Noisy, &mut self.moves);
        self.rank_by(|mv| {
            let attacker = position.moving_piece(mv).kind().index() as i32;
            let points = params::victim_weight() * see::gain(position, mv) + history.noisy(position, mv) / 2;
            (points - attacker) * POINT
        });
    }

    fn generate_quiet<P: Position>(&mut self, position: &P, history: &History, scene: &Scene) {
        if self.wants_all_quiets {
            position.generate(Wanted::Quiet, &mut self.moves);
        } else {
            generate_quiet_checks(position, &scene.checks, &mut self.moves);
        }
        let killer = self.killer;
        let (minor, rook, queen) = (params::escape_minor(), params::escape_rook(), params::escape_queen());
        let escape_bonus = [0, minor, minor, rook, queen, 0];
        self.rank_by(|mv| {
            let kind = position.moving_piece(mv).kind();
            let danger = scene.threats.by_lesser_than(kind);
            let flees = danger.contains(mv.from()) & !(P::HAS_DROPS && mv.is_drop());
            let mut points = history.quiet(&scene.context, mv, PieceTo::of(position, mv))
                + escape_bonus[kind.index()] * (i32::from(flees) - i32::from(danger.contains(mv.to())))
                + params::killer_bonus() * i32::from(Some(mv) == killer);
            if !scene.checks.is_given_by(mv, kind) {
                return points * POINT;
            }
            if is_safe_check(position, &scene.checks, mv) {
                points += params::check_bonus();
            }
            points * POINT + CHECK
        });
    }

    #[inline(always)]
    fn rank_by(&mut self, rank: impl Fn(Move) -> i32) {
        let mut best = i32::MIN;
        for (&mv, index) in self.moves.iter().zip(0..) {
            let rank = rank(mv) + index;
            best = best.max(rank);
            self.ranks.push(rank);
        }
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
                return Some((mv, best >> POINT.ilog2()));
            }
        }
    }
}

/// A check that loses nothing. The reply to a discovered check has no time to take the piece that moved.
#[inline(always)]
pub(super) fn is_safe_check(position: &impl Position, checks: &Checks, mv: Move) -> bool {
    checks.is_discovered_by(mv) || see::see_ge(position, mv, -params::safe_check_margin())
}

/// Adds the legal quiet checks to `moves`.
#[inline(always)]
pub(super) fn generate_quiet_checks<P: Position>(position: &P, checks: &Checks, moves: &mut MoveList) {
    checks.for_each_quiet(position.board(), |mv| {
        if position.is_legal(mv) {
            moves.push(mv);
        }
    });
    if P::HAS_DROPS {
        for kind in Pockets::KINDS {
            position.generate_drops(kind, checks.squares(kind), moves);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::game::Game;
    use crate::rules::variants::{AnyPosition, Variant};

    fn for_each_random_position(mut visit: impl FnMut(&mut AnyPosition, &Scene, Move, &mut fastrand::Rng)) {
        let mut random = fastrand::Rng::with_seed(3);
        for &variant in Variant::ALL.iter().cycle().take(40) {
            let mut position = Game::new(variant).position().clone();
            while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 90)
            {
                let (board, us) = (position.board(), position.side_to_move());
                let (threats, checks) = (Threats::against(board, us), Checks::of(board, us));
                visit(&mut position, &Scene { context: Context::NONE, threats, checks }, mv, &mut random);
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
    fn every_legal_move_is_picked_once_whatever_the_hash_move() {
        let history = History::new();
        for_each_random_position(|position, scene, mv, random| {
            for tt_move in [None, Some(mv), Move::from_bits(random.u16(..))] {
                let mut picker = MovePicker::new(tt_move, Some(mv));
                let picked = std::iter::from_fn(|| picker.next(position, &history, scene));
                assert_eq!(sorted(picked), sorted(position.legal_moves().into_iter()));
            }
        });
    }

    #[test]
    fn the_quiet_moves_that_are_kept_are_those_that_check_when_played() {
        let (history, mut discovered) = (History::new(), 0);
        for_each_random_position(|position, scene, _, random| {
            let mut picker = MovePicker::new(None, None);
            let before = std::iter::from_fn(|| picker.next(position, &history, scene));
            let before: Vec<Move> = before.take(random.usize(..6)).collect();
            picker.keep_only_checks();
            let is_plain = |mv: &Move| !mv.is_noisy() && !mv.is_castle();
            let kept = sorted(std::iter::from_fn(|| picker.next(position, &history, scene)).filter(is_plain));
            let left = position.legal_moves().into_iter().filter(|mv| is_plain(mv) && !before.contains(mv));
            let checks = sorted(left.filter(|&mv| {
                discovered += usize::from(scene.checks.is_discovered_by(mv));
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
