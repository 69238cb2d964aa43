//! The levels' own search: a small alpha-beta that overlooks moves, and leans towards those that people like.
//!
//! It shares no rules or tables with the main search, so tuning that one leaves the ratings up to 2000 alone. It also keeps nothing
//! between moves, so pondering, hints and the hash size have no effect on its choice.

use super::{Skill, policy};
use crate::containers::MoveList;
use crate::evaluator::{Evaluator, Material, Scale};
use crate::generators::{Wanted, attacks};
use crate::models::{Bound, Kind, Move, Score};
use crate::search::{Line, Progress, Report, TimeManager, Watcher};
use crate::variants::Position;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

const MAX_DEPTH: u32 = 20;
const MAX_PLY: usize = 40;
const POLL_NODES: u64 = 1024;
/// The margin of reverse futility pruning, per ply.
const RFP_MARGIN: i32 = 120;
/// Beyond about this lead, in centipawns, a player cares less and less about another pawn.
const DECISIVE_LEAD: f64 = 300.0;

/// A root move, with the centipawns that are added to its utility before it is compared with the others.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    pub bias: f64,
}

impl Candidate {
    /// No bias outweighs a mate that the search has seen.
    fn utility(self, score: Score) -> f64 {
        let centipawns = f64::from(score.0);
        if score.is_decisive() {
            centipawns
        } else {
            DECISIVE_LEAD * (centipawns / DECISIVE_LEAD).asinh() + self.bias
        }
    }

    /// The score that this move must exceed to beat `utility`.
    fn alpha(self, utility: f64) -> Score {
        let score = Score(utility as i32);
        let lead = DECISIVE_LEAD * ((utility - self.bias) / DECISIVE_LEAD).sinh();
        if score.is_decisive() { score } else { Score(lead as i32).clamp_to_eval() }
    }
}

pub struct Search<'a, P, E> {
    position: P,
    evaluator: E,
    skill: Skill,
    /// The seed for which moves are overlooked.
    seed: u64,
    time: TimeManager,
    watcher: &'a mut dyn Watcher,
    /// The best move of each position so far, which the next iteration tries first.
    best_moves: FxHashMap<u64, Move>,
    /// Cutoffs by piece and target square.
    history: [[i32; 64]; 12],
    progress: Progress,
    /// The node count at which the search stops. It drops to 0 when the time is up or the watcher says so.
    max_nodes: u64,
    seldepth: usize,
}

impl<'a, P: Position, E: Evaluator<P>> Search<'a, P, E> {
    pub fn new(
        position: &P,
        mut evaluator: E,
        skill: Skill,
        seed: u64,
        time: TimeManager,
        watcher: &'a mut dyn Watcher,
    ) -> Self {
        evaluator.reset(position);
        let (position, max_nodes, history) = (position.recent(), time.max_nodes(), [[0; 64]; 12]);
        let (best_moves, progress, seldepth) = Default::default();
        Search {
            position,
            evaluator,
            skill,
            seed,
            time,
            watcher,
            best_moves,
            history,
            progress,
            max_nodes,
            seldepth,
        }
    }

    /// Deepens until the skill's nodes are spent or a limit is reached. The first line has the chosen move.
    pub fn run(mut self, mut candidates: Vec<Candidate>, multi_pv: usize, scale: Scale) -> Report {
        let mut lines =
            vec![Line { score: self.evaluate(), bound: Bound::Exact, moves: vec![candidates[0].mv] }];
        let (hard_limit, mut report) = (self.max_nodes, Report::default());
        self.progress.moves = candidates.len();
        for depth in 1..=self.time.max_depth().min(MAX_DEPTH) {
            self.progress.depth = depth;
            match self.search_root(&mut candidates, depth) {
                Some(line) => lines = vec![line],
                None if depth > 1 => break,
                None => {}
            }
            report = self.report(depth, &lines, scale);
            self.max_nodes = self.max_nodes.min(self.skill.nodes.max(1));
            if self.is_stopped() || lines[0].score.is_win() {
                break;
            }
        }
        // Further lines come after the choice, so that they cannot change it.
        if multi_pv > 1 && self.max_nodes > 0 {
            self.max_nodes = hard_limit;
            for rank in 1..multi_pv.min(candidates.len()) {
                let line = self.search_root(&mut candidates[rank..], report.depth);
                lines.extend(line.filter(|_| !self.is_stopped()));
            }
            report = self.report(report.depth, &lines, scale);
        }
        Report { nodes: self.progress.nodes, ..report }
    }

    fn report(&mut self, depth: u32, lines: &[Line], scale: Scale) -> Report {
        let lines =
            lines.iter().map(|line| Line { score: scale.normalize(line.score), ..line.clone() }).collect();
        let (seldepth, nodes, elapsed) =
            (self.seldepth.max(1) as u32, self.progress.nodes, self.time.elapsed());
        let report = Report { depth, seldepth, nodes, elapsed, lines, scale, ..Report::default() };
        self.watcher.report(&report);
        report
    }

    fn is_stopped(&self) -> bool {
        self.progress.nodes >= self.max_nodes
    }

    fn poll(&mut self) {
        self.progress.elapsed = self.time.elapsed();
        let wants_stop = self.watcher.wants_stop(&self.progress);
        if let Some(limits) = self.watcher.new_limits() {
            self.time.ponder_hit(&limits, self.progress.nodes);
        }
        if wants_stop || self.time.is_past_hard_limit(self.progress.nodes) {
            self.max_nodes = 0;
        }
    }

    fn evaluate(&mut self) -> Score {
        self.evaluator.evaluate(&self.position).clamp_to_eval()
    }

    /// Moves the best of the `candidates` that it has had time for to the front, and returns its line.
    fn search_root(&mut self, candidates: &mut [Candidate], depth: u32) -> Option<Line> {
        let (mut best, mut utility) = (None, f64::from(-Score::INFINITE.0));
        for index in 0..candidates.len() {
            let (candidate, mut pv) = (candidates[index], Vec::new());
            let alpha = candidate.alpha(utility);
            let mut search =
                |beta| self.search_move(candidate.mv, depth as i32 - 1, 0, (alpha, beta), &mut pv);
            let may_be_best =
                index == 0 || depth == 1 || search(alpha + 1).is_some_and(|score| score > alpha);
            if let Some(score) =
                may_be_best.then(|| search(Score::INFINITE)).flatten().filter(|&score| score > alpha)
            {
                (best, utility) =
                    (Some(Line { score, bound: Bound::Exact, moves: pv }), candidate.utility(score));
                candidates[..=index].rotate_right(1);
            }
        }
        best
    }

    /// The score of `mv` for its mover, with its line in `pv`. `None` once the search is stopped.
    fn search_move(
        &mut self,
        mv: Move,
        depth: i32,
        ply: usize,
        (alpha, beta): (Score, Score),
        pv: &mut Vec<Move>,
    ) -> Option<Score> {
        if self.is_stopped() {
            return None;
        }
        self.progress.nodes += 1;
        if self.progress.nodes.is_multiple_of(POLL_NODES) {
            self.poll();
        }
        pv.clear();
        self.evaluator.push(self.position.make(mv));
        let score = self.search(depth, ply + 1, (-beta, -alpha), mv, pv);
        self.position.unmake();
        self.evaluator.pop();
        pv.insert(0, mv);
        score.map(|score| -score)
    }

    /// A principal variation search, which from depth 0 down is a quiescence search. `last` led to this position.
    fn search(
        &mut self,
        depth: i32,
        ply: usize,
        (mut alpha, beta): (Score, Score),
        last: Move,
        pv: &mut Vec<Move>,
    ) -> Option<Score> {
        self.seldepth = self.seldepth.max(ply);
        let in_check = self.position.in_check();
        if self.position.special_outcome().is_some() || in_check && self.position.count_moves() == 0 {
            return Some(Score::mated_in(ply));
        }
        if self.is_drawn() || ply >= MAX_PLY {
            return Some(Score::DRAW);
        }
        let mut best = -Score::INFINITE;
        let is_quiescence = depth <= 0 && !in_check;
        if !in_check {
            let eval = self.evaluate();
            if eval - RFP_MARGIN * depth.max(0) >= beta && !beta.is_decisive() {
                return Some(eval);
            }
            if is_quiescence {
                (best, alpha) = (eval, alpha.max(eval));
            }
        }
        let mut line = Vec::new();
        for (index, mv) in self.ordered_moves(is_quiescence).into_iter().enumerate() {
            if alpha >= beta {
                break;
            }
            // Nothing is skipped until some move escapes mate.
            if !best.is_loss() && (self.overlooks(mv, last) || is_quiescence && self.is_bad_capture(mv)) {
                continue;
            }
            let is_late = depth >= 2 && index >= 3 && !mv.is_noisy() && !in_check;
            let reduction = i32::from(is_late) + i32::from(is_late && index >= 10);
            let mut search = |depth, beta| self.search_move(mv, depth, ply, (alpha, beta), &mut line);
            let needs_probe = is_late || depth > 0 && index > 0 && beta - alpha > 1;
            let mut score = if needs_probe { search(depth - 1 - reduction, alpha + 1)? } else { beta };
            if score > alpha {
                score = search(depth - 1 + i32::from(in_check && depth > 0), beta)?;
            }
            best = best.max(score);
            if score > alpha {
                alpha = score;
                std::mem::swap(pv, &mut line);
                self.best_moves.insert(self.position.key(), mv);
            }
            if score >= beta && !mv.is_noisy() {
                self.history[self.position.moving_piece(mv).index()][mv.to().index()] += depth * depth;
            }
        }
        Some(best)
    }

    fn is_drawn(&self) -> bool {
        let position = &self.position;
        position.repetitions().next().is_some()
            || position.move_rule_reached()
            || position.has_insufficient_material()
            || position.count_moves() == 0
    }

    /// The earlier best move, then captures by MVV-LVA, then quiet moves by their history.
    fn ordered_moves(&self, only_noisy: bool) -> MoveList {
        let (position, mut moves) = (&self.position, MoveList::new());
        position.generate(if only_noisy { Wanted::Noisy } else { Wanted::All }, &mut moves);
        let best = self.best_moves.get(&position.key()).copied();
        moves.sort_by_cached_key(|&mv| {
            let mover = position.moving_piece(mv);
            Reverse(match mv.is_noisy() {
                _ if Some(mv) == best => (3, 0),
                true if self.is_bad_capture(mv) => (0, 0),
                true => (2, 8 * self.gain(mv) - mover.kind().index() as i32),
                false => (1, self.history[mover.index()][mv.to().index()]),
            })
        });
        moves
    }

    fn gain(&self, mv: Move) -> i32 {
        let victim = self.position.board().piece_on(mv.victim_square()).map(|piece| piece.kind());
        victim.into_iter().chain(mv.promotion()).map(Material::value).sum()
    }

    /// True if `mv` takes a defended piece that is worth clearly less than the capturer.
    fn is_bad_capture(&self, mv: Move) -> bool {
        let (board, mover) = (self.position.board(), self.position.moving_piece(mv));
        self.gain(mv) + Material::value(Kind::Pawn) <= Material::value(mover.kind())
            && attacks::attackers(board, mv.to(), !mover.color(), board.occupied() ^ mv.from().bitboard())
                .any()
    }

    /// A blind spot depends on the move alone, so what is missed in one line is missed in all.
    fn overlooks(&self, mv: Move, last: Move) -> bool {
        let chance = self.skill.oversight * policy::difficulty(&self.position, mv, last);
        chance > 0.0 && fastrand::Rng::with_seed(self.seed ^ u64::from(mv.bits())).f64() < chance
    }
}
