//! Ranking the moves of a position in a game: those that keep its value, and that get somewhere when it is won.

use super::Tablebase;
use super::probe::{self, Dtz, FIFTY_MOVES};
use super::wdl::Wdl;
use crate::models::Move;
use crate::variants::{Chess, Position};
use std::cmp::Reverse;

/// The shortest way to a capture is often a needless sacrifice. So the search may choose among all the
/// wins that reset the fifty-move count before it passes this.
pub(super) const LEISURE: u16 = 30;

/// What the tables say about a position in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RootProbe {
    /// The value for the side to move.
    pub value: Wdl,
    /// Plies to the next capture, pawn move or mate with best play, perhaps one too few; 0 in a drawn ending.
    ///
    /// `None` without the distance table. The moves then keep the value but may get nowhere, and the value
    /// takes no account of the fifty-move count.
    pub distance: Option<u16>,
    /// The moves to choose from, best first. There is at least one.
    pub moves: Vec<Move>,
}

/// What the tables say about a move.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    pub value: Wdl,
    /// The plies, this one included, until the fifty-move count is reset; 0 if the move mates, or if that is not known.
    pub plies: u16,
    /// What that count will have reached by then.
    pub count: u16,
    repeats: bool,
}

pub(super) struct Ranking {
    /// The best first. There is at least one.
    pub candidates: Vec<Candidate>,
    /// How many of them can be played without harm.
    pub playable: usize,
    /// That of the position, if its table of distances is there.
    pub distance: Option<u16>,
}

impl Ranking {
    /// Ranks some legal `moves`. `None` if there are none, or a table of values is missing.
    pub fn of(tables: &Tablebase, position: &Chess, moves: &[Move]) -> Option<Ranking> {
        let position = &mut position.recent();
        let mut with_distances = || {
            let dtz =
                |next: &mut Chess| probe::dtz_of_last_move(tables, next, |next| probe::dtz(tables, next));
            let distances =
                moves.iter().map(|&mv| probe::after(position, mv, dtz)).collect::<Option<Vec<_>>>()?;
            Some((probe::dtz(tables, position)?.plies, distances))
        };
        let (distance, distances) = with_distances().unzip();
        let judged = moves.iter().enumerate().map(|(index, &mv)| {
            judge(tables, position, mv, distances.as_ref().map(|distances| distances[index]))
        });
        let mut candidates: Vec<_> = judged.collect::<Option<_>>()?;
        // The winner hurries, and the loser drags it out.
        let haste = |candidate: &Candidate| i32::from(candidate.count) * (candidate.value as i32).signum();
        candidates.sort_by_key(|candidate| (Reverse(candidate.value), haste(candidate)));
        let best = *candidates.first()?;
        // Once a position has come twice, only ever shorter distances rule out a third time.
        let is_at_leisure = best.value == Wdl::Win && best.count > 0 && !has_repeated(position);
        let is_playable = |candidate: &Candidate| {
            let is_harmless = is_at_leisure && candidate.count <= LEISURE && !candidate.repeats;
            candidate.value == best.value && (haste(candidate) == haste(&best) || is_harmless)
        };
        candidates.sort_by_key(|candidate| !is_playable(candidate));
        Some(Ranking { playable: candidates.partition_point(is_playable), candidates, distance })
    }

    pub fn summary(&self) -> RootProbe {
        let moves = self.candidates[..self.playable].iter().map(|candidate| candidate.mv).collect();
        RootProbe { value: self.candidates[0].value, distance: self.distance, moves }
    }
}

fn judge(tables: &Tablebase, position: &mut Chess, mv: Move, distance: Option<Dtz>) -> Option<Candidate> {
    let count_now = position.halfmove_clock();
    position.make(mv);
    let mates = position.in_check() && position.count_moves() == 0;
    let plies = distance.filter(|_| !mates).map_or(0, |distance| distance.plies);
    let count = if plies == 0 { 0 } else { count_now.saturating_add(plies) };
    let is_too_slow = count > FIFTY_MOVES && position.halfmove_clock() > 0;
    let value =
        match distance.map(|distance| distance.wdl).or_else(|| Some(-probe::wdl(tables, position)?))? {
            Wdl::Win if is_too_slow => Wdl::CursedWin,
            Wdl::Loss if is_too_slow => Wdl::BlessedLoss,
            value => value,
        };
    let value = allowing_for_repetition(position, value);
    let repeats = position.repetitions().next().is_some();
    position.unmake();
    Some(Candidate { mv, value, plies, count, repeats })
}

/// The value of the move just made: a draw if it repeats for the third time, or lets the loser do so.
fn allowing_for_repetition(position: &mut Chess, value: Wdl) -> Wdl {
    let is_third_time = |position: &Chess| position.repetitions().nth(1).is_some();
    let is_drawn = is_third_time(position)
        || value > Wdl::Draw
            && position.legal_moves().into_iter().any(|reply| {
                position.make(reply);
                let escapes = is_third_time(position);
                position.unmake();
                escapes
            });
    if is_drawn { Wdl::Draw } else { value }
}

/// True if any position has come twice since the last capture or pawn move.
fn has_repeated(position: &Chess) -> bool {
    let mut position = position.clone();
    (0..position.halfmove_clock()).any(|_| {
        let repeats = position.repetitions().next().is_some();
        position.unmake();
        repeats
    })
}
