//! Minimax and alpha-beta as a textbook has them, on material alone. [`logic::search`] is what they grow into.
//!
//! Both are written as negamax: a score is for the side to move, so each side takes the largest of its
//! children's scores, negated.

mod picture;

pub use picture::{TooLarge, picture};

use logic::evaluator::{Evaluator, Material};
use logic::models::{Move, Score};
use logic::variants::Position;

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// `None` if the game is over or the depth is 0.
    pub best: Option<Move>,
    /// For the side to move.
    pub score: Score,
    /// Positions visited, the first one included.
    pub nodes: u64,
}

/// Follows a search through its tree. `()` does nothing.
pub trait Observer {
    /// The search plays this move and goes down.
    fn enter(&mut self, _mv: Move) {}

    /// It comes back up, with the score of the position that it leaves.
    fn leave(&mut self, _score: Score) {}

    /// It skips the remaining moves of the present position.
    fn cut_off(&mut self, _skipped: usize) {}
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
pub fn minimax(position: &mut impl Position, depth: u32, observer: &mut impl Observer) -> Found {
    every_move(position, depth, 0, observer)
}

/// Finds what [`minimax`] finds, but skips the moves that cannot change it.
pub fn alpha_beta(position: &mut impl Position, depth: u32, observer: &mut impl Observer) -> Found {
    within(position, depth, 0, (-Score::INFINITE, Score::INFINITE), observer)
}

fn every_move(position: &mut impl Position, depth: u32, ply: usize, observer: &mut impl Observer) -> Found {
    if let Some(score) = leaf_score(position, depth, ply) {
        return Found { best: None, score, nodes: 1 };
    }
    let mut found = Found { best: None, score: -Score::INFINITE, nodes: 1 };
    for mv in position.legal_moves() {
        observer.enter(mv);
        position.make(mv);
        let reply = every_move(position, depth - 1, ply + 1, observer);
        position.unmake();
        observer.leave(reply.score);
        found.consider(mv, reply);
    }
    found
}

/// `alpha` is what we can already get elsewhere, and `beta` what the opponent can already hold us to.
fn within(
    position: &mut impl Position,
    depth: u32,
    ply: usize,
    (alpha, beta): (Score, Score),
    observer: &mut impl Observer,
) -> Found {
    if let Some(score) = leaf_score(position, depth, ply) {
        return Found { best: None, score, nodes: 1 };
    }
    let mut found = Found { best: None, score: -Score::INFINITE, nodes: 1 };
    let moves = position.legal_moves();
    for (tried, &mv) in (1..).zip(&moves) {
        observer.enter(mv);
        position.make(mv);
        let reply = within(position, depth - 1, ply + 1, (-beta, -alpha.max(found.score)), observer);
        position.unmake();
        observer.leave(reply.score);
        found.consider(mv, reply);
        if found.score >= beta {
            observer.cut_off(moves.len() - tried);
            break;
        }
    }
    found
}

impl Found {
    fn consider(&mut self, mv: Move, reply: Found) {
        self.nodes += reply.nodes;
        if -reply.score > self.score {
            (self.best, self.score) = (Some(mv), -reply.score);
        }
    }
}

/// A later mate scores less than a sooner one, or the winner would never get on with it.
fn leaf_score(position: &impl Position, depth: u32, ply: usize) -> Option<Score> {
    // At the root, a draw that is only on offer still leaves a move to be found.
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
