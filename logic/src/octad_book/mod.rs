//! Octad: perfect play from the start, at once and without tables.
//!
//! `octad-advice.bin` is a set of numbers, each a position with one of its moves. To remake it:
//! `dyad solve --advice logic/data/octad-advice.bin`.

// The submodules are public only for the solver, which writes the book.
#![allow(missing_docs)]

pub mod index_bits;
pub mod mate;
pub mod number_set;
pub mod placement;
pub mod view;

use crate::containers::MoveList;
use crate::models::Kind;
use crate::variants::Octad;
use mate::SHORT_MATE;
use std::ops::Range;
use view::View;

static ADVICE: &[u8] = include_bytes!("../../data/octad-advice.bin");
/// A position's numbers end in so many bits, which give a move's place among [`View::successors`].
const MOVE_BITS: u32 = 5;

/// Wins must respect the 25-move rule. Defences that do without it hold whatever the clock says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveRule {
    Respected,
    Ignored,
}

/// The moves of perfect play, all equally good, or `None` if the position is not known or has no moves.
///
/// A side that keeps to this advice from the start always gets more of it, is never mated, and wins once the
/// opponent errs. Of the drawing moves whose sequels are known, it names those that leave most losing replies.
///
/// ```
/// use logic::variants::{Octad, Position};
/// let mut position = Octad::start();
/// position.make(logic::notation::read_move(&position, "O-O").unwrap()); // This loses.
/// while position.outcome().is_none() {
///     position.make(logic::octad_book::advise(&position).unwrap_or(position.legal_moves())[0]);
/// }
/// assert_eq!(position.outcome().unwrap().to_string(), "Black mates");
/// ```
pub fn advise(position: &Octad) -> Option<MoveList> {
    let mut position = position.without_history();
    stored(&mut position).or_else(|| {
        let mates = mate::quickest(&mut position, SHORT_MATE, MoveRule::Ignored)?;
        // When the clock is about to run out, a longer mate may restart it in time.
        mate::quickest(&mut position, SHORT_MATE + 1, MoveRule::Respected).or(Some(mates))
    })
}

fn stored(position: &mut Octad) -> Option<MoveList> {
    let view = View::of(position);
    let (numbers, successors) = (numbers(view)?, view.successors());
    let successor =
        |number| successors.get((number - numbers.start) as usize).map(|successor| successor.view);
    let wanted: Vec<View> = number_set::within(ADVICE, numbers.clone())?.filter_map(successor).collect();
    let chosen = view::successors(position).into_iter().filter(|successor| wanted.contains(&successor.view));
    Some(chosen.map(|successor| successor.mv).collect()).filter(|moves: &MoveList| !moves.is_empty())
}

/// The numbers that stand for a view's moves. No two views share any, and views that differ only in where the kings
/// stand are close, which keeps the gaps small. A game never has more than eight men.
pub fn numbers(view: View) -> Option<Range<u128>> {
    let mut men: Vec<_> = view.men.men().map(|(cell, man)| (man.kind(), man.code(), cell)).collect();
    men.sort_unstable();
    let digits = |number: u128, digit: u8| number << 4 | u128::from(digit);
    let rights = u128::from(view.partners) << 4 | u128::from(view.skipped.unwrap_or(0));
    let material = men.iter().filter(|man| man.0 != Kind::King).map(|man| man.1).fold(0, digits);
    let cells = men.iter().map(|man| man.2).fold(0, digits);
    let first = (rights << 56 | material << 32 | cells) << MOVE_BITS;
    (men.len() <= 8).then(|| first..first + (1 << MOVE_BITS))
}
