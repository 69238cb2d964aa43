//! Ends a game early when both engines agree on how it stands.

use crate::remote::SearchInfo;
use logic::models::Color;
use logic::variants::{AnyPosition, Position};
use std::str::FromStr;

/// A win once both engines have seen the same side `centipawns` ahead for `moves` moves each.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    centipawns: u32,
    moves: u32,
}

/// A draw once both scores have been within `centipawns` for `moves` moves each, from move `from` on.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    centipawns: u32,
    moves: u32,
    from: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
    /// A draw once each engine has made this number of moves.
    pub max_moves: Option<u32>,
}

impl Adjudication {
    /// Judges the game after `infos`, one for each move of the engines. The inner `None` is a draw.
    pub fn judge(&self, position: &AnyPosition, infos: &[Option<SearchInfo>]) -> Option<Option<Color>> {
        let mover = !position.side_to_move();
        // Whether the last scores of both engines, seen from the side that has just moved, all pass a test.
        let agree = |moves: u32, test: &dyn Fn(i64) -> bool| {
            let plies = (moves as usize).saturating_mul(2);
            let latest = infos.iter().rev().zip([1, -1].into_iter().cycle()).take(plies);
            let passes = |(info, sign): &(&Option<SearchInfo>, i64)| {
                info.is_some_and(|info| test(sign * info.evaluation.centipawns()))
            };
            latest.take_while(passes).count() == plies
        };
        if let Some(ResignRule { centipawns, moves }) = self.resign {
            for (winner, sign) in [(mover, 1), (!mover, -1)] {
                if agree(moves, &|score| sign * score >= centipawns.into()) {
                    return Some(Some(winner));
                }
            }
        }
        let is_level = self.draw.is_some_and(|DrawRule { centipawns, moves, from }| {
            position.move_number() >= from as usize && agree(moves, &|score| score.abs() <= centipawns.into())
        });
        let is_long = self.max_moves.is_some_and(|moves| infos.len() / 2 >= moves as usize);
        (is_level || is_long).then_some(None)
    }
}

fn numbers<const N: usize>(text: &str) -> Option<[u32; N]> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

impl FromStr for ResignRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ResignRule, Self::Err> {
        match numbers(text) {
            Some([centipawns @ (1..), moves @ (1..)]) => Ok(ResignRule { centipawns, moves }),
            _ => Err("expected centipawns and moves, such as 1000,3"),
        }
    }
}

impl FromStr for DrawRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<DrawRule, Self::Err> {
        match numbers(text) {
            Some([centipawns, moves @ (1..), from]) => Ok(DrawRule { centipawns, moves, from }),
            _ => Err("expected centipawns, moves and the first move number, such as 10,8,40"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::remote::Evaluation;
    use logic::variants::Variant;

    /// The scores are White's and Black's in turn, and Black's is the last.
    fn judge(rules: Adjudication, scores: &[i32]) -> Option<Option<Color>> {
        let info = |&score| Some(SearchInfo { evaluation: Evaluation::Centipawns(score), depth: 1 });
        rules.judge(&AnyPosition::start(Variant::Chess), &scores.iter().map(info).collect::<Vec<_>>())
    }

    #[test]
    fn a_win_needs_both_engines_for_long_enough() {
        let rules = Adjudication { resign: "500,2".parse().ok(), ..Adjudication::default() };
        assert_eq!(judge(rules, &[500, -600, 700, -800]), Some(Some(Color::White)));
        assert_eq!(judge(rules, &[-500, 600, -700, 800]), Some(Some(Color::Black)));
        assert_eq!(judge(rules, &[499, -600, 700, -800]), None);
        assert_eq!(judge(rules, &[900, 900, 900, 900]), None);
        assert_eq!(judge(rules, &[700, -800]), None);
    }

    #[test]
    fn a_draw_needs_level_scores_late_enough() {
        let rules = |text: &str| Adjudication { draw: text.parse().ok(), ..Adjudication::default() };
        assert_eq!(judge(rules("10,1,1"), &[50, 50, 10, -10]), Some(None));
        assert_eq!(judge(rules("10,2,1"), &[0, 11, 10, -10]), None);
        assert_eq!(judge(rules("10,1,2"), &[0, 0]), None);
    }
}
