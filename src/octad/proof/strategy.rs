//! Extracts a small strategy from the tables and the search.

use super::{cannot_be_mated, fields};
use crate::octad::search::ProofSearch;
use crate::octad::{MoveRule, Tables};
use logic::models::{Color, Move, Square};
use logic::notation::{MoveFormat, write_move};
use logic::octad_book::position::{Successor, successors};
use logic::variants::{Octad, Position};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// The text of a strategy under which `side` is never mated, or `None` if the search cannot find one.
///
/// The same tables always give the same text.
pub fn strategy(tables: &Tables, side: Color) -> Option<String> {
    let search = ProofSearch::new(tables, MoveRule::Ignored);
    let mut builder = StrategyBuilder { side, search, seen: FxHashSet::default(), queue: VecDeque::new() };
    let mut start = Octad::start();
    match side {
        Color::White => builder.queue.push_back(start),
        Color::Black => builder.add_replies(&mut start),
    }
    let mut text = String::new();
    while let Some(mut position) = builder.queue.pop_front() {
        let mv = builder.choose(&mut position)?;
        text +=
            &format!("{} {}\n", fields(&position), write_move(&mut position, mv, MoveFormat::Coordinates));
        position.make(mv);
        builder.add_replies(&mut position);
    }
    Some(text)
}

struct StrategyBuilder<'a> {
    side: Color,
    search: ProofSearch<'a>,
    /// The keys of the positions that have a line, or are in the queue for one.
    seen: FxHashSet<u64>,
    queue: VecDeque<Octad>,
}

impl StrategyBuilder<'_> {
    /// The non-losing move that adds the fewest lines.
    fn choose(&mut self, position: &mut Octad) -> Option<Move> {
        let mut successors = successors(position);
        successors.sort_by_cached_key(|successor: &Successor| {
            let mut weight = 0;
            position.make(successor.mv);
            self.for_new_replies(position, |next| weight += self.weight(next));
            position.unmake();
            (weight, successor.packed)
        });
        self.search.first_safe(&successors).map(|successor| successor.mv)
    }

    /// Estimates the size of a position's subtree: large with many pieces, small if the king stays near one square.
    fn weight(&self, position: &Octad) -> u64 {
        let (board, shelter) = (position.board(), self.side.pick(Square::new(1, 1), Square::new(2, 2)));
        let pieces = 3 * board.color(!self.side).len() + 2 * board.color(self.side).len();
        u64::from(1 + board.king(self.side).distance(shelter)) << pieces
    }

    fn add_replies(&mut self, position: &mut Octad) {
        let mut added = Vec::new();
        self.for_new_replies(position, |next| added.push(next.without_history()));
        added.sort_by_cached_key(fields);
        self.seen.extend(added.iter().map(Octad::key));
        self.queue.extend(added);
    }

    /// Visits the positions after the opponent's move that need a line and have none.
    fn for_new_replies(&self, position: &mut Octad, mut visit: impl FnMut(&Octad)) {
        for reply in position.legal_moves() {
            position.make(reply);
            let is_stalemate = position.count_moves() == 0 && !position.in_check();
            if !(self.seen.contains(&position.key()) || is_stalemate || cannot_be_mated(position, self.side))
            {
                visit(position);
            }
            position.unmake();
        }
    }
}
