//! Bishop and knight against king, and queen against rook. With best play they take over thirty of the fifty moves,
//! and on the way the evaluation has to get worse, so a short search fails. They are solved on first use.

use super::material_key::{self, MaterialKey};
use super::retrograde::{Distances, Ending, Pieces, lost_to_queen};
use crate::models::{Board, Color, Kind, Move};
use crate::variants::{Chess, Position};
use std::sync::OnceLock;

/// Within this many moves of the end the search chooses freely, and may prefer a mate to winning the rook...
const NEAR_MATE: u8 = 4;
/// ...unless the halfmove clock has reached this.
const URGENT_HALFMOVE_CLOCK: u16 = 70;

static SOLVED: [OnceLock<Distances>; 2] = [const { OnceLock::new() }; 2];

fn ending(board: &Board, strong: Color) -> Option<Ending> {
    match (board.occupied().len(), MaterialKey::of(board, strong), MaterialKey::of(board, !strong)) {
        (4, material_key::BN, material_key::NONE) => Some(Ending::BishopAndKnight),
        (4, material_key::Q, material_key::R) => Some(Ending::QueenAgainstRook),
        _ => None,
    }
}

/// The quickest wins among the legal `moves`, if the side to move has one of these endings and wins it.
///
/// Without `has_time`, only if the ending has been solved before.
pub(crate) fn quickest_wins(position: &Chess, moves: &[Move], has_time: bool) -> Option<Vec<Move>> {
    let strong = position.side_to_move();
    let ending = ending(position.board(), strong)?;
    let solved = &SOLVED[ending as usize];
    let distances = if has_time { solved.get_or_init(|| Distances::solve(ending)) } else { solved.get()? };
    let distance = |mv| {
        let mut next = position.recent();
        next.make(mv);
        let board = next.board();
        let (king, weak_king) = (board.king(strong), board.king(!strong));
        let slider = board.diagonal_sliders().first()?;
        match (board.kind(Kind::Knight) | board.kind(Kind::Rook)).first() {
            Some(other) => distances.get(Pieces { king, slider, other }, weak_king),
            None => lost_to_queen(king, slider).contains(weak_king).then_some(0),
        }
    };
    let wins: Vec<_> = moves.iter().filter_map(|&mv| Some((mv, distance(mv)?))).collect();
    let best = wins.iter().map(|&(_, moves)| moves).min()?;
    // That freedom is for the ending's first move only. Later it could lead to a draw by repetition.
    let is_first_move = position.record().state.repeatable_plies == 0;
    let has_slack = is_first_move && best <= NEAR_MATE && position.halfmove_clock() < URGENT_HALFMOVE_CLOCK;
    Some(wins.into_iter().filter(|&(_, moves)| moves == best || has_slack).map(|(mv, _)| mv).collect())
}
