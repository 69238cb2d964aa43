//! Settles a position that the tables do not hold, by searching until every line ends in them or runs in a circle.
//!
//! The question is always whether one side, the attacker, can force mate. The search follows all of the attacker's
//! moves and one of the defender's, breadth first. When that one turns out to lose, the defender takes another. If
//! nothing is left to follow, those choices are a strategy that is never mated. That is the local fixed-point
//! algorithm for safety games, and unlike alpha-beta it proves draws.

use super::tables::Tables;
use super::{CLOCK_LIMIT, MoveRule, Value};
use logic::octad_book::view::{Successor, View};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The plies left to a claim that takes no notice of the clock, and those of a win that is too slow for any clock.
const ENDLESS: u8 = u8::MAX;
/// At this number of nodes the search takes about a gigabyte, and gives up.
const MAX_NODES: usize = 7_000_000;

/// That the attacker can force mate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Claim {
    view: View,
    attacker_moves: bool,
    plies_left: u8,
}

impl Claim {
    /// That the side to move wins, however long it takes.
    pub fn mover_wins(view: View) -> Claim {
        Claim { view, attacker_moves: true, plies_left: ENDLESS }
    }

    /// That the side to move loses, however long it takes.
    pub fn mover_loses(view: View) -> Claim {
        Claim { view, attacker_moves: false, plies_left: ENDLESS }
    }

    fn after(self, successor: &Successor) -> Claim {
        let plies_left = match self.plies_left {
            ENDLESS => ENDLESS,
            _ if successor.restarts_clock => CLOCK_LIMIT,
            plies => plies - 1,
        };
        Claim { view: successor.view, attacker_moves: !self.attacker_moves, plies_left }
    }
}

/// What became of a claim.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClaimResult {
    /// It is true, and this is the most plies that pass until mate or a restart of the clock.
    Won(u8),
    /// It is false.
    Held,
}

/// The plies that a win needs before a move, given those that it needs after it.
pub fn plies_before(successor: &Successor, after: u8) -> u8 {
    match successor.restarts_clock {
        true if after <= CLOCK_LIMIT => 1,
        true => ENDLESS,
        false => after.saturating_add(1),
    }
}

struct Node {
    claim: Claim,
    verdict: Option<ClaimResult>,
    /// The unsettled moves that are followed. None until the node is expanded.
    children: Box<[u32]>,
    /// The start of a chain through [`Search::parents`].
    last_parent: Option<u32>,
    /// The last sweep that reached it.
    sweep: u32,
}

/// The graph of all claims looked at so far. Later questions build on earlier ones.
pub struct Search<'a> {
    tables: &'a Tables,
    rule: MoveRule,
    nodes: Vec<Node>,
    numbers: FxHashMap<Claim, u32>,
    /// A node that waits for a verdict, and the next in the chain.
    parents: Vec<(u32, Option<u32>)>,
    queue: VecDeque<u32>,
    sweep: u32,
    expansions: usize,
}

impl<'a> Search<'a> {
    pub fn new(tables: &'a Tables, rule: MoveRule) -> Search<'a> {
        let (nodes, numbers, parents, queue) = Default::default();
        Search { tables, rule, nodes, numbers, parents, queue, sweep: 0, expansions: 0 }
    }

    /// True if it holds so much that a hard question might not fit any more.
    pub fn is_crowded(&self) -> bool {
        self.nodes.len() >= MAX_NODES / 8
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES
    }

    /// Whether a claim comes true before the clock runs out, or `None` if about `effort` more nodes do not tell.
    pub fn in_time(&mut self, claim: Claim, plies_left: u8, effort: usize) -> Option<bool> {
        match self.known(claim, plies_left == CLOCK_LIMIT).or_else(|| self.settle(claim, effort))? {
            ClaimResult::Held => Some(false),
            ClaimResult::Won(plies) if plies <= plies_left => Some(true),
            // The win that was found is too slow, but there may be a quicker one.
            ClaimResult::Won(_) => {
                Some(self.settle(Claim { plies_left, ..claim }, effort)? != ClaimResult::Held)
            }
        }
    }

    /// The verdict on a claim, or `None` if about `effort` more nodes do not give it.
    pub fn settle(&mut self, claim: Claim, effort: usize) -> Option<ClaimResult> {
        if let Some(verdict) = self.known(claim, false) {
            return Some(verdict);
        }
        let (root, last) = (self.number(claim), self.expansions.saturating_add(effort));
        while self.nodes[root as usize].verdict.is_none() && self.expansions < last && !self.is_full() {
            self.sweep_from(root, last);
        }
        self.nodes[root as usize].verdict
    }

    /// The verdict on the claim that a move wins.
    pub fn after_move(&mut self, successor: &Successor, effort: usize) -> Option<ClaimResult> {
        let claim = Claim::mover_loses(successor.view);
        self.known(claim, successor.restarts_clock).or_else(|| self.settle(claim, effort))
    }

    /// The first of these moves that is shown not to lose. One that is hard to settle gives way to the next.
    pub fn first_safe(&mut self, successors: &[Successor]) -> Option<Successor> {
        [10_000, usize::MAX].into_iter().find_map(|effort| {
            let is_safe = |next: &Successor| {
                self.settle(Claim::mover_wins(next.view), effort) == Some(ClaimResult::Held)
            };
            successors.iter().copied().find(is_safe)
        })
    }

    /// What the tables or earlier work say. With a `fresh` clock a table's distance is of no interest.
    fn known(&self, claim: Claim, fresh: bool) -> Option<ClaimResult> {
        let recorded =
            |claim| self.numbers.get(&claim).and_then(|&number| self.nodes[number as usize].verdict);
        let Some(value) = self.tables.value(claim.view, self.rule) else {
            let applies = |verdict: &ClaimResult| !matches!(*verdict, ClaimResult::Won(plies) if plies > claim.plies_left);
            let untimed = recorded(Claim { plies_left: ENDLESS, ..claim }).filter(applies);
            return if claim.plies_left == ENDLESS { untimed } else { untimed.or_else(|| recorded(claim)) };
        };
        if value != if claim.attacker_moves { Value::Win } else { Value::Loss } {
            return Some(ClaimResult::Held);
        }
        let plies =
            if fresh || self.rule == MoveRule::Ignored { 0 } else { self.tables.distance(claim.view) };
        Some(if plies <= claim.plies_left { ClaimResult::Won(plies) } else { ClaimResult::Held })
    }

    fn number(&mut self, claim: Claim) -> u32 {
        *self.numbers.entry(claim).or_insert_with(|| {
            self.nodes.push(Node {
                claim,
                verdict: None,
                children: Box::new([]),
                last_parent: None,
                sweep: 0,
            });
            self.nodes.len() as u32 - 1
        })
    }

    /// Follows the present choices from the root. It stops once it has added much, because by then the queue is full
    /// of lines that no longer matter.
    fn sweep_from(&mut self, root: u32, last_expansion: usize) {
        self.sweep += 1;
        self.queue.clear();
        self.reach(root);
        let (first_expansion, mut visited) = (self.expansions, Vec::new());
        while let Some(number) = self.queue.pop_front() {
            let node = &self.nodes[number as usize];
            if node.verdict.is_some() {
                continue;
            }
            visited.push(number);
            if node.children.is_empty() {
                self.revise(number);
            } else {
                self.reach_children(number);
            }
            let added_much = self.expansions - first_expansion > 16 + visited.len() / 4;
            if self.nodes[root as usize].verdict.is_some() || added_much || self.expansions > last_expansion {
                return;
            }
        }
        for number in visited {
            self.nodes[number as usize].verdict.get_or_insert(ClaimResult::Held);
        }
    }

    fn reach(&mut self, number: u32) {
        if std::mem::replace(&mut self.nodes[number as usize].sweep, self.sweep) != self.sweep {
            self.queue.push_back(number);
        }
    }

    fn reach_children(&mut self, number: u32) {
        for place in 0..self.nodes[number as usize].children.len() {
            self.reach(self.nodes[number as usize].children[place]);
        }
    }

    /// Expands a node, and then again every node that waited for a win that this brings.
    fn revise(&mut self, number: u32) {
        let mut due = vec![number];
        while let Some(number) = due.pop() {
            if self.nodes[number as usize].verdict.is_some() {
                continue;
            }
            let verdict = self.expand(number);
            let node = &mut self.nodes[number as usize];
            node.verdict = verdict;
            match verdict {
                Some(ClaimResult::Won(_)) => {
                    let links =
                        std::iter::successors(node.last_parent, |&link| self.parents[link as usize].1);
                    due.extend(links.map(|link| self.parents[link as usize].0));
                }
                None if node.sweep == self.sweep => self.reach_children(number),
                _ => {}
            }
        }
    }

    /// Gives a verdict from what is known of the node's moves, or else chooses the moves to follow.
    fn expand(&mut self, number: u32) -> Option<ClaimResult> {
        self.expansions += 1;
        let claim = self.nodes[number as usize].claim;
        let successors = claim.view.successors();
        if successors.is_empty() || claim.plies_left == 0 {
            let mated = successors.is_empty() && !claim.attacker_moves && claim.view.is_check();
            return Some(if mated { ClaimResult::Won(0) } else { ClaimResult::Held });
        }
        let (mut wins, mut open) = (Vec::new(), Vec::new());
        for successor in &successors {
            match self.known_after(claim, successor) {
                Some(ClaimResult::Won(plies)) => wins.push(plies_before(successor, plies)),
                Some(ClaimResult::Held) if !claim.attacker_moves => return Some(ClaimResult::Held),
                Some(ClaimResult::Held) => {}
                None => open.push(successor),
            }
        }
        if claim.attacker_moves && (open.is_empty() || !wins.is_empty()) {
            return Some(wins.into_iter().min().map_or(ClaimResult::Held, ClaimResult::Won));
        }
        if !claim.attacker_moves {
            let Some(choice) = open.iter().copied().min_by_key(|successor| self.burden(claim, successor))
            else {
                return wins.into_iter().max().map(ClaimResult::Won);
            };
            open = vec![choice];
        }
        let children = open.iter().map(|successor| self.follow(number, claim.after(successor))).collect();
        self.nodes[number as usize].children = children;
        None
    }

    fn known_after(&self, claim: Claim, successor: &Successor) -> Option<ClaimResult> {
        if successor.replies == 0 {
            return Some(if successor.checks && claim.attacker_moves {
                ClaimResult::Won(0)
            } else {
                ClaimResult::Held
            });
        }
        self.known(claim.after(successor), successor.restarts_clock)
    }

    /// A guess at the work that a defence brings: little if it is followed already, leaves few replies or gains material.
    fn burden(&self, claim: Claim, successor: &Successor) -> i32 {
        const WORTH: [i32; 6] = [4, 6, 6, 8, 12, 0];
        const FOLLOWED: i32 = 4;
        let followed = self.numbers.contains_key(&claim.after(successor));
        let worth = successor
            .view
            .men
            .men()
            .map(|(_, man)| WORTH[man.kind().index()] * if man.moves() { 1 } else { -1 });
        worth.sum::<i32>() + successor.replies as i32 - if followed { FOLLOWED } else { 0 }
    }

    fn follow(&mut self, parent: u32, claim: Claim) -> u32 {
        let child = self.number(claim);
        let earlier = self.nodes[child as usize].last_parent.replace(self.parents.len() as u32);
        self.parents.push((parent, earlier));
        child
    }
}
