//! Choosing the moves that keep a position's value, and that get somewhere when it is won.

use super::Wdl;
use crate::models::Move;
use crate::rules::variants::{Chess, Position};

/// The plies that the fifty-move rule allows.
const RULE: u32 = 100;
/// The shortest way to a capture is often a needless sacrifice. So the search may choose among all the
/// wins that reset the fifty-move count before it passes this.
const LEISURE: u32 = 30;

/// What the tables say about a position in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// A value at a fifty-move count of zero, and the plies until that count is next reset.
#[derive(Clone, Copy)]
pub struct Distance {
    pub value: Wdl,
    pub plies: u16,
}

/// A position's distance, and its distance by way of each legal move.
pub struct Distances {
    pub root: Distance,
    pub moves: Vec<(Move, Distance)>,
}

struct Candidate {
    mv: Move,
    value: Wdl,
    /// What the fifty-move count will have reached when it is next reset; 0 if the move mates.
    count: u32,
    repeats: bool,
}

pub fn by_distance(position: &Chess, distances: &Distances) -> Option<RootProbe> {
    let mut position = position.clone();
    let mut candidates: Vec<_> =
        distances.moves.iter().map(|&(mv, distance)| judge(&mut position, mv, distance)).collect();
    let value = candidates.iter().map(|candidate| candidate.value).max()?;
    candidates.retain(|candidate| candidate.value == value);
    // The winner hurries, and the loser drags it out.
    candidates.sort_by_key(|candidate| i64::from(candidate.count) * value as i64);
    let best = candidates[0].count;
    // Once a position has come twice, only ever shorter distances rule out a third time.
    let is_at_leisure = value == Wdl::Win && best > 0 && !has_repeated(position);
    candidates.retain(|candidate| {
        let is_harmless = is_at_leisure && candidate.count <= LEISURE && !candidate.repeats;
        value == Wdl::Draw || candidate.count == best || is_harmless
    });
    let moves = candidates.iter().map(|candidate| candidate.mv).collect();
    Some(RootProbe { value, distance: Some(distances.root.plies), moves })
}

pub fn by_value(position: &Chess, probe: impl Fn(&Chess) -> Option<Wdl>) -> Option<RootProbe> {
    let mut position = position.clone();
    let mut values = Vec::new();
    for mv in position.legal_moves() {
        position.make(mv);
        let value = -probe(&position)?;
        values.push((mv, allowing_for_repetition(&mut position, value)));
        position.unmake();
    }
    let value = values.iter().map(|&(_, value)| value).max()?;
    let moves = values.iter().filter(|&&(_, kept)| kept == value).map(|&(mv, _)| mv).collect();
    Some(RootProbe { value, distance: None, moves })
}

fn judge(position: &mut Chess, mv: Move, Distance { value, plies }: Distance) -> Candidate {
    let count_now = u32::from(position.halfmove_clock());
    position.make(mv);
    let mates = position.in_check() && position.count_moves() == 0;
    let count = if mates { 0 } else { count_now + u32::from(plies) };
    let is_too_slow = count > RULE && position.halfmove_clock() > 0;
    let value = match value {
        Wdl::Win if is_too_slow => Wdl::CursedWin,
        Wdl::Loss if is_too_slow => Wdl::BlessedLoss,
        value => value,
    };
    let value = allowing_for_repetition(position, value);
    let repeats = position.repetitions().next().is_some();
    position.unmake();
    Candidate { mv, value, count, repeats }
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
fn has_repeated(mut position: Chess) -> bool {
    (0..position.halfmove_clock()).any(|_| {
        let repeats = position.repetitions().next().is_some();
        position.unmake();
        repeats
    })
}
