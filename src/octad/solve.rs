//! The value of a position and of each of its moves.

use super::search::{Goal, ProofSearch};
use super::{CLOCK_LIMIT, MoveRule, Tables, Value};
use logic::models::Move;
use logic::octad_book::position::{Successor, successors};
use logic::variants::{Octad, Position};
use std::time::{Duration, Instant};

/// The node budget for each unsolved move: in the first round, and at most. The cap keeps the time checks frequent.
const FIRST_BUDGET: usize = 64;
const MAX_BUDGET: usize = 100_000;

/// The game-theoretic values for the side to move. `None` means not solved in time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The value of the position.
    pub value: Option<Value>,
    /// Each legal move, with its value for the side that plays it.
    pub moves: Vec<(Move, Option<Value>)>,
}

/// Finds exact values under the 25-move rule. Earlier positions of the game are ignored.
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
    search: ProofSearch<'a>,
}

impl<'a> Solver<'a> {
    /// A solver that searches down to `tables`. It keeps what it learns for the next position.
    pub fn new(tables: &'a Tables) -> Solver<'a> {
        Solver { search: ProofSearch::new(tables, MoveRule::Respected) }
    }

    /// Searches for at most about `time`. A position with no more pieces than the tables have is always solved.
    pub fn solve(&mut self, position: &Octad, time: Duration) -> Solution {
        let started = Instant::now();
        let mut position = position.without_history();
        let successors = successors(&mut position);
        if let Some(outcome) = position.outcome() {
            let value = Some(if outcome.winner.is_some() { Value::Loss } else { Value::Draw });
            return Solution {
                value,
                moves: successors.iter().map(|successor| (successor.mv, value)).collect(),
            };
        }
        self.search.clear_if_large();
        let is_in_tables = position.board().occupied().len() <= self.search.tables.pieces();
        let may_continue =
            |search: &ProofSearch| !search.is_full() && (is_in_tables || started.elapsed() < time);
        let plies_left = CLOCK_LIMIT - position.halfmove_clock() as u8;
        let mut moves: Vec<_> = successors.iter().map(|successor| (successor.mv, None)).collect();
        let mut budget = FIRST_BUDGET;
        while moves.iter().any(|(_, value)| value.is_none()) && may_continue(&self.search) {
            for (successor, (_, value)) in successors.iter().zip(&mut moves) {
                if value.is_none() && may_continue(&self.search) {
                    *value = self.move_value(successor, plies_left, budget);
                }
            }
            budget = MAX_BUDGET.min(2 * budget);
        }
        let best = moves.iter().filter_map(|&(_, value)| value).max();
        let is_certain = best == Some(Value::Win) || moves.iter().all(|(_, value)| value.is_some());
        Solution { value: best.filter(|_| is_certain), moves }
    }

    /// Tries to prove a win and a loss in turn, because proving either is often far faster than disproving the other.
    fn move_value(&mut self, successor: &Successor, plies_left: u8, budget: usize) -> Option<Value> {
        let plies_left = if successor.is_zeroing { CLOCK_LIMIT } else { plies_left - 1 };
        let wins = self.search.prove_within(Goal::loss(successor.packed), plies_left, budget);
        if wins == Some(true) {
            return Some(Value::Win);
        }
        match self.search.prove_within(Goal::win(successor.packed), plies_left, budget)? {
            true => Some(Value::Loss),
            false => wins.map(|_| Value::Draw),
        }
    }
}
