//! Stage 3: the search. It is minimax with alpha-beta pruning, written as negamax: what is good for one side
//! is as bad for the other, so both take the largest of their scores, and a score changes sign at each ply.

use super::evaluator::{Score, VALUES, evaluate};
use super::generators::{attacks::is_in_check, legal_moves, pseudo_legal_moves};
use super::update;
use crate::link::{Flags, Limits, SharedFlags};
use crate::models::{Kind, Move, Position};
use std::time::Instant;

/// Beyond any score of the evaluator.
const MATE: Score = 1_000_000;

/// Its methods return `None` once the search has to stop, and `?` carries that up to the root.
struct Search<'a> {
    /// The positions before the present one: the game's, and then those of the line that is being tried.
    history: Vec<Position>,
    deadline: Instant,
    flags: &'a SharedFlags,
    nodes: u64,
}

/// Iterative deepening: searches one ply deep, then two, and so on, to have a move whenever the time is up.
/// The last position of the `game` is the present one.
pub fn best_move(game: &[Position], limits: Limits, flags: &SharedFlags) -> Option<Move> {
    let (position, deadline) = (game.last()?, Instant::now() + limits.time);
    let mut search = Search { history: game.to_vec(), deadline, flags, nodes: 0 };
    let mut moves = legal_moves(position);
    for depth in 1..=limits.depth {
        let Some(score) = search.root(position, &mut moves, depth) else { break };
        log::debug!("search: depth {depth}, {} scores {score}, {} nodes", moves.first()?, search.nodes);
        if moves.len() <= 1 || score.abs() > MATE / 2 {
            break;
        }
    }
    moves.first().copied()
}

impl Search<'_> {
    /// Brings the best of the `moves` to the front, for the next depth to try first. Returns its score.
    fn root(&mut self, position: &Position, moves: &mut [Move], depth: u32) -> Option<Score> {
        let mut alpha = -MATE;
        for index in 0..moves.len() {
            let score = -self.alpha_beta(&update::after(position, moves[index]), depth - 1, -MATE, -alpha)?;
            if score > alpha {
                alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Some(alpha)
    }

    /// `alpha` is what we can already get elsewhere, and `beta` what the opponent can already hold us to.
    /// Once a move reaches `beta` the opponent will avoid this position, and the other moves are cut off.
    fn alpha_beta(&mut self, position: &Position, depth: u32, alpha: Score, beta: Score) -> Option<Score> {
        if self.is_draw(position) {
            return Some(0);
        }
        // A check is always answered, even at depth 0, for it may be mate.
        let in_check = is_in_check(position, position.side_to_move);
        if depth == 0 && !in_check {
            return self.quiescence(position, alpha, beta);
        }
        self.count_node()?;
        let mut moves = pseudo_legal_moves(position);
        moves.sort_by_key(|&mv| -mvv_lva(position, mv));
        let (mut alpha, mut has_move) = (alpha, false);
        self.history.push(*position);
        for next in moves.iter().filter_map(|&mv| try_move(position, mv)) {
            has_move = true;
            alpha = alpha.max(-self.alpha_beta(&next, depth.saturating_sub(1), -beta, -alpha)?);
            if alpha >= beta {
                break;
            }
        }
        self.history.pop();
        Some(match (has_move, in_check) {
            (true, _) => alpha,
            // A later mate counts for less, or the winner would never get on with it.
            (false, true) => -MATE + self.history.len() as Score,
            (false, false) => 0,
        })
    }

    /// Quiescence search: plays the captures out, since a count in the middle of an exchange would mislead.
    /// Nobody has to capture, so the evaluation is the least that we get (standing pat).
    fn quiescence(&mut self, position: &Position, alpha: Score, beta: Score) -> Option<Score> {
        self.count_node()?;
        let mut alpha = alpha.max(evaluate(position));
        if alpha >= beta {
            return Some(alpha);
        }
        let mut captures = pseudo_legal_moves(position);
        captures.retain(|&mv| mvv_lva(position, mv) > 0);
        captures.sort_by_key(|&mv| -mvv_lva(position, mv));
        for next in captures.iter().filter_map(|&mv| try_move(position, mv)) {
            alpha = alpha.max(-self.quiescence(&next, -beta, -alpha)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }

    /// By the fifty-move rule, or by repetition. One repetition is enough: what came twice can come again.
    fn is_draw(&self, position: &Position) -> bool {
        let mut recent = self.history.iter().rev().take(position.halfmove_clock.into());
        position.halfmove_clock >= 100 || recent.any(|earlier| position.repeats(earlier))
    }

    /// Counts a visit to a position, unless the time is up or `FORCE` is raised.
    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        (Instant::now() < self.deadline && !self.flags.has(Flags::FORCE)).then_some(())
    }
}

/// The position after a pseudo-legal move, if it is legal. Asking only now spares the moves that are cut off.
fn try_move(position: &Position, mv: Move) -> Option<Position> {
    Some(update::after(position, mv)).filter(|next| !is_in_check(next, position.side_to_move))
}

/// Move ordering: the sooner the best move is tried, the more is cut off. Captures and promotions come first,
/// the most valuable victim first and then the least valuable attacker (MVV-LVA). A quiet move gets 0.
fn mvv_lva(position: &Position, mv: Move) -> Score {
    let value = |kind: Option<Kind>| kind.map_or(0, |kind| VALUES[kind as usize]);
    let attacker = position.kind_on(mv.from).map_or(0, |kind| kind as Score);
    (value(position.kind_on(mv.to)) + value(mv.promotion) - attacker).max(0)
}
