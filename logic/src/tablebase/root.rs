//! Ranks the root moves: by WDL, allowing for the halfmove clock and repetitions, and then by DTZ.

use super::Tablebase;
use super::probe::{self, Dtz, FIFTY_MOVES};
use super::wdl::Wdl;
use crate::models::Move;
use crate::variants::{Chess, Position, after_move};
use std::cmp::Reverse;

/// The lowest DTZ is often a needless sacrifice. So the search may choose among all the wins that reset the
/// halfmove clock before it passes this.
pub(super) const SAFE_CLOCK: u16 = 30;

/// The result of a root probe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RootProbe {
    /// The WDL for the side to move.
    pub value: Wdl,
    /// The DTZ, as [`Tablebase::probe_dtz`] gives it.
    ///
    /// `None` without the DTZ table. The moves then preserve the WDL but may make no progress, and the WDL ignores
    /// the halfmove clock.
    pub distance: Option<u16>,
    /// The moves to choose from, best first. There is at least one.
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy)]
pub(super) struct RankedMove {
    pub mv: Move,
    pub value: Wdl,
    /// The DTZ, counting this move; 0 if it mates, or if the DTZ is unknown.
    pub plies: u16,
    /// The halfmove clock plus that DTZ, or 0 if that is 0.
    pub final_clock: u16,
    repeats: bool,
}

pub(super) struct Ranking {
    /// Best first. There is at least one.
    pub moves: Vec<RankedMove>,
    /// The number of moves, from the first, that are safe to play.
    pub playable: usize,
    /// The position's DTZ, if the DTZ tables are there.
    pub dtz: Option<u16>,
}

impl Ranking {
    /// Ranks some legal `moves`. `None` if there are none, or a WDL table is missing.
    pub fn of(tables: &Tablebase, position: &Chess, moves: &[Move]) -> Option<Ranking> {
        let (position, clock) = (&mut position.recent(), position.halfmove_clock());
        let mut dtz = probe::dtz(tables, position).map(|dtz| dtz.plies);
        let mut rank_all = |uses_dtz| -> Option<Vec<_>> {
            moves
                .iter()
                .map(|&mv| after_move(position, mv, |next| rank(tables, next, mv, clock, uses_dtz)))
                .collect()
        };
        let mut moves = dtz.and_then(|_| rank_all(true)).or_else(|| {
            dtz = None;
            rank_all(false)
        })?;
        // The winner minimizes the DTZ, and the loser maximizes it.
        let delay = |mv: &RankedMove| i32::from(mv.final_clock) * (mv.value as i32).signum();
        moves.sort_by_key(|mv| (Reverse(mv.value), delay(mv)));
        let best = *moves.first()?;
        // Once a position has repeated, only a strictly decreasing DTZ rules out a threefold repetition.
        let has_slack = best.value == Wdl::Win && best.final_clock > 0 && !has_repeated(position);
        let is_playable = |mv: &RankedMove| {
            let is_safe = has_slack && mv.final_clock <= SAFE_CLOCK && !mv.repeats;
            mv.value == best.value && (delay(mv) == delay(&best) || is_safe)
        };
        moves.sort_by_key(|mv| !is_playable(mv));
        Some(Ranking { playable: moves.partition_point(is_playable), moves, dtz })
    }

    pub fn summary(&self) -> RootProbe {
        let moves = self.moves[..self.playable].iter().map(|ranked| ranked.mv).collect();
        RootProbe { value: self.moves[0].value, distance: self.dtz, moves }
    }
}

/// Ranks the move `mv`, which was made at this halfmove `clock` and has led to `next`.
fn rank(tables: &Tablebase, next: &mut Chess, mv: Move, clock: u16, uses_dtz: bool) -> Option<RankedMove> {
    let Dtz { wdl, plies } = match uses_dtz {
        true => probe::dtz_of_last_move(tables, next, |next| probe::dtz(tables, next))?,
        false => Dtz { wdl: -probe::wdl(tables, next)?, plies: 0 },
    };
    let plies = if next.in_check() && next.count_moves() == 0 { 0 } else { plies };
    let final_clock = if plies == 0 { 0 } else { clock.saturating_add(plies) };
    let is_too_slow = final_clock > FIFTY_MOVES && next.halfmove_clock() > 0;
    let is_threefold = |position: &mut Chess| position.repetitions().nth(1).is_some();
    let is_repetition_draw = is_threefold(next)
        || wdl > Wdl::Draw
            && next.legal_moves().into_iter().any(|reply| after_move(next, reply, is_threefold));
    let value = match wdl {
        _ if is_repetition_draw => Wdl::Draw,
        Wdl::Win if is_too_slow => Wdl::CursedWin,
        Wdl::Loss if is_too_slow => Wdl::BlessedLoss,
        _ => wdl,
    };
    Some(RankedMove { mv, value, plies, final_clock, repeats: next.repetitions().next().is_some() })
}

/// True if any position has repeated since the last capture or pawn move.
fn has_repeated(position: &Chess) -> bool {
    let mut position = position.clone();
    (0..position.halfmove_clock()).any(|_| {
        let repeats = position.repetitions().next().is_some();
        position.unmake();
        repeats
    })
}
