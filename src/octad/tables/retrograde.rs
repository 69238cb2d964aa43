//! Retrograde analysis of one material signature, from its mates and from the zeroing moves into finished tables.

use super::king_pairs::KingPairs;
use super::material::Signature;
use super::moves::{self, Route, TableMove};
use super::wdl::{MoveResults, WdlSets};
use super::{MaterialTable, Tables};
use crate::octad::{CLOCK_LIMIT, MoveRule};
use logic::octad_book::board::{PackedBoard, Symmetry};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A move that is not zeroing, and so stays within the analysis.
struct Edge {
    to: u32,
    symmetry: Symmetry,
    route: Route,
}

struct BoardNode {
    edges: Range<usize>,
    /// The results of the zeroing moves, with the 25-move rule and without.
    zeroing: [MoveResults; 2],
    /// The positions that have a move.
    has_move: KingPairs,
}

/// The analysis of a signature and of its colour-swapped counterpart, which lead into each other and are stored in
/// that order.
pub struct Retrograde {
    boards: [Vec<PackedBoard>; 2],
    nodes: Vec<BoardNode>,
    edges: Vec<Edge>,
    /// A position counts as drawn until it is shown to be won or lost.
    values: Vec<WdlSets>,
}

impl Retrograde {
    /// Builds the move graph and finds the mates. The tables that captures and pawn moves lead to must be finished.
    pub fn new(tables: &Tables, material: Signature) -> Retrograde {
        let swapped =
            if material.swap_sides() == material { Vec::new() } else { material.swap_sides().boards() };
        let boards = [material.boards(), swapped];
        let all = boards.concat();
        let indices: FxHashMap<PackedBoard, u32> = all.iter().copied().zip(0..).collect();
        let values = all.iter().map(|&board| WdlSets::drawn(moves::legal_kings(board))).collect();
        let mut analysis = Retrograde { boards, nodes: Vec::new(), edges: Vec::new(), values };
        all.into_iter().for_each(|board| analysis.add_node(tables, &indices, board));
        analysis
    }

    fn add_node(&mut self, tables: &Tables, indices: &FxHashMap<PackedBoard, u32>, board: PackedBoard) {
        let first_edge = self.edges.len();
        let (mut zeroing, mut has_move) = ([MoveResults::default(); 2], KingPairs::NONE);
        moves::for_each_move(board, |mv| {
            let legal_after = if mv.is_zeroing {
                let after = values_after(tables, mv);
                zeroing.iter_mut().zip(after).for_each(|(zeroing, after)| zeroing.add(mv.route, after));
                after[0].legal()
            } else {
                let (after, symmetry) = mv.after.canonical();
                let to = indices[&after];
                self.edges.push(Edge { to, symmetry, route: mv.route });
                self.values[to as usize].legal().untransform(symmetry)
            };
            has_move = has_move | mv.route.origins(legal_after);
        });
        let (has_move, values) = (has_move.swap_sides(), &mut self.values[self.nodes.len()]);
        let out_of_check = moves::legal_kings(board.swap_sides()).swap_sides();
        values.not_lost = values.not_lost & (has_move | out_of_check);
        self.nodes.push(BoardNode { edges: first_edge..self.edges.len(), zeroing, has_move });
    }

    /// The tables of the signature and of its counterpart. The second is empty if the signature is symmetric.
    pub fn into_tables(mut self) -> [MaterialTable; 2] {
        self.run(MoveRule::Respected, |_, _, _| {});
        let mut with_rule = self.values.clone();
        self.run(MoveRule::Ignored, |_, _, _| {});
        let [own, swapped] = self.boards;
        let swapped_table =
            MaterialTable::new(swapped, with_rule.split_off(own.len()), self.values.split_off(own.len()));
        [MaterialTable::new(own, with_rule, self.values), swapped_table]
    }

    /// The DTZ of each won or lost position of the signature.
    pub fn into_distances(mut self) -> Vec<[u8; 256]> {
        let mut distances = vec![[0; 256]; self.boards[0].len()];
        self.run(MoveRule::Respected, |index, plies, decided| {
            if let Some(distances) = distances.get_mut(index) {
                decided.for_each(|pair| distances[usize::from(pair)] = plies as u8);
            }
        });
        distances
    }

    /// Iteration `n` solves the positions with a DTZ of `n`, and passes them to `on_solved`.
    fn run(&mut self, rule: MoveRule, mut on_solved: impl FnMut(usize, usize, KingPairs)) {
        let rounds = if rule == MoveRule::Respected { usize::from(CLOCK_LIMIT) } else { usize::MAX };
        let mut dirty = vec![true; self.nodes.len()];
        for round in 1..=rounds {
            let pending = (0..dirty.len()).filter(|&index| std::mem::take(&mut dirty[index]));
            let changes: Vec<_> =
                pending.filter_map(|index| Some((index, self.updated(index, rule)?))).collect();
            if changes.is_empty() {
                break;
            }
            for (index, values) in changes {
                on_solved(index, round, self.values[index].draws() & !values.draws());
                self.values[index] = values;
                self.predecessors(index).for_each(|earlier| dirty[earlier] = true);
            }
        }
    }

    /// Non-zeroing moves are reversible, so the predecessors are the successors with the side to move swapped.
    fn predecessors(&self, index: usize) -> impl Iterator<Item = usize> {
        // The first edge is the king's move, which changes nothing but the side to move.
        let other_side = |index: usize| self.edges[self.nodes[index].edges.start].to as usize;
        self.edges[self.nodes[other_side(index)].edges.clone()]
            .iter()
            .map(move |edge| other_side(edge.to as usize))
    }

    /// A board's values after looking one move ahead, if that changes them.
    fn updated(&self, index: usize, rule: MoveRule) -> Option<WdlSets> {
        let (node, old) = (&self.nodes[index], self.values[index]);
        let open = old.draws() & node.has_move;
        if open.is_empty() {
            return None;
        }
        let mut results = node.zeroing[rule as usize];
        for edge in &self.edges[node.edges.clone()] {
            results.add(edge.route, self.values[edge.to as usize].untransform(edge.symmetry));
        }
        let (won, lost) = (open & results.wins.swap_sides(), open & !results.holds.swap_sides());
        (!(won | lost).is_empty())
            .then(|| WdlSets { not_won: old.not_won & !won, not_lost: old.not_lost & !lost })
    }
}

/// The values after a zeroing move, with the 25-move rule and without.
#[inline]
fn values_after(tables: &Tables, mv: TableMove) -> [WdlSets; 2] {
    let stored = tables.values(mv.after);
    let Some(en_passant) = mv.en_passant else { return stored };
    let captures: Vec<TableMove> = moves::en_passant_moves(mv.after, en_passant).collect();
    if captures.is_empty() {
        return stored;
    }
    let mut others = Vec::new();
    moves::for_each_move(mv.after, |other| others.push(other));
    // If en passant is the only legal move, the stalemate that the table stores does not apply.
    let forced = has_legal_move(&captures) & !has_legal_move(&others);
    [0, 1].map(|rule| {
        let mut results = MoveResults::default();
        captures.iter().for_each(|capture| results.add(capture.route, tables.values(capture.after)[rule]));
        let WdlSets { not_won, not_lost } = stored[rule];
        let not_lost = not_lost & !forced | stored[rule].legal() & results.holds.swap_sides();
        WdlSets { not_won: not_won & !results.wins.swap_sides(), not_lost }
    })
}

/// Where at least one of these moves is legal.
fn has_legal_move(moves: &[TableMove]) -> KingPairs {
    let origins = moves.iter().map(|mv| mv.route.origins(moves::legal_kings(mv.after)));
    origins.fold(KingPairs::NONE, |all, more| all | more).swap_sides()
}
