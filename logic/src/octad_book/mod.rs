//! Octad's book: perfect play from the start position, without tablebases.
//!
//! The data is a sorted set of keys, each for a position and one of its moves. To regenerate it:
//! `dyad solve --advice logic/data/octad-book.bin`.

// The submodules are shared with the solver, which writes the book. They are not part of the API.
#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod delta_swap;
#[doc(hidden)]
pub mod key_set;
#[doc(hidden)]
pub mod mate;
#[doc(hidden)]
pub mod position;

use crate::containers::MoveList;
use crate::variants::Octad;
use mate::{MoveRule, SHORT_MATE_MOVES};
use position::PackedPosition;

static BOOK: &[u8] = include_bytes!("../../data/octad-book.bin");

/// The moves of perfect play, all equally good, or `None` if the position is not in the book or has no moves.
///
/// A side that follows the book from the start never leaves it, is never mated, and wins once the opponent errs.
/// Of the drawing moves that stay in the book, it gives those that leave the most losing replies.
///
/// ```
/// use logic::variants::{Octad, Position};
/// let mut position = Octad::start();
/// position.make(logic::notation::read_move(&position, "O-O").unwrap()); // This loses.
/// while position.outcome().is_none() {
///     position.make(logic::octad_book::probe(&position).unwrap_or(position.legal_moves())[0]);
/// }
/// assert_eq!(position.outcome().unwrap().to_string(), "Black mates");
/// ```
pub fn probe(position: &Octad) -> Option<MoveList> {
    let mut position = position.without_history();
    stored_moves(&mut position).or_else(|| {
        let mates = mate::shortest(&mut position, SHORT_MATE_MOVES, MoveRule::Ignored)?;
        // When the halfmove clock is about to run out, a longer mate may reset it in time.
        mate::shortest(&mut position, SHORT_MATE_MOVES + 1, MoveRule::Respected).or(Some(mates))
    })
}

fn stored_moves(position: &mut Octad) -> Option<MoveList> {
    let packed = PackedPosition::of(position);
    let (keys, successors) = (packed.book_keys()?, packed.successors());
    let target = |key| Some(successors.get((key - keys.start) as usize)?.packed);
    let targets: Vec<_> = key_set::range(BOOK, keys.clone())?.filter_map(target).collect();
    let chosen = position::successors(position).into_iter().filter(|next| targets.contains(&next.packed));
    Some(chosen.map(|next| next.mv).collect()).filter(|moves: &MoveList| !moves.is_empty())
}
