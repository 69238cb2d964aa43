//! Chooses the embedded moves: a strategy that never loses and always wins when it can, kept small.

use crate::octad::search::{Claim, ClaimResult, Search, plies_before};
use crate::octad::{CLOCK_LIMIT, MoveRule, Tables, Value};
use logic::octad_book::mate::{self, SHORT_MATE};
use logic::octad_book::view::{self, Successor, View};
use logic::octad_book::{number_set, numbers};
use logic::variants::{Octad, Position};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::VecDeque;

/// Every position up to this ply is covered, whoever played the moves, so that games may start from short openings.
const OPENING_PLIES: u8 = 4;
/// Before this ply the most traps are set at any cost. Doing so throughout would need far more room than there is.
const TRAP_PLIES: u8 = 10;
/// The nodes spent on a question that need not be answered.
const GLANCE: usize = 2_000;

/// The data behind [`super::advise`], or `None` if the search cannot settle a position that it needs.
pub fn make_advice(tables: &Tables) -> Option<Vec<u8>> {
    let (wins, defences) = (Search::new(tables, MoveRule::Respected), Search::new(tables, MoveRule::Ignored));
    let (short_mates, seen, queue) = Default::default();
    let mut plan = Plan { tables, wins, defences, short_mates, seen, queue };
    plan.add_openings()?;
    let (mut choices, mut drawn) = (Vec::new(), Vec::new());
    while let Some((view, ply)) = plan.queue.pop_front() {
        let choice = if plan.is_won(view)? {
            let choice = plan.winning_move(view)?;
            choices.push((view, choice.view));
            choice
        } else {
            drawn.push(view);
            plan.drawing_move(view, ply < TRAP_PLIES)?
        };
        plan.add_replies(choice.view, ply.saturating_add(2));
    }
    for view in drawn {
        choices.extend(plan.trickiest_known_moves(view).into_iter().map(|next| (view, next)));
    }
    let number = |(view, next): (View, View)| {
        numbers(view)?.nth(view.successors().iter().position(|successor| successor.view == next)?)
    };
    let mut numbers = choices.into_iter().map(number).collect::<Option<Vec<_>>>()?;
    numbers.sort_unstable();
    Some(number_set::encode(&numbers))
}

struct Plan<'a> {
    tables: &'a Tables,
    wins: Search<'a>,
    defences: Search<'a>,
    /// For the views that were tried, whether there is a short mate.
    short_mates: FxHashMap<View, bool>,
    /// The views that have a move, or are in the queue for one.
    seen: FxHashSet<View>,
    /// Each with the ply at which it was first met.
    queue: VecDeque<(View, u8)>,
}

impl Plan<'_> {
    fn add_openings(&mut self) -> Option<()> {
        let mut layer = vec![View::of(&Octad::start())];
        for ply in 0..=OPENING_PLIES {
            for &view in &layer {
                if self.defences.settle(Claim::mover_loses(view), usize::MAX)? == ClaimResult::Held {
                    self.add(view, ply);
                }
            }
            layer = layer.iter().flat_map(|view| view.successors()).map(|successor| successor.view).collect();
            layer.sort_unstable();
            layer.dedup();
        }
        Some(())
    }

    fn add(&mut self, view: View, ply: u8) {
        if !self.is_covered(view) {
            self.seen.insert(view);
            self.queue.push_back((view, ply));
        }
    }

    fn add_replies(&mut self, view: View, ply: u8) {
        view.successors().iter().for_each(|reply| self.add(reply.view, ply));
    }

    /// True if the side to move needs no further entry: it has one, or a short mate, or the game is drawn.
    fn is_covered(&mut self, view: View) -> bool {
        if self.seen.contains(&view) {
            return true;
        }
        let mut position = view.position();
        if let Some(outcome) = position.outcome() {
            return outcome.winner.is_none();
        }
        let find_mate =
            || (1..=SHORT_MATE).any(|moves| mate::is_won(&mut position, moves, MoveRule::Ignored));
        self.tables.value(view, MoveRule::Ignored).is_none_or(|value| value == Value::Win)
            && *self.short_mates.entry(view).or_insert_with(find_mate)
    }

    /// The replies to a move that need a new entry. Each weighs more the more men it has, since more will follow it.
    fn cost(&mut self, successor: &Successor) -> u32 {
        let replies = successor.view.successors().into_iter().map(|reply| reply.view);
        replies.filter(|&view| !self.is_covered(view)).map(|view| 1 << view.men.count()).sum()
    }

    fn is_won(&mut self, view: View) -> Option<bool> {
        self.wins.in_time(Claim::mover_wins(view), CLOCK_LIMIT, usize::MAX)
    }

    /// How many replies to a move are seen to lose.
    fn traps(&mut self, successor: &Successor) -> usize {
        let replies = view::successors(&mut successor.view.position());
        let loses = |reply: &&Successor| {
            self.wins.in_time(Claim::mover_wins(reply.view), CLOCK_LIMIT, GLANCE) == Some(true)
        };
        replies.iter().filter(loses).count()
    }

    /// Only the moves that restart the clock soonest are sure to make progress, and to beat the 25-move rule.
    fn winning_move(&mut self, view: View) -> Option<Successor> {
        let plies = |successor: Successor| match self.wins.after_move(&successor, GLANCE)? {
            ClaimResult::Won(plies) => Some((plies_before(&successor, plies), successor)),
            ClaimResult::Held => None,
        };
        let mut wins: Vec<_> = view.successors().into_iter().filter_map(plies).collect();
        let fewest = wins.iter().map(|&(plies, _)| plies).min().filter(|&plies| plies <= CLOCK_LIMIT)?;
        wins.retain(|&(plies, _)| plies == fewest);
        wins.into_iter().map(|(_, successor)| successor).min_by_key(|successor| self.cost(successor))
    }

    fn drawing_move(&mut self, view: View, sets_traps: bool) -> Option<Successor> {
        let mut successors = view.successors();
        successors
            .retain(|successor| self.tables.value(successor.view, MoveRule::Ignored) != Some(Value::Win));
        successors.sort_by_cached_key(|successor| {
            (Reverse(if sets_traps { self.traps(successor) } else { 0 }), self.cost(successor))
        });
        self.defences.first_safe(&successors)
    }

    /// A move whose every reply is covered is safe, because no covered view is lost.
    fn trickiest_known_moves(&mut self, view: View) -> Vec<View> {
        let mut known = view.successors();
        known.retain(|successor| successor.view.successors().iter().all(|reply| self.is_covered(reply.view)));
        let traps: Vec<usize> = known.iter().map(|successor| self.traps(successor)).collect();
        let most = traps.iter().max();
        known
            .iter()
            .zip(&traps)
            .filter(|&(_, traps)| Some(traps) == most)
            .map(|(next, _)| next.view)
            .collect()
    }
}
