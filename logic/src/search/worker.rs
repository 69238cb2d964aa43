//! One thread's part in a search: its position, its notes on the line it is in, and its steps up and down.

use super::correction::{Corrections, Slots};
use super::history::{Context, History, PieceTo};
use super::params;
use super::root::Root;
use super::threads::Team;
use super::time::TimeManager;
use super::tt::TranspositionTable;
use super::{Handicap, MAX_PLY, Progress, Watcher};
use crate::evaluator::Evaluator;
use crate::models::{Bitboard, Move, Score};
use crate::rules::variants::Position;
use arrayvec::ArrayVec;
use std::sync::atomic::Ordering::Relaxed;

/// How often the clock and the watcher are asked: well under a millisecond.
const NODES_PER_POLL: u64 = 1024;
/// Frames before the root's, so that looking back needs no special case.
const LOOK_BACK: usize = 6;

/// What a thread keeps from one search to the next.
pub(crate) struct Memory {
    pub(super) history: History,
    pub(super) corrections: Corrections,
}

impl Memory {
    pub fn new() -> Memory {
        Memory { history: History::new(), corrections: Corrections::new() }
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.corrections.clear();
    }
}

/// Notes on one position of the present line.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The corrected evaluation. There is none in check.
    pub eval: Option<Score>,
    /// The squares that the opponent attacks, once the node has come to its moves.
    pub threats: Bitboard,
    /// The move being searched.
    pub mv: Option<Move>,
    pub piece_to: PieceTo,
    /// By how much that move is reduced.
    pub reduction: i32,
    pub killer: Option<Move>,
    /// How many of the grandparent's grandchildren have failed high.
    pub cutoffs: i32,
}

/// What only the first thread has: it keeps the time and talks to the caller.
pub(super) struct Leader<'a> {
    pub time: TimeManager,
    pub watcher: &'a mut dyn Watcher,
}

pub(super) struct Worker<'a, P: Position> {
    pub position: P,
    evaluator: Box<dyn Evaluator<P>>,
    pub memory: &'a mut Memory,
    pub table: &'a TranspositionTable,
    pub team: &'a Team<'a>,
    pub handicap: Handicap,
    pub leader: Option<Leader<'a>>,
    pub root: Root,
    frames: [Frame; LOOK_BACK + MAX_PLY + 3],
    /// The best line found from each ply.
    pub pv: Vec<ArrayVec<Move, MAX_PLY>>,
    pub iteration: i32,
    /// In this iteration no move is pruned or reduced.
    pub is_exhaustive: bool,
    pub selective_depth: usize,
    /// No null move is tried before this ply, while one is being verified.
    pub first_null_ply: usize,
    pub nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    /// Once set, every score is meaningless, and the nodes return without storing anything.
    pub is_stopped: bool,
}

impl<'a, P: Position> Worker<'a, P> {
    pub fn new(
        position: &P,
        mut evaluator: Box<dyn Evaluator<P>>,
        memory: &'a mut Memory,
        team: &'a Team<'a>,
        leader: Option<Leader<'a>>,
    ) -> Self {
        evaluator.reset(position);
        let (threats, piece_to) = (Bitboard::EMPTY, PieceTo::NONE);
        let frame = Frame { eval: None, threats, mv: None, piece_to, reduction: 0, killer: None, cutoffs: 0 };
        let most_nodes = leader.as_ref().map_or(u64::MAX, |leader| leader.time.most_nodes());
        Worker {
            position: position.recent(),
            evaluator,
            memory,
            table: team.job.table,
            team,
            handicap: team.job.handicap,
            leader,
            root: Root::new(team.job.root_moves),
            frames: [frame; _],
            pv: vec![ArrayVec::new(); MAX_PLY + 2],
            iteration: 0,
            is_exhaustive: false,
            selective_depth: 0,
            first_null_ply: 0,
            nodes: 0,
            nodes_shared: 0,
            next_poll: NODES_PER_POLL.min(most_nodes),
            is_stopped: false,
        }
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[LOOK_BACK + ply]
    }

    /// The frame `ago` plies before `ply`.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, ago: usize) -> &Frame {
        &self.frames[LOOK_BACK + ply - ago]
    }

    /// The history context of the position `ago` plies before the present one, which is at `ply`.
    #[inline(always)]
    pub fn context(&self, ply: usize, ago: usize) -> Context {
        let side = self.position.side_to_move();
        Context {
            side: if ago.is_multiple_of(2) { side } else { !side },
            threats: self.earlier(ply, ago).threats,
            earlier: [1, 2, 4].map(|further| self.earlier(ply, ago + further).piece_to),
        }
    }

    /// Starts to fetch the TT entry of the position after `mv`, or after a pass. Waiting for memory is the
    /// largest single cost of a node, so the sooner the better.
    #[inline(always)]
    pub fn prefetch(&self, mv: Option<Move>) {
        self.table.prefetch(crate::update::likely_key(self.position.record(), mv));
    }

    #[inline(always)]
    pub fn make(&mut self, ply: usize, mv: Move) {
        let piece_to = PieceTo::of(self.position.board(), mv);
        let frame = self.frame(ply);
        (frame.mv, frame.piece_to) = (Some(mv), piece_to);
        let changes = self.position.make(mv);
        self.table.prefetch(self.position.key());
        self.evaluator.made(changes);
        if let Some(change) = self.position.last_pocket_change() {
            self.evaluator.pocket_changed(change);
        }
        self.count_node();
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.position.unmake();
        self.evaluator.unmade();
    }

    /// Undo this with `position.unmake()`: the evaluator need not know, because no piece moves.
    pub fn pass(&mut self, ply: usize) {
        let frame = self.frame(ply);
        (frame.mv, frame.piece_to) = (None, PieceTo::NONE);
        self.position.pass();
        self.table.prefetch(self.position.key());
        self.count_node();
    }

    /// A move that a stopped search makes on its way out is never looked at, and must not overrun a node limit.
    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += u64::from(!self.is_stopped);
    }

    /// The evaluator's own verdict, which the transposition table may keep.
    #[inline(always)]
    pub fn evaluate(&mut self) -> Score {
        self.evaluator.evaluate(&self.position).as_guess()
    }

    #[inline(always)]
    pub fn correction_slots(&self, ply: usize) -> Slots {
        Slots::of(&self.position, [1, 2].map(|ago| self.earlier(ply, ago).piece_to))
    }

    /// What the search has learnt to add to the evaluator's verdict on positions like this.
    #[inline(always)]
    pub fn correction(&self, ply: usize) -> i32 {
        self.memory.corrections.get(self.correction_slots(ply))
    }

    /// Adjusts a verdict by what depends on the game and the search, not on the position alone.
    #[inline(always)]
    pub fn corrected(&self, raw: Score, correction: i32) -> Score {
        let quiet_plies = i32::from(self.position.halfmove_clock()).min(100);
        let faded = Score(raw.0 * (params::fifty_move_fade() - quiet_plies) / params::fifty_move_fade());
        (faded + correction + self.handicap.misjudgement(self.position.key())).as_guess()
    }

    /// The score of a node below the root where the search ends: by the rules, or because it must stop.
    #[inline(always)]
    pub fn final_score(&mut self, ply: usize) -> Option<Score> {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        let position = &self.position;
        if position.special_outcome().is_some() {
            return Some(Score::mated_in(ply));
        }
        if position.move_rule_reached() {
            let is_mate = position.in_check() && position.count_moves() == 0;
            return Some(if is_mate { Score::mated_in(ply) } else { Score::DRAW });
        }
        // Whoever can repeat a position within the search can repeat it again, so once is enough there.
        let is_repeated = position.repetitions().enumerate().any(|(times, ago)| ago < ply || times > 0);
        (self.is_stopped || is_repeated || position.has_dead_material() || ply >= MAX_PLY)
            .then_some(Score::DRAW)
    }

    /// Makes `mv`, and the best line after it, the best line from `ply`.
    #[inline]
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        let (here, below) = self.pv.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(mv);
        here[ply].extend(below[0].iter().copied());
    }

    /// Adds this thread's new nodes to the team's, and returns the sum.
    pub fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.team.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn poll(&mut self) {
        let nodes = self.share_nodes();
        self.next_poll = self.nodes + NODES_PER_POLL;
        self.is_stopped |= self.team.stop.load(Relaxed);
        let Some(Leader { time, watcher }) = self.leader.as_mut().filter(|_| !self.is_stopped) else {
            return;
        };
        let progress = Progress {
            depth: self.iteration as u32,
            nodes,
            elapsed: time.elapsed(),
            current: self.root.current,
            moves_left: self.root.moves.len().saturating_sub(self.root.begun),
            moves: self.root.moves.len(),
        };
        let has_pondered_enough = watcher.new_limits().is_some_and(|limits| time.renew(&limits, nodes));
        self.is_stopped = has_pondered_enough || time.is_used_up(nodes) || watcher.wants_stop(&progress);
        self.next_poll = self.nodes + NODES_PER_POLL.min(time.most_nodes().saturating_sub(nodes));
    }
}
