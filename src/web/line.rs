//! Moves and scores, as the page shows them.

use crate::human::words;
use logic::models::{Color, Move, Score};
use logic::notation::{MoveFormat, write_line};
use logic::variants::AnyPosition;
use serde::Serialize;

/// The first mate that a search finds may be many times as long as the shortest. Only near ones are counted.
const LONGEST_COUNTED_MATE: u32 = 10;

#[derive(Serialize)]
pub struct NumberedMove {
    number: usize,
    side: &'static str,
    san: String,
}

pub fn side_name(side: Color) -> &'static str {
    side.pick("white", "black")
}

pub fn numbered(position: &AnyPosition, moves: &[Move]) -> Vec<NumberedMove> {
    let texts = write_line(&mut position.clone(), moves, MoveFormat::San).into_iter().enumerate();
    let entry = |(plies, san)| {
        let (number, side) = words::turn(position, plies);
        NumberedMove { number, side: side_name(side), san }
    };
    texts.map(entry).collect()
}

/// White's `score` in pawns or as a distance to mate, or only who wins if a search of `depth` cannot tell how soon.
pub fn score_text(score: Score, depth: u32) -> String {
    let is_counted = |moves: u32| (1..=LONGEST_COUNTED_MATE).contains(&moves) && 2 * moves - 1 <= depth;
    match score.moves_to_mate() {
        Some(moves) if !is_counted(moves.unsigned_abs()) => {
            format!("{} wins", if score.0 > 0 { Color::White } else { Color::Black })
        }
        _ => score.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_is_counted_only_if_it_is_near_and_within_the_search() {
        assert_eq!(score_text(Score::mate_in(5), 5), "#3");
        assert_eq!(score_text(Score::mate_in(5), 4), "White wins");
        assert_eq!(score_text(Score::mated_in(20), 40), "#-10");
        assert_eq!(score_text(Score::mated_in(30), 90), "Black wins");
        assert_eq!(score_text(Score(-31), 1), "-0.31");
    }
}
