//! Reads a small strategy out of the tables and the search.

use super::{fields, is_out_of_danger};
use crate::octad::search::Search;
use crate::octad::{MoveRule, Tables};
use logic::models::{Color, Move, Square};
use logic::notation::{MoveFormat, write_move};
use logic::octad_book::view::{self, Successor};
use logic::variants::{Octad, Position};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// The text of a strategy under which `side` is never mated, or `None` if the search cannot find one.
///
/// The same tables always give the same text.
pub fn strategy(tables: &Tables, side: Color) -> Option<String> {
    let search = Search::new(tables, MoveRule::Ignored);
    let mut plan = Plan { side, search, seen: FxHashSet::default(), queue: VecDeque::new() };
    let mut start = Octad::start();
    match side {
        Color::White => plan.queue.push_back(start),
        Color::Black => plan.add_replies(&mut start),
    }
    let mut text = String::new();
    while let Some(mut position) = plan.queue.pop_front() {
        let mv = plan.choose(&mut position)?;
        text +=
            &format!("{} {}\n", fields(&position), write_move(&mut position, mv, MoveFormat::Coordinates));
        position.make(mv);
        plan.add_replies(&mut position);
    }
    Some(text)
}

struct Plan<'a> {
    side: Color,
    search: Search<'a>,
    /// The keys of the positions that have a line, or are in the queue for one.
    seen: FxHashSet<u64>,
    queue: VecDeque<Octad>,
}

impl Plan<'_> {
    /// The safe move that adds least.
    fn choose(&mut self, position: &mut Octad) -> Option<Move> {
        let mut successors = view::successors(position);
        successors.sort_by_cached_key(|successor: &Successor| {
            let mut weight = 0;
            position.make(successor.mv);
            self.for_new_replies(position, |next| weight += self.weight(next));
            position.unmake();
            (weight, successor.view)
        });
        self.search.first_safe(&successors).map(|successor| successor.mv)
    }

    /// A guess at the lines that will follow a position: many with many men, few if the king keeps near one square.
    fn weight(&self, position: &Octad) -> u64 {
        let (board, shelter) = (position.board(), self.side.pick(Square::new(1, 1), Square::new(2, 2)));
        let men = 3 * board.color(!self.side).len() + 2 * board.color(self.side).len();
        u64::from(1 + board.king(self.side).distance(shelter)) << men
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
            if !(self.seen.contains(&position.key()) || is_stalemate || is_out_of_danger(position, self.side))
            {
                visit(position);
            }
            position.unmake();
        }
    }
}
