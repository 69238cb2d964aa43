//! Generates the engine's book: a small strategy that never loses, and wins whenever it can.

use crate::octad::search::{Goal, Proof, ProofSearch, plies_before};
use crate::octad::{CLOCK_LIMIT, MoveRule, Tables, Value};
use logic::octad_book::key_set;
use logic::octad_book::mate::{self, SHORT_MATE_MOVES};
use logic::octad_book::position::{PackedPosition, Successor};
use logic::variants::{Octad, Position};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::VecDeque;

/// Every position up to this ply is covered, whoever played the moves, so that games may start from short openings.
const OPENING_PLIES: u8 = 4;
/// Before this ply, moves are chosen for their traps. Doing so throughout would make the book too large.
const TRAP_PLIES: u8 = 10;
/// The node budget for optional searches.
const QUICK_BUDGET: usize = 2_000;

/// The data for [`logic::octad_book`], or `None` if the search cannot solve a position that it needs.
pub fn generate_book(tables: &Tables) -> Option<Vec<u8>> {
    let (wins, draws) =
        (ProofSearch::new(tables, MoveRule::Respected), ProofSearch::new(tables, MoveRule::Ignored));
    let (short_mates, seen, queue) = Default::default();
    let mut generator = BookGenerator { tables, wins, draws, short_mates, seen, queue };
    generator.add_openings()?;
    let (mut choices, mut drawn) = (Vec::new(), Vec::new());
    while let Some((packed, ply)) = generator.queue.pop_front() {
        let choice = if generator.is_won(packed)? {
            let choice = generator.winning_move(packed)?;
            choices.push((packed, choice.packed));
            choice
        } else {
            drawn.push(packed);
            generator.drawing_move(packed, ply < TRAP_PLIES)?
        };
        generator.add_replies(choice.packed, ply.saturating_add(2));
    }
    for packed in drawn {
        choices.extend(generator.best_covered_moves(packed).into_iter().map(|next| (packed, next)));
    }
    let key = |(packed, next): (PackedPosition, PackedPosition)| {
        packed.book_keys()?.nth(packed.successors().iter().position(|successor| successor.packed == next)?)
    };
    let mut keys = choices.into_iter().map(key).collect::<Option<Vec<_>>>()?;
    keys.sort_unstable();
    Some(key_set::encode(&keys))
}

struct BookGenerator<'a> {
    tables: &'a Tables,
    wins: ProofSearch<'a>,
    draws: ProofSearch<'a>,
    /// Caches whether a position has a short mate.
    short_mates: FxHashMap<PackedPosition, bool>,
    /// The positions that have a move, or are in the queue for one.
    seen: FxHashSet<PackedPosition>,
    /// Each with the ply at which it was first met.
    queue: VecDeque<(PackedPosition, u8)>,
}

impl BookGenerator<'_> {
    fn add_openings(&mut self) -> Option<()> {
        let mut layer = vec![PackedPosition::of(&Octad::start())];
        for ply in 0..=OPENING_PLIES {
            for &packed in &layer {
                if self.draws.prove(Goal::loss(packed), usize::MAX)? == Proof::Disproven {
                    self.add(packed, ply);
                }
            }
            layer = layer.iter().flat_map(|packed| packed.successors()).map(|next| next.packed).collect();
            layer.sort_unstable();
            layer.dedup();
        }
        Some(())
    }

    fn add(&mut self, packed: PackedPosition, ply: u8) {
        if !self.is_covered(packed) {
            self.seen.insert(packed);
            self.queue.push_back((packed, ply));
        }
    }

    fn add_replies(&mut self, packed: PackedPosition, ply: u8) {
        packed.successors().iter().for_each(|reply| self.add(reply.packed, ply));
    }

    /// True if the side to move needs no further entry: it has one, or a short mate, or the game is drawn.
    fn is_covered(&mut self, packed: PackedPosition) -> bool {
        if self.seen.contains(&packed) {
            return true;
        }
        let mut position = packed.unpack();
        if let Some(outcome) = position.outcome() {
            return outcome.winner.is_none();
        }
        let find_mate =
            || (1..=SHORT_MATE_MOVES).any(|moves| mate::is_won(&mut position, moves, MoveRule::Ignored));
        self.tables.value(packed, MoveRule::Ignored).is_none_or(|value| value == Value::Win)
            && *self.short_mates.entry(packed).or_insert_with(find_mate)
    }

    /// Estimates the entries that a move adds. Positions with more pieces have larger subtrees.
    fn cost(&mut self, next: &Successor) -> u32 {
        let replies = next.packed.successors().into_iter().map(|reply| reply.packed);
        replies.filter(|&packed| !self.is_covered(packed)).map(|packed| 1 << packed.board.count()).sum()
    }

    fn is_won(&mut self, packed: PackedPosition) -> Option<bool> {
        self.wins.prove_within(Goal::win(packed), CLOCK_LIMIT, usize::MAX)
    }

    /// The number of replies to a move that a quick search shows to lose.
    fn traps(&mut self, next: &Successor) -> usize {
        let replies = logic::octad_book::position::successors(&mut next.packed.unpack());
        let loses = |reply: &&Successor| {
            self.wins.prove_within(Goal::win(reply.packed), CLOCK_LIMIT, QUICK_BUDGET) == Some(true)
        };
        replies.iter().filter(loses).count()
    }

    /// Only the moves with the lowest distance to zeroing are sure to make progress within the 25-move rule.
    fn winning_move(&mut self, packed: PackedPosition) -> Option<Successor> {
        let plies = |next: Successor| match self.wins.after_move(&next, QUICK_BUDGET)? {
            Proof::Proven(plies) => Some((plies_before(&next, plies), next)),
            Proof::Disproven => None,
        };
        let mut wins: Vec<_> = packed.successors().into_iter().filter_map(plies).collect();
        let fewest = wins.iter().map(|&(plies, _)| plies).min().filter(|&plies| plies <= CLOCK_LIMIT)?;
        wins.retain(|&(plies, _)| plies == fewest);
        wins.into_iter().map(|(_, next)| next).min_by_key(|next| self.cost(next))
    }

    fn drawing_move(&mut self, packed: PackedPosition, sets_traps: bool) -> Option<Successor> {
        let mut successors = packed.successors();
        successors.retain(|next| self.tables.value(next.packed, MoveRule::Ignored) != Some(Value::Win));
        successors.sort_by_cached_key(|next| {
            (Reverse(if sets_traps { self.traps(next) } else { 0 }), self.cost(next))
        });
        self.draws.first_safe(&successors)
    }

    /// A move whose every reply is covered is safe, because no covered position is lost.
    fn best_covered_moves(&mut self, packed: PackedPosition) -> Vec<PackedPosition> {
        let mut known = packed.successors();
        known.retain(|next| next.packed.successors().iter().all(|reply| self.is_covered(reply.packed)));
        let traps: Vec<usize> = known.iter().map(|next| self.traps(next)).collect();
        let most = traps.iter().max();
        known
            .iter()
            .zip(&traps)
            .filter(|&(_, traps)| Some(traps) == most)
            .map(|(next, _)| next.packed)
            .collect()
    }
}
