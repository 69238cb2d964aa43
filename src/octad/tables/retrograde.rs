//! Solves one material backwards from its mates and from the moves that lead to finished tables.

use super::king_pairs::KingPairs;
use super::material::Material;
use super::steps::{self, Route, Step};
use super::values::{Prospects, Values};
use super::{Table, Tables};
use crate::octad::{CLOCK_LIMIT, MoveRule};
use logic::octad_book::placement::{Placement, Symmetry};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A move that leaves the clock running.
struct Link {
    to: u32,
    symmetry: Symmetry,
    route: Route,
}

struct Node {
    links: Range<usize>,
    /// What the moves that restart the clock achieve, with the 25-move rule and without.
    exits: [Prospects; 2],
    /// The positions that have a move.
    mobile: KingPairs,
}

/// The work on a material and its turned twin, which lead into each other. The twin's placements come second.
pub struct Retrograde {
    placements: [Vec<Placement>; 2],
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// A position counts as drawn until it is shown to be won or lost.
    values: Vec<Values>,
}

impl Retrograde {
    /// Links the placements and finds the mates. The tables that captures and pawn moves lead to must be there.
    pub fn new(tables: &Tables, material: Material) -> Retrograde {
        let twin = if material.turned() == material { Vec::new() } else { material.turned().placements() };
        let placements = [material.placements(), twin];
        let all = placements.concat();
        let numbers: FxHashMap<Placement, u32> = all.iter().copied().zip(0..).collect();
        let values = all.iter().map(|&placement| Values::drawn(steps::legal_kings(placement))).collect();
        let mut work = Retrograde { placements, nodes: Vec::new(), links: Vec::new(), values };
        all.into_iter().for_each(|placement| work.add_node(tables, &numbers, placement));
        work
    }

    fn add_node(&mut self, tables: &Tables, numbers: &FxHashMap<Placement, u32>, placement: Placement) {
        let first_link = self.links.len();
        let (mut exits, mut mobile) = ([Prospects::default(); 2], KingPairs::NONE);
        steps::for_each_step(placement, |step| {
            let legal_after = if step.restarts_clock {
                let after = values_after(tables, step);
                exits.iter_mut().zip(after).for_each(|(exits, after)| exits.add(step.route, after));
                after[0].legal()
            } else {
                let (after, symmetry) = step.after.canonical();
                let to = numbers[&after];
                self.links.push(Link { to, symmetry, route: step.route });
                self.values[to as usize].legal().before(symmetry)
            };
            mobile |= step.route.origins(legal_after);
        });
        let (mobile, values) = (mobile.turned(), &mut self.values[self.nodes.len()]);
        let out_of_check = steps::legal_kings(placement.turned()).turned();
        values.not_lost = values.not_lost & (mobile | out_of_check);
        self.nodes.push(Node { links: first_link..self.links.len(), exits, mobile });
    }

    /// The material's table and its twin's, which is empty if the material is its own twin.
    pub fn into_tables(mut self) -> [Table; 2] {
        self.run(MoveRule::Respected, |_, _, _| {});
        let mut ruled = self.values.clone();
        self.run(MoveRule::Ignored, |_, _, _| {});
        let [own, twin] = self.placements;
        let twin_table = Table::new(twin, ruled.split_off(own.len()), self.values.split_off(own.len()));
        [Table::new(own, ruled, self.values), twin_table]
    }

    /// For each won or lost position of the material, the plies of best play until mate or a restart of the clock.
    pub fn into_distances(mut self) -> Vec<[u8; 256]> {
        let mut distances = vec![[0; 256]; self.placements[0].len()];
        self.run(MoveRule::Respected, |number, plies, decided| {
            if let Some(distances) = distances.get_mut(number) {
                decided.for_each(|pair| distances[usize::from(pair)] = plies as u8);
            }
        });
        distances
    }

    /// Round `n` decides the positions that need `n` plies, and tells `observe` of them.
    fn run(&mut self, rule: MoveRule, mut observe: impl FnMut(usize, usize, KingPairs)) {
        let rounds = if rule == MoveRule::Respected { usize::from(CLOCK_LIMIT) } else { usize::MAX };
        let mut stale = vec![true; self.nodes.len()];
        for round in 1..=rounds {
            let due = (0..stale.len()).filter(|&number| std::mem::take(&mut stale[number]));
            let changes: Vec<_> =
                due.filter_map(|number| Some((number, self.revised(number, rule)?))).collect();
            if changes.is_empty() {
                break;
            }
            for (number, values) in changes {
                observe(number, round, self.values[number].draws() & !values.draws());
                self.values[number] = values;
                self.predecessors(number).for_each(|earlier| stale[earlier] = true);
            }
        }
    }

    /// A move that leaves the clock running can be taken back by the same side, if the turn is given back to it.
    fn predecessors(&self, number: usize) -> impl Iterator<Item = usize> {
        // The first link is the king's step, which changes nothing in a placement but the turn.
        let turned = |number: usize| self.links[self.nodes[number].links.start].to as usize;
        self.links[self.nodes[turned(number)].links.clone()].iter().map(move |link| turned(link.to as usize))
    }

    /// A placement's values after looking one move ahead, if that changes them.
    fn revised(&self, number: usize, rule: MoveRule) -> Option<Values> {
        let (node, old) = (&self.nodes[number], self.values[number]);
        let open = old.draws() & node.mobile;
        if open.is_empty() {
            return None;
        }
        let mut prospects = node.exits[rule as usize];
        for link in &self.links[node.links.clone()] {
            prospects.add(link.route, self.values[link.to as usize].before(link.symmetry));
        }
        let (won, lost) = (open & prospects.wins.turned(), open & !prospects.holds.turned());
        (!(won | lost).is_empty())
            .then(|| Values { not_won: old.not_won & !won, not_lost: old.not_lost & !lost })
    }
}

/// The values after a move that restarts the clock, with the 25-move rule and without.
#[inline]
fn values_after(tables: &Tables, step: Step) -> [Values; 2] {
    let stored = tables.values(step.after);
    let Some(skipped) = step.skipped else { return stored };
    let captures: Vec<Step> = steps::steps_in_passing(step.after, skipped).collect();
    if captures.is_empty() {
        return stored;
    }
    let mut others = Vec::new();
    steps::for_each_step(step.after, |other| others.push(other));
    // Where a capture en passant is the only move, the stalemate that the table holds is no way out.
    let forced = playable(&captures) & !playable(&others);
    [0, 1].map(|rule| {
        let mut prospects = Prospects::default();
        captures.iter().for_each(|capture| prospects.add(capture.route, tables.values(capture.after)[rule]));
        let Values { not_won, not_lost } = stored[rule];
        let not_lost = not_lost & !forced | stored[rule].legal() & prospects.holds.turned();
        Values { not_won: not_won & !prospects.wins.turned(), not_lost }
    })
}

/// Where at least one of these moves is legal.
fn playable(moves: &[Step]) -> KingPairs {
    let origins = moves.iter().map(|step| step.route.origins(steps::legal_kings(step.after)));
    origins.fold(KingPairs::NONE, |all, more| all | more).turned()
}
