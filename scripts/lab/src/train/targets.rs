//! The training target for each position of a game.

use super::samples::sigmoid;
use crate::games::ScoredGame;
use logic::evaluator::nnue::Weights;
use logic::variants::Position;

/// A swing beyond this is a blunder of the low-node search, and says little about the position before it.
const MAX_SWING: f32 = 0.07;

/// How a position's own score is mixed with what came after it.
#[derive(Clone, Copy)]
pub struct Blend {
    /// The λ of TD(λ): the share of a target that comes from the next ply's.
    pub lambda: f32,
    pub result_weight: f32,
    pub score_scale: f32,
}

impl Blend {
    /// The win probability of the side to move, at each ply that has a score.
    pub fn targets(self, game: &ScoredGame) -> Vec<Option<f32>> {
        let (mut targets, mut next) = (vec![None; game.moves.len()], None::<f32>);
        let first = game.start.side_to_move();
        for (ply, (_, score)) in game.moves.iter().enumerate().rev() {
            next = score.map(|score| {
                let own = sigmoid(self.score_scale * score.0 as f32 / Weights::CENTIPAWNS as f32);
                let swing = next.map_or(0.0, |next| 1.0 - next - own);
                own + self.lambda * swing.clamp(-MAX_SWING, MAX_SWING)
            });
            let result = f32::from(game.half_points(if ply % 2 == 0 { first } else { !first })) / 2.0;
            targets[ply] = next.map(|probability| probability + self.result_weight * (result - probability));
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::models::{Color, Move, Score};
    use logic::variants::Chess;

    fn targets(lambda: f32, result_weight: f32, scores: &[Option<i32>]) -> Vec<Option<i32>> {
        blended(Blend { lambda, result_weight, score_scale: 1.0 }, scores)
    }

    /// The targets in thousandths, for a game that White won.
    fn blended(blend: Blend, scores: &[Option<i32>]) -> Vec<Option<i32>> {
        let any_move = Move::from_bits(1).unwrap();
        let moves = scores.iter().map(|score| (any_move, score.map(Score))).collect();
        let game = ScoredGame { start: Chess::start().into(), moves, winner: Some(Color::White) };
        let targets = blend.targets(&game);
        targets.iter().map(|target| target.map(|probability| (probability * 1000.0).round() as i32)).collect()
    }

    #[test]
    fn later_scores_count_for_less_with_each_ply_and_for_the_side_that_moves() {
        let scores = [Some(0), Some(0), Some(64)];
        assert_eq!(targets(0.0, 0.0, &scores), [Some(500), Some(500), Some(540)]);
        assert_eq!(targets(0.5, 0.0, &scores), [Some(510), Some(480), Some(540)]);
        assert_eq!(targets(0.0, 0.5, &scores), [Some(750), Some(250), Some(770)]);
    }

    #[test]
    fn scaled_scores_count_like_smaller_ones() {
        let halving = Blend { lambda: 0.5, result_weight: 0.1, score_scale: 0.5 };
        assert_eq!(blended(halving, &[Some(200), Some(-128)]), targets(0.5, 0.1, &[Some(100), Some(-64)]));
    }

    #[test]
    fn a_blunder_counts_for_little_and_nothing_passes_a_move_without_a_score() {
        assert_eq!(targets(1.0, 0.0, &[Some(0), Some(5000)]), [Some(430), Some(1000)]);
        assert_eq!(targets(1.0, 0.0, &[Some(0), None, Some(64)]), [Some(500), None, Some(540)]);
    }
}
