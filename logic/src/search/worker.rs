//! One search thread: its position, its search stack, and making and unmaking moves.

use super::history::{Context, Corrections, History, PieceTo};
use super::picker::OrderingInfo;
use super::pool::{Shared, ThreadData};
use super::root::Root;
use super::threats::Threats;
use super::time::TimeManager;
use super::tt::TranspositionTable;
use super::{MAX_PLY, Progress, Watcher};
use crate::evaluator::{AnyEvaluator, Evaluator};
use crate::generators::checks::Checks;
use crate::models::{Move, Score};
use crate::variants::Position;
use arrayvec::ArrayVec;
use std::sync::atomic::Ordering::Relaxed;

/// How often the clock and the watcher are polled: well under a millisecond.
const NODES_PER_POLL: u64 = 1024;
/// Frames before the root's, so that looking back needs no special case.
const STACK_OFFSET: usize = 4;

/// One ply of the search stack.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The corrected evaluation. There is none in check.
    pub eval: Option<Score>,
    /// Set when the move loop begins.
    pub context: Context,
    /// The move being searched, its move count, and its history score.
    pub mv: Option<Move>,
    pub move_number: i32,
    pub history: i32,
    pub piece_to: PieceTo,
    /// By how much that move is reduced.
    pub reduction: i32,
    pub killer: Option<Move>,
    /// The cutoff count: fail highs at this ply since the node two plies up was entered.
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

/// What only the main thread has: it manages the time and reports to the caller.
pub(super) struct MainThread<'a> {
    pub time: TimeManager,
    pub watcher: &'a mut dyn Watcher,
}

pub(super) struct Worker<'a, P: Position> {
    pub position: P,
    evaluator: AnyEvaluator,
    pub history: &'a mut History,
    pub corrections: &'a Corrections,
    pub tt: &'a TranspositionTable,
    pub shared: &'a Shared<'a>,
    pub main: Option<MainThread<'a>>,
    pub root: Root,
    frames: [Frame; STACK_OFFSET + MAX_PLY + 3],
    /// The best line found from each ply.
    pub pv: Vec<ArrayVec<Move, MAX_PLY>>,
    pub root_depth: i32,
    pub seldepth: usize,
    /// No null move is tried before this ply, while one is being verified.
    pub nmp_min_ply: usize,
    pub nodes: u64,
    nodes_published: u64,
    next_poll: u64,
    /// Once set, every score is meaningless, and the nodes return without storing anything.
    pub is_stopped: bool,
}

impl<'a, P: Position> Worker<'a, P> {
    /// Runs `work` on a worker at the root `position`.
    pub fn run<T>(
        position: &P,
        shared: &'a Shared<'a>,
        data: &'a mut ThreadData,
        main: Option<MainThread<'a>>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut evaluator = (shared.job.evaluator)(data.evaluator.take());
        evaluator.reset(position);
        let mut worker = Worker {
            position: position.recent(),
            evaluator,
            history: &mut data.history,
            corrections: shared.corrections,
            tt: shared.tt,
            shared,
            main,
            root: Root::new(shared.job.root_moves),
            frames: [Frame::BLANK; _],
            pv: vec![ArrayVec::new(); MAX_PLY + 2],
            root_depth: 0,
            seldepth: 0,
            nmp_min_ply: 0,
            nodes: 0,
            nodes_published: 0,
            next_poll: 0,
            is_stopped: false,
        };
        worker.schedule_poll(0);
        let result = work(&mut worker);
        worker.publish_nodes();
        data.evaluator = Some(worker.evaluator);
        result
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[STACK_OFFSET + ply]
    }

    /// The frame `ago` plies before `ply`.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, ago: usize) -> &Frame {
        &self.frames[STACK_OFFSET + ply - ago]
    }

    /// The moves made one, two and four plies ago.
    #[inline(always)]
    pub fn last_moves(&self, ply: usize) -> [PieceTo; 3] {
        [self.earlier(ply, 1).piece_to, self.earlier(ply, 2).piece_to, self.earlier(ply, 4).piece_to]
    }

    #[inline(always)]
    pub fn ordering(&self, ply: usize) -> OrderingInfo {
        let (board, us) = (self.position.board(), self.position.side_to_move());
        let threats = Threats::against(board, us);
        let context = Context::new(&self.position, threats.all, self.last_moves(ply));
        OrderingInfo { context, threats, checks: Checks::of(board, us) }
    }

    /// Prefetches the TT entry of the position after `mv`, or a null move. Waiting for memory is the
    /// largest single cost of a node, so the sooner the better.
    #[inline(always)]
    pub fn prefetch(&self, mv: Option<Move>) {
        self.tt.prefetch(crate::update::likely_key(self.position.record(), mv));
    }

    #[inline(always)]
    pub fn make(&mut self, ply: usize, mv: Move, number: i32) {
        debug_assert!(ply < MAX_PLY && self.position.is_legal(mv));
        let piece_to = PieceTo::of(&self.position, mv);
        let frame = self.frame(ply);
        (frame.mv, frame.move_number, frame.piece_to) = (Some(mv), number, piece_to);
        let delta = self.position.make(mv);
        self.tt.prefetch(self.position.key());
        Evaluator::<P>::push(&mut self.evaluator, delta);
        self.count_node();
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.position.unmake();
        Evaluator::<P>::pop(&mut self.evaluator);
    }

    /// Makes a null move. Undo it with `position.unmake()`: the evaluator need not know, because no piece moves.
    pub fn make_null(&mut self, ply: usize) {
        debug_assert!(!self.position.in_check());
        let frame = self.frame(ply);
        (frame.mv, frame.piece_to) = (None, PieceTo::NONE);
        self.position.pass();
        self.tt.prefetch(self.position.key());
        self.count_node();
    }

    /// Moves made while a stopped search unwinds are not counted, so that they cannot overrun a node limit.
    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += u64::from(!self.is_stopped);
    }

    /// The raw static evaluation.
    #[inline(always)]
    pub fn evaluate(&mut self) -> Score {
        self.evaluator.evaluate(&self.position).clamp_to_eval()
    }

    /// The PV at `ply` becomes `mv` followed by the child's PV.
    #[inline]
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        let (here, below) = self.pv.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(mv);
        here[ply].extend(below[0].iter().copied());
    }

    /// Adds this thread's new nodes to the shared count, and returns the sum.
    pub fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_published, self.nodes);
        self.shared.nodes.0.fetch_add(new, Relaxed) + new
    }

    #[inline(always)]
    pub fn poll_if_due(&mut self) {
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Polls sooner near a node limit, so that the threads together do not overrun it.
    fn schedule_poll(&mut self, nodes: u64) {
        let limit =
            self.main.as_ref().map_or(self.shared.job.limits.nodes, |main| Some(main.time.max_nodes()));
        let left = limit.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        self.is_stopped |= left == 0 && nodes > 0 || self.main.is_none() && self.shared.stop.0.load(Relaxed);
        self.next_poll = self.nodes + NODES_PER_POLL.min(left.div_ceil(self.shared.threads.pow(2)));
    }

    #[cold]
    fn poll(&mut self) {
        let nodes = self.publish_nodes();
        match &mut self.main {
            _ if self.is_stopped => {}
            Some(MainThread { time, watcher }) => {
                let progress = Progress {
                    depth: self.root_depth as u32,
                    nodes,
                    elapsed: time.elapsed(),
                    current: self.root.current,
                    moves_left: self.root.moves.len().saturating_sub(self.root.begun),
                    moves: self.root.moves.len(),
                };
                let has_pondered_enough =
                    watcher.new_limits().is_some_and(|limits| time.ponder_hit(&limits, nodes));
                self.is_stopped =
                    has_pondered_enough || time.is_past_hard_limit(nodes) || watcher.wants_stop(&progress);
            }
            // The main thread must not wait for every helper's whole time slice before it next sees the clock.
            None if self.shared.is_oversubscribed => std::thread::yield_now(),
            None => {}
        }
        self.schedule_poll(nodes);
    }
}
