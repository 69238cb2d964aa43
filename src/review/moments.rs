//! Picks the few moves that decided a game.

use super::judgement::{MISTAKE, MoveReview};
use crate::pgn::GameResult;
use logic::models::Color;
use logic::variants::Position;

const MAX_MOMENTS: usize = 3;
/// With these winning chances, in percent, a side is winning.
const WINNING: f64 = 70.0;

/// The move after which the loser never recovered, and then the worst other mistakes. Those of a side that
/// went on to win decided nothing. Without a result, the last evaluation names the winner.
pub fn deciding_moments(reviews: &[MoveReview], result: GameResult) -> Vec<&MoveReview> {
    let is_winning = |side| reviews.last().is_some_and(|last| last.chances(side)[1] >= WINNING);
    let winner = match result {
        GameResult::Unknown => Color::ALL.into_iter().find(|&side| is_winning(side)),
        _ => result.winner(),
    };
    let losing_ply = winner.and_then(|winner| losing_move(reviews, winner)).map(|review| review.ply);
    let candidates = || reviews.iter().filter(|review| Some(review.position.side_to_move()) != winner);
    let is_losing = |review: &MoveReview| Some(review.ply) == losing_ply;
    let worst = candidates().map(MoveReview::loss).fold(0.0, f64::max);
    let min_loss = (worst / 2.0).max(MISTAKE.min_loss.into());
    let mut moments: Vec<_> =
        candidates().filter(|review| is_losing(review) || review.loss() >= min_loss).collect();
    moments.sort_by(|one, other| {
        is_losing(other).cmp(&is_losing(one)).then(other.loss().total_cmp(&one.loss()))
    });
    moments.truncate(MAX_MOMENTS);
    moments
}

/// The loser's last mistake in a position that was not lost yet. A slow slide has none.
fn losing_move(reviews: &[MoveReview], winner: Color) -> Option<&MoveReview> {
    let turn = reviews.iter().rfind(|review| review.chances(winner)[0] < WINNING)?;
    (turn.position.side_to_move() != winner && turn.judgement().is_some()).then_some(turn)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::GameResult;
    use crate::review::judgement::tests::review;
    use logic::models::Score;

    fn plies(scores: &[i32]) -> Vec<usize> {
        plies_for(GameResult::Unknown, scores)
    }

    fn plies_for(result: GameResult, scores: &[i32]) -> Vec<usize> {
        let pairs = scores.windows(2).enumerate();
        let reviews: Vec<_> = pairs.map(|(ply, pair)| review(ply, Score(pair[0]), Score(pair[1]))).collect();
        deciding_moments(&reviews, result).iter().map(|review| review.ply).collect()
    }

    #[test]
    fn the_losing_move_comes_before_worse_ones_that_were_returned() {
        assert_eq!(plies(&[0, -70, 0, -600, 100, 100, 300, 300, 900]), [5, 3]);
    }

    #[test]
    fn the_winners_late_slip_decides_nothing() {
        let scores = [0, 0, 600, 600, 600, -700];
        assert_eq!(plies_for(GameResult::WhiteWins, &scores), [1]);
        assert_eq!(plies_for(GameResult::BlackWins, &scores), [4]);
        assert_eq!(plies_for(GameResult::Draw, &scores), [4]);
    }

    #[test]
    fn both_sides_decide_a_draw() {
        assert_eq!(plies(&[0, -400, -400, -400, 600, 0]), [3, 4]);
    }

    #[test]
    fn inaccuracies_decide_nothing() {
        assert_eq!(plies(&[0, -70, 0, -70, 0]), [0; 0]);
        assert_eq!(plies(&[0, -120, 0, -900, -900]), [2]);
    }
}
