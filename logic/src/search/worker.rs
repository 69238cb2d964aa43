//! One thread's part in a search: its position, its notes on the line it is in, and its steps up and down.

use super::correction::Corrections;
use super::history::{Context, History, PieceTo};
use super::pages::Zeroable;
use super::picker::Scene;
use super::root::Root;
use super::threads::Team;
use super::threats::Threats;
use super::time::TimeManager;
use super::tt::TranspositionTable;
use super::{Handicap, MAX_PLY, Progress, Watcher};
use crate::evaluator::{self, Evaluator};
use crate::generators::checks::Checks;
use crate::models::{Move, Score};
use crate::variants::Position;
use arrayvec::ArrayVec;
use std::sync::atomic::Ordering::Relaxed;

/// How often the clock and the watcher are asked: well under a millisecond.
const NODES_PER_POLL: u64 = 1024;
/// Frames before the root's, so that looking back needs no special case.
const LOOK_BACK: usize = 4;

/// What a thread keeps from one search to the next. It starts as zeros, in [`super::Pages`].
pub(crate) struct Memory {
    pub(super) history: History,
    pub(super) corrections: Corrections,
}

// SAFETY: both consist of arrays of integers.
#[allow(unsafe_code)]
unsafe impl Zeroable for Memory {}

/// Notes on one position of the present line.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The corrected evaluation. There is none in check.
    pub eval: Option<Score>,
    /// Set once the node has come to its moves.
    pub context: Context,
    /// The move being searched, its place in the order, and its history.
    pub mv: Option<Move>,
    pub move_number: i32,
    pub history: i32,
    pub piece_to: PieceTo,
    /// By how much that move is reduced.
    pub reduction: i32,
    pub killer: Option<Move>,
    /// How many of the grandparent's grandchildren have failed high.
    pub cutoffs: i32,
}

impl Frame {
    const BLANK: Frame = Frame {
        eval: None,
        context: Context::NONE,
        mv: None,
        move_number: 0,
        history: 0,
        piece_to: PieceTo::NONE,
        reduction: 0,
        killer: None,
        cutoffs: 0,
    };

    #[inline(always)]
    pub fn quiet_move(&self) -> Option<Move> {
        self.mv.filter(|mv| !mv.is_noisy())
    }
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
    /// The root is an elementary mate, where the evaluation is right as it stands and zugzwang is the method.
    pub is_finishing: bool,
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
            frames: [Frame::BLANK; _],
            pv: vec![ArrayVec::new(); MAX_PLY + 2],
            iteration: 0,
            is_exhaustive: false,
            is_finishing: position
                .as_chess()
                .is_some_and(|chess| evaluator::is_elementary_win(chess.board())),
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

    /// The moves made one, two and four plies ago.
    #[inline(always)]
    pub fn last_moves(&self, ply: usize) -> [PieceTo; 3] {
        [self.earlier(ply, 1).piece_to, self.earlier(ply, 2).piece_to, self.earlier(ply, 4).piece_to]
    }

    #[inline(always)]
    pub fn scene(&self, ply: usize) -> Scene {
        let (board, us) = (self.position.board(), self.position.side_to_move());
        let threats = Threats::against(board, us);
        let context = Context::new(&self.position, threats.all, self.last_moves(ply));
        Scene { context, threats, checks: Checks::of(board, us) }
    }

    /// Starts to fetch the TT entry of the position after `mv`, or after a pass. Waiting for memory is the
    /// largest single cost of a node, so the sooner the better.
    #[inline(always)]
    pub fn prefetch(&self, mv: Option<Move>) {
        self.table.prefetch(crate::update::likely_key(self.position.record(), mv));
    }

    #[inline(always)]
    pub fn make(&mut self, ply: usize, mv: Move, number: i32) {
        let piece_to = PieceTo::of(&self.position, mv);
        let frame = self.frame(ply);
        (frame.mv, frame.move_number, frame.piece_to) = (Some(mv), number, piece_to);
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

    #[inline(always)]
    pub fn poll_if_due(&mut self) {
        if self.nodes >= self.next_poll {
            self.poll();
        }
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
