//! Ends a game early when both engines agree on the score.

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

/// The scores of a game so far, in centipawns for White. A move without a score breaks every streak.
#[derive(Default)]
pub struct ScoreHistory(Vec<Option<i32>>);

impl ScoreHistory {
    /// Adds the score that `mover` gave its move, from its own point of view.
    pub fn push(&mut self, mover: Color, score: Option<i32>) {
        self.0.push(score.map(|score| mover.pick(score, score.saturating_neg())));
    }

    pub fn plies(&self) -> usize {
        self.0.len()
    }

    /// The side that has led by at least `lead` for the last `plies` plies.
    pub fn leader(&self, lead: u32, plies: usize) -> Option<Color> {
        let leads = |side: &Color| self.all_last(plies, |score| side.pick(score, -score) >= lead.into());
        Color::ALL.into_iter().find(leads)
    }

    /// Whether the last `plies` scores are all within `margin` of zero.
    pub fn is_drawish(&self, margin: u32, plies: usize) -> bool {
        self.all_last(plies, |score| score.abs() <= margin.into())
    }

    fn all_last(&self, plies: usize, holds: impl Fn(i64) -> bool) -> bool {
        let mut last = self.0.iter().rev().take(plies);
        self.plies() >= plies && last.all(|score| score.is_some_and(|score| holds(score.into())))
    }
}

impl Adjudication {
    /// The winner, or `Some(None)` for a draw, if a rule ends the game here.
    pub fn judge(&self, position: &AnyPosition, scores: &ScoreHistory) -> Option<Option<Color>> {
        let winner = self.resign.and_then(|rule| scores.leader(rule.centipawns, 2 * rule.moves as usize));
        let is_drawn = self.draw.is_some_and(|DrawRule { centipawns, moves, from }| {
            position.move_number() >= from as usize && scores.is_drawish(centipawns, 2 * moves as usize)
        });
        let is_too_long = self.max_moves.is_some_and(|moves| scores.plies() / 2 >= moves as usize);
        (winner.is_some() || is_drawn || is_too_long).then_some(winner)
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
    use logic::variants::Variant;

    /// The scores are White's and Black's in turn, and Black's is the last.
    fn judge(rules: Adjudication, scores: &[i32]) -> Option<Option<Color>> {
        let mut history = ScoreHistory::default();
        (0..).zip(scores).for_each(|(ply, &score)| history.push(Color::ALL[ply % 2], Some(score)));
        rules.judge(&AnyPosition::start(Variant::Chess), &history)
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
