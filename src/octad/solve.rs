//! The value of a position and of each of its moves.

use super::search::{Claim, Search};
use super::{CLOCK_LIMIT, MoveRule, Tables, Value};
use logic::models::Move;
use logic::octad_book::view::{self, Successor};
use logic::variants::{Octad, Position};
use std::time::{Duration, Instant};

/// The nodes that each open question gets in the first round, and at most. The cap keeps a round's parts short.
const FIRST_EFFORT: usize = 64;
const MAX_EFFORT: usize = 100_000;

/// What best play brings the side to move. `None` stands for what could not be settled in time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The value of the position.
    pub value: Option<Value>,
    /// Each legal move, with its value for the side that plays it.
    pub moves: Vec<(Move, Option<Value>)>,
}

/// Finds exact values, with the 25-move rule respected. It takes no notice of earlier positions of the game.
///
/// ```
/// use dyad::octad::{Solver, Tables, Value};
/// use logic::variants::Octad;
/// use std::time::Duration;
/// let tables = Tables::open(3, None, |_| {});
/// let mut solver = Solver::new(&tables);
/// let mut value = |ofen| solver.solve(&Octad::from_ofen(ofen).unwrap(), Duration::from_secs(10)).value;
/// assert_eq!(value("3k/4/4/KR2 w - - 0 1"), Some(Value::Win));
/// assert_eq!(value("3k/4/4/KR2 w - - 48 40"), Some(Value::Draw));
/// ```
pub struct Solver<'a> {
    tables: &'a Tables,
    search: Search<'a>,
}

impl<'a> Solver<'a> {
    /// A solver that searches down to `tables`. It keeps what it learns for the next position.
    pub fn new(tables: &'a Tables) -> Solver<'a> {
        Solver { tables, search: Search::new(tables, MoveRule::Respected) }
    }

    /// Searches for about `time` at most. A position with no more men than the tables have is always settled.
    pub fn solve(&mut self, position: &Octad, time: Duration) -> Solution {
        let started = Instant::now();
        let mut position = position.without_history();
        let successors = view::successors(&mut position);
        if let Some(outcome) = position.outcome() {
            let value = Some(if outcome.winner.is_some() { Value::Loss } else { Value::Draw });
            return Solution {
                value,
                moves: successors.iter().map(|successor| (successor.mv, value)).collect(),
            };
        }
        if self.search.is_crowded() {
            self.search = Search::new(self.tables, MoveRule::Respected);
        }
        let is_small = position.board().occupied().len() <= self.tables.men();
        let may_go_on = |search: &Search| !search.is_full() && (is_small || started.elapsed() < time);
        let plies_left = CLOCK_LIMIT - position.halfmove_clock() as u8;
        let mut moves: Vec<_> = successors.iter().map(|successor| (successor.mv, None)).collect();
        let mut effort = FIRST_EFFORT;
        while moves.iter().any(|(_, value)| value.is_none()) && may_go_on(&self.search) {
            for (successor, (_, value)) in successors.iter().zip(&mut moves) {
                if value.is_none() && may_go_on(&self.search) {
                    *value = self.move_value(successor, plies_left, effort);
                }
            }
            effort = MAX_EFFORT.min(2 * effort);
        }
        let best = moves.iter().filter_map(|&(_, value)| value).max();
        let is_certain = best == Some(Value::Win) || moves.iter().all(|(_, value)| value.is_some());
        Solution { value: best.filter(|_| is_certain), moves }
    }

    /// Both sides' chances are tried by turns, because a win for either is often far quicker to show than its absence.
    fn move_value(&mut self, successor: &Successor, plies_left: u8, effort: usize) -> Option<Value> {
        let plies_left = if successor.restarts_clock { CLOCK_LIMIT } else { plies_left - 1 };
        let wins = self.search.in_time(Claim::mover_loses(successor.view), plies_left, effort);
        if wins == Some(true) {
            return Some(Value::Win);
        }
        match self.search.in_time(Claim::mover_wins(successor.view), plies_left, effort)? {
            true => Some(Value::Loss),
            false => wins.map(|_| Value::Draw),
        }
    }
}
