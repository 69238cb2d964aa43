//! Solves a position that is not in the tables, by searching until every line ends in them or in a cycle.
//!
//! The goal is always to prove that one side, the attacker, can force mate. The search follows all of the attacker's
//! moves and one of the defender's, breadth first. When that move turns out to lose, the defender picks another. If
//! nothing is left to expand, those choices are a strategy that is never mated. This is the local fixed-point
//! algorithm for safety games. Unlike alpha-beta, it proves draws.

use super::tables::Tables;
use super::{CLOCK_LIMIT, MoveRule, Value};
use logic::models::Piece;
use logic::octad_book::position::{PackedPosition, Successor};
use logic::variants::Position;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The `plies_left` of a goal that ignores the halfmove clock, and the distance of a win that is too slow for any.
const UNLIMITED: u8 = u8::MAX;
/// At this number of nodes the search takes about a gigabyte, and gives up.
const MAX_NODES: usize = 7_000_000;

/// A statement to prove or disprove: the attacker can force mate from this position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goal {
    packed: PackedPosition,
    attacker_moves: bool,
    plies_left: u8,
}

impl Goal {
    /// The side to move wins, however long it takes.
    pub fn win(packed: PackedPosition) -> Goal {
        Goal { packed, attacker_moves: true, plies_left: UNLIMITED }
    }

    /// The side to move loses, however long it takes.
    pub fn loss(packed: PackedPosition) -> Goal {
        Goal { packed, attacker_moves: false, plies_left: UNLIMITED }
    }

    fn after(self, next: &Successor) -> Goal {
        let plies_left = match self.plies_left {
            UNLIMITED => UNLIMITED,
            _ if next.is_zeroing => CLOCK_LIMIT,
            plies => plies - 1,
        };
        Goal { packed: next.packed, attacker_moves: !self.attacker_moves, plies_left }
    }
}

/// The result for a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    /// With an upper bound on the distance to zeroing (DTZ): the plies until mate or a reset of the halfmove clock.
    Proven(u8),
    Disproven,
}

/// The DTZ before a move, given the DTZ after it.
pub fn plies_before(next: &Successor, after: u8) -> u8 {
    match next.is_zeroing {
        true if after <= CLOCK_LIMIT => 1,
        true => UNLIMITED,
        false => after.saturating_add(1),
    }
}

struct ProofNode {
    goal: Goal,
    proof: Option<Proof>,
    /// The unsolved children that are being followed. Empty until the node is expanded.
    children: Box<[u32]>,
    /// The head of a linked list in [`ProofSearch::parents`].
    last_parent: Option<u32>,
    /// The last sweep that reached it.
    sweep: u32,
}

/// The graph of all goals visited so far, which later searches reuse.
pub struct ProofSearch<'a> {
    pub tables: &'a Tables,
    rule: MoveRule,
    nodes: Vec<ProofNode>,
    indices: FxHashMap<Goal, u32>,
    /// Linked lists of parents: a node that waits for a child's result, and the next link.
    parents: Vec<(u32, Option<u32>)>,
    queue: VecDeque<u32>,
    sweep: u32,
    expansions: usize,
}

impl<'a> ProofSearch<'a> {
    pub fn new(tables: &'a Tables, rule: MoveRule) -> ProofSearch<'a> {
        let (nodes, indices, parents, queue) = Default::default();
        ProofSearch { tables, rule, nodes, indices, parents, queue, sweep: 0, expansions: 0 }
    }

    /// Forgets the graph if it is so large that a hard search might run out of nodes.
    pub fn clear_if_large(&mut self) {
        if self.nodes.len() >= MAX_NODES / 8 {
            *self = ProofSearch::new(self.tables, self.rule);
        }
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES
    }

    /// Whether a goal can be reached within `plies_left`, or `None` if about `budget` more nodes do not decide it.
    pub fn prove_within(&mut self, goal: Goal, plies_left: u8, budget: usize) -> Option<bool> {
        match self.known(goal, plies_left == CLOCK_LIMIT).or_else(|| self.prove(goal, budget))? {
            Proof::Disproven => Some(false),
            Proof::Proven(plies) if plies <= plies_left => Some(true),
            // The win that was found is too slow, but there may be a quicker one.
            Proof::Proven(_) => Some(self.prove(Goal { plies_left, ..goal }, budget)? != Proof::Disproven),
        }
    }

    /// Proves or disproves a goal, or returns `None` if about `budget` more nodes do not decide it.
    pub fn prove(&mut self, goal: Goal, budget: usize) -> Option<Proof> {
        if let Some(proof) = self.known(goal, false) {
            return Some(proof);
        }
        let (root, last) = (self.node_for(goal), self.expansions.saturating_add(budget));
        while self.nodes[root as usize].proof.is_none() && self.expansions < last && !self.is_full() {
            self.sweep_from(root, last);
        }
        self.nodes[root as usize].proof
    }

    /// Proves or disproves that a move wins.
    pub fn after_move(&mut self, next: &Successor, budget: usize) -> Option<Proof> {
        let goal = Goal::loss(next.packed);
        self.known(goal, next.is_zeroing).or_else(|| self.prove(goal, budget))
    }

    /// The first of these moves that is proven not to lose. Hard ones are skipped in a first pass.
    pub fn first_safe(&mut self, successors: &[Successor]) -> Option<Successor> {
        [10_000, usize::MAX].into_iter().find_map(|budget| {
            let is_safe =
                |next: &Successor| self.prove(Goal::win(next.packed), budget) == Some(Proof::Disproven);
            successors.iter().copied().find(is_safe)
        })
    }

    /// The result from the tables or from earlier searches. Right after a zeroing move, a table's DTZ does not matter.
    fn known(&self, goal: Goal, is_zeroed: bool) -> Option<Proof> {
        let stored = |goal| self.indices.get(&goal).and_then(|&index| self.nodes[index as usize].proof);
        let Some(value) = self.tables.value(goal.packed, self.rule) else {
            let applies = |proof: &Proof| !matches!(*proof, Proof::Proven(plies) if plies > goal.plies_left);
            let unlimited = stored(Goal { plies_left: UNLIMITED, ..goal }).filter(applies);
            return if goal.plies_left == UNLIMITED { unlimited } else { unlimited.or_else(|| stored(goal)) };
        };
        if value != if goal.attacker_moves { Value::Win } else { Value::Loss } {
            return Some(Proof::Disproven);
        }
        let plies =
            if is_zeroed || self.rule == MoveRule::Ignored { 0 } else { self.tables.distance(goal.packed) };
        Some(if plies <= goal.plies_left { Proof::Proven(plies) } else { Proof::Disproven })
    }

    fn node_for(&mut self, goal: Goal) -> u32 {
        *self.indices.entry(goal).or_insert_with(|| {
            let (proof, children, last_parent, sweep) = Default::default();
            self.nodes.push(ProofNode { goal, proof, children, last_parent, sweep });
            self.nodes.len() as u32 - 1
        })
    }

    /// Follows the current choices from the root. It stops once the graph has grown by a quarter, because by then the
    /// queue is full of lines that no longer matter.
    fn sweep_from(&mut self, root: u32, last_expansion: usize) {
        self.sweep += 1;
        self.queue.clear();
        self.enqueue(root);
        let (first_expansion, mut visited) = (self.expansions, Vec::new());
        while let Some(index) = self.queue.pop_front() {
            let node = &self.nodes[index as usize];
            if node.proof.is_some() {
                continue;
            }
            visited.push(index);
            if node.children.is_empty() {
                self.expand_and_propagate(index);
            } else {
                self.enqueue_children(index);
            }
            let has_grown = self.expansions - first_expansion > 16 + visited.len() / 4;
            if self.nodes[root as usize].proof.is_some() || has_grown || self.expansions > last_expansion {
                return;
            }
        }
        for index in visited {
            self.nodes[index as usize].proof.get_or_insert(Proof::Disproven);
        }
    }

    fn enqueue(&mut self, index: u32) {
        if std::mem::replace(&mut self.nodes[index as usize].sweep, self.sweep) != self.sweep {
            self.queue.push_back(index);
        }
    }

    fn enqueue_children(&mut self, index: u32) {
        for child in 0..self.nodes[index as usize].children.len() {
            self.enqueue(self.nodes[index as usize].children[child]);
        }
    }

    /// Expands a node and, if that proves it, revisits its parents.
    fn expand_and_propagate(&mut self, index: u32) {
        let mut stack = vec![index];
        while let Some(index) = stack.pop() {
            if self.nodes[index as usize].proof.is_some() {
                continue;
            }
            let proof = self.expand(index);
            let node = &mut self.nodes[index as usize];
            node.proof = proof;
            match proof {
                Some(Proof::Proven(_)) => {
                    let links =
                        std::iter::successors(node.last_parent, |&link| self.parents[link as usize].1);
                    stack.extend(links.map(|link| self.parents[link as usize].0));
                }
                None if node.sweep == self.sweep => self.enqueue_children(index),
                _ => {}
            }
        }
    }

    /// Solves the node from its children's known results, or else chooses the children to follow.
    fn expand(&mut self, index: u32) -> Option<Proof> {
        self.expansions += 1;
        let goal = self.nodes[index as usize].goal;
        let successors = goal.packed.successors();
        if successors.is_empty() || goal.plies_left == 0 {
            let mated = successors.is_empty() && !goal.attacker_moves && goal.packed.unpack().in_check();
            return Some(if mated { Proof::Proven(0) } else { Proof::Disproven });
        }
        let (mut wins, mut open) = (Vec::new(), Vec::new());
        for next in &successors {
            match self.known_after(goal, next) {
                Some(Proof::Proven(plies)) => wins.push(plies_before(next, plies)),
                Some(Proof::Disproven) if !goal.attacker_moves => return Some(Proof::Disproven),
                Some(Proof::Disproven) => {}
                None => open.push(next),
            }
        }
        if goal.attacker_moves && (open.is_empty() || !wins.is_empty()) {
            return Some(wins.into_iter().min().map_or(Proof::Disproven, Proof::Proven));
        }
        if !goal.attacker_moves {
            let Some(choice) = open.iter().copied().min_by_key(|next| self.estimated_cost(goal, next)) else {
                return wins.into_iter().max().map(Proof::Proven);
            };
            open = vec![choice];
        }
        let children = open.iter().map(|next| self.add_edge(index, goal.after(next))).collect();
        self.nodes[index as usize].children = children;
        None
    }

    fn known_after(&self, goal: Goal, next: &Successor) -> Option<Proof> {
        if next.replies == 0 {
            let is_mate = next.gives_check && goal.attacker_moves;
            return Some(if is_mate { Proof::Proven(0) } else { Proof::Disproven });
        }
        self.known(goal.after(next), next.is_zeroing)
    }

    /// The defender prefers moves that are already in the graph, leave few replies or win material.
    fn estimated_cost(&self, goal: Goal, next: &Successor) -> i32 {
        const PIECE_VALUES: [i32; 6] = [4, 6, 6, 8, 12, 0];
        const KNOWN_BONUS: i32 = 4;
        let is_known = self.indices.contains_key(&goal.after(next));
        let value = |piece: Piece| PIECE_VALUES[piece.kind().index()] * piece.color().pick(1, -1);
        let material: i32 = next.packed.board.pieces().map(|(_, piece)| value(piece)).sum();
        material + next.replies as i32 - if is_known { KNOWN_BONUS } else { 0 }
    }

    fn add_edge(&mut self, parent: u32, goal: Goal) -> u32 {
        let child = self.node_for(goal);
        let earlier = self.nodes[child as usize].last_parent.replace(self.parents.len() as u32);
        self.parents.push((parent, earlier));
        child
    }
}
