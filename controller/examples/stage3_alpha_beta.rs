//! Stage 3: a whole XBoard engine that searches with alpha-beta and counts material.

use logic::evaluator::{Evaluator, Material};
use logic::game::Game;
use logic::models::{Move, Score};
use logic::player::{Choice, Player};
use logic::search::{Limits, Progress, Watcher};
use logic::variants::{AnyPosition, Position, Variant};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// A move takes the time on the clock divided by this.
const SHARES: u32 = 30;
const DEEPEST: u32 = 32;

struct AlphaBeta;

impl Player for AlphaBeta {
    /// Searches one ply deeper each time, so that there is an answer whenever the time runs out.
    fn choose(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Choice {
        let position = game.position().clone();
        let mut search = Search { position, deadline: deadline(limits), watcher, nodes: 0 };
        let mut moves = game.position().legal_moves();
        // Material cannot tell most moves apart, and the same choice every time would go round in circles.
        fastrand::shuffle(&mut moves);
        for depth in 1..=limits.depth.unwrap_or(DEEPEST).min(DEEPEST) {
            let Some((best, score)) = search.best_of(&moves, depth) else { break };
            // The best move goes first next time: the sooner alpha rises, the more is cut off.
            moves[..=best].rotate_right(1);
            if score.is_mate() {
                break;
            }
        }
        Choice::Play(moves[0])
    }

    fn name(&self) -> String {
        "Alpha-beta".to_string()
    }

    fn variants(&self) -> &'static [Variant] {
        Variant::ALL
    }
}

fn deadline(limits: &Limits) -> Instant {
    let by_clock = limits.clock.map(|clock| clock.remaining / SHARES);
    let time = by_clock.or(limits.move_time.map(|time| time * 3 / 4)).unwrap_or(Duration::from_secs(5));
    Instant::now() + time
}

/// Its methods return `None` once the search has to stop.
struct Search<'a> {
    position: AnyPosition,
    deadline: Instant,
    watcher: &'a mut dyn Watcher,
    nodes: u64,
}

impl Search<'_> {
    /// The index of the best of the `moves`, and its score.
    fn best_of(&mut self, moves: &[Move], depth: u32) -> Option<(usize, Score)> {
        let (mut best, mut alpha) = (0, -Score::INFINITE);
        for (index, &mv) in moves.iter().enumerate() {
            let score = self.after(mv, depth, 0, alpha, Score::INFINITE)?;
            if score > alpha {
                (best, alpha) = (index, score);
            }
        }
        Some((best, alpha))
    }

    /// What is good for the opponent is bad for us, so the score and the window change sign.
    fn after(&mut self, mv: Move, depth: u32, ply: usize, alpha: Score, beta: Score) -> Option<Score> {
        self.position.make(mv);
        let score = self.score(depth.saturating_sub(1), ply + 1, -beta, -alpha);
        self.position.unmake();
        score.map(|score| -score)
    }

    /// `alpha` is what the side to move can already get elsewhere, and `beta` what it can be held to.
    fn score(&mut self, depth: u32, ply: usize, mut alpha: Score, beta: Score) -> Option<Score> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && self.must_stop() {
            return None;
        }
        if let Some(outcome) = self.position.outcome() {
            return Some(if outcome.winner.is_some() { Score::mated_in(ply) } else { Score::DRAW });
        }
        let mut moves = self.position.legal_moves();
        if depth == 0 {
            // Counting in the middle of an exchange would mislead, so captures go on. Nobody has to capture.
            alpha = alpha.max(Material.judge(&self.position));
            moves.retain(|mv| mv.is_capture());
        }
        moves.sort_by_key(|&mv| -self.promise(mv));
        for mv in moves {
            if alpha >= beta {
                break;
            }
            alpha = alpha.max(self.after(mv, depth, ply, alpha, beta)?);
        }
        Some(alpha)
    }

    /// The most valuable victim comes first, and then the least valuable attacker.
    fn promise(&self, mv: Move) -> i32 {
        let value =
            |square| self.position.board().piece_on(square).map_or(0, |piece| Material::value(piece.kind()));
        if mv.is_capture() { 10 * value(mv.to()) - value(mv.from()) } else { 0 }
    }

    fn must_stop(&mut self) -> bool {
        Instant::now() >= self.deadline || self.watcher.wants_stop(&Progress::default())
    }
}

fn main() -> ExitCode {
    controller::run(AlphaBeta)
}
