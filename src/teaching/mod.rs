//! Textbook minimax and alpha-beta, evaluating material only. [`logic::search`] is what they grow into.
//!
//! Both are written as negamax: a score is from the perspective of the side to move, so each side maximizes the
//! negated scores of its children.

mod picture;

pub use picture::draw_tree;

use logic::evaluator::{Evaluator, Material};
use logic::models::{Move, Score};
use logic::variants::Position;

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchResult {
    /// `None` if the game is over or the depth is 0.
    pub best: Option<Move>,
    /// For the side to move.
    pub score: Score,
    /// The number of positions visited, including the root.
    pub nodes: u64,
}

/// Follows a search through its tree. `()` does nothing.
pub trait Observer {
    /// The search makes this move.
    fn enter(&mut self, _mv: Move) {}

    /// It unmakes the move. `score` is that of the position that it leaves.
    fn leave(&mut self, _score: Score) {}

    /// A beta cutoff: it skips the remaining moves of the current position.
    fn cutoff(&mut self, _skipped: usize) {}
}

impl Observer for () {}

/// Tries every line of `depth` plies.
///
/// ```
/// use dyad::teaching::{alpha_beta, minimax};
/// let mut position = logic::variants::Chess::start();
/// let (all, some) = (minimax(&mut position, 3, &mut ()), alpha_beta(&mut position, 3, &mut ()));
/// assert_eq!((all.best, all.score), (some.best, some.score));
/// assert_eq!(all.nodes, 1 + 20 + 400 + 8902);
/// assert!(some.nodes < all.nodes / 10);
/// ```
pub fn minimax(position: &mut impl Position, depth: u32, observer: &mut dyn Observer) -> SearchResult {
    minimax_node(position, depth, 0, observer)
}

/// Finds what [`minimax`] finds, but skips the moves that cannot change it.
pub fn alpha_beta(position: &mut impl Position, depth: u32, observer: &mut dyn Observer) -> SearchResult {
    alpha_beta_node(position, depth, 0, (-Score::INFINITE, Score::INFINITE), observer)
}

fn minimax_node(
    position: &mut impl Position,
    depth: u32,
    ply: usize,
    observer: &mut dyn Observer,
) -> SearchResult {
    if let Some(score) = leaf_score(position, depth, ply) {
        return SearchResult { best: None, score, nodes: 1 };
    }
    let mut result = SearchResult { best: None, score: -Score::INFINITE, nodes: 1 };
    for mv in position.legal_moves() {
        observer.enter(mv);
        position.make(mv);
        let reply = minimax_node(position, depth - 1, ply + 1, observer);
        position.unmake();
        observer.leave(reply.score);
        result.update(mv, reply);
    }
    result
}

/// `alpha` is what we can already get elsewhere, and `beta` what the opponent can already hold us to.
fn alpha_beta_node(
    position: &mut impl Position,
    depth: u32,
    ply: usize,
    (alpha, beta): (Score, Score),
    observer: &mut dyn Observer,
) -> SearchResult {
    if let Some(score) = leaf_score(position, depth, ply) {
        return SearchResult { best: None, score, nodes: 1 };
    }
    let mut result = SearchResult { best: None, score: -Score::INFINITE, nodes: 1 };
    let moves = position.legal_moves();
    for (tried, &mv) in (1..).zip(&moves) {
        observer.enter(mv);
        position.make(mv);
        let reply =
            alpha_beta_node(position, depth - 1, ply + 1, (-beta, -alpha.max(result.score)), observer);
        position.unmake();
        observer.leave(reply.score);
        result.update(mv, reply);
        if result.score >= beta {
            observer.cutoff(moves.len() - tried);
            break;
        }
    }
    result
}

impl SearchResult {
    fn update(&mut self, mv: Move, reply: SearchResult) {
        self.nodes += reply.nodes;
        if -reply.score > self.score {
            (self.best, self.score) = (Some(mv), -reply.score);
        }
    }
}

/// A later mate scores less than a sooner one, or the winner would never deliver it.
fn leaf_score(position: &impl Position, depth: u32, ply: usize) -> Option<Score> {
    // At the root, a draw that could be claimed still leaves a move to find.
    match position.outcome().filter(|_| ply > 0 || position.count_moves() == 0) {
        Some(outcome) if outcome.winner.is_some() => Some(Score::mated_in(ply)),
        Some(_) => Some(Score::DRAW),
        None => (depth == 0).then(|| Material.evaluate_once(position)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::variants::{AnyPosition, Variant};

    #[test]
    fn alpha_beta_agrees_with_minimax_in_fewer_nodes() {
        let mut random = fastrand::Rng::with_seed(7);
        for &variant in Variant::ALL {
            let mut position = AnyPosition::start(variant);
            while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 20)
            {
                position.make(mv);
                let (all, some) = (minimax(&mut position, 3, &mut ()), alpha_beta(&mut position, 3, &mut ()));
                assert_eq!((all.best, all.score), (some.best, some.score), "{}", position.fen());
                assert!(some.nodes <= all.nodes);
            }
        }
    }
}
