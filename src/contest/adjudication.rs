//! Ends a game early, by the engines' scores or by tablebases. The rules are those of fastchess and Cute Chess.

use super::played::Ending;
use logic::models::Color;
use logic::tablebase::{Tablebase, Wdl};
use logic::variants::{AnyPosition, Chess, Position};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// A loss for the side that has just moved, once both engines have seen it `centipawns` behind for `moves`
/// moves each.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    centipawns: u32,
    moves: u32,
}

/// A draw once `after` moves are complete, and both scores have been within `centipawns` for `moves` moves
/// each. A capture or pawn move restarts the count.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    centipawns: u32,
    moves: u32,
    after: u32,
}

/// `Display` lists the rules as their flags spell them.
#[derive(Clone, Debug, Default)]
pub struct Adjudication {
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
    /// A draw once each engine has made this number of moves.
    pub max_moves: Option<u32>,
    pub tablebase: Option<Arc<Tablebase>>,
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
    pub fn judge(&self, position: &AnyPosition, scores: &ScoreHistory) -> Option<Ending> {
        if let (Some(tablebase), Some(chess)) = (&self.tablebase, position.as_chess())
            && let Some(winner) = probe(tablebase, chess)
        {
            return Some(Ending::Tablebase(winner));
        }
        let leader = self.resign.and_then(|rule| scores.leader(rule.centipawns, 2 * rule.moves as usize));
        let winner = leader.filter(|&side| side == position.side_to_move());
        let is_drawn = self.draw.is_some_and(|DrawRule { centipawns, moves, after }| {
            let plies = 2 * moves as usize;
            // The capture or pawn move is itself the first ply of the new count.
            position.move_number() > after as usize
                && usize::from(position.halfmove_clock()) + 1 >= plies
                && scores.is_drawish(centipawns, plies)
        });
        let is_too_long = self.max_moves.is_some_and(|moves| scores.plies() / 2 >= moves as usize);
        (winner.is_some() || is_drawn || is_too_long).then_some(Ending::Adjudicated(winner))
    }
}

/// The winner under the fifty-move rule, or `Some(None)` for a draw, if the tables know it.
fn probe(tablebase: &Tablebase, position: &Chess) -> Option<Option<Color>> {
    let value = match tablebase.probe_wdl(position)? {
        // WDL tables assume a halfmove clock of zero. Only DTZ tells whether a later win is still in time.
        Wdl::Win | Wdl::Loss if position.halfmove_clock() > 0 => {
            tablebase.probe_root(position).filter(|root| root.distance.is_some())?.value
        }
        value => value,
    };
    Some(match value {
        Wdl::Win => Some(position.side_to_move()),
        Wdl::Loss => Some(!position.side_to_move()),
        Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => None,
    })
}

impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = [
            self.resign.map(|rule| format!("resign={},{}", rule.centipawns, rule.moves)),
            self.draw.map(|rule| format!("draw={},{},{}", rule.centipawns, rule.moves, rule.after)),
            self.max_moves.map(|moves| format!("max-moves={moves}")),
            (self.tablebase.as_ref())
                .map(|tables| format!("syzygy={}-man,{}-files", tables.max_pieces(), tables.file_count())),
        ];
        f.write_str(&rules.into_iter().flatten().collect::<Vec<_>>().join(" "))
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
            Some([centipawns, moves @ (1..), after]) => Ok(DrawRule { centipawns, moves, after }),
            _ => Err("expected centipawns, moves and a move number, such as 10,8,40"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::variants::Variant;

    /// The scores are White's and Black's in turn. `counters` are the last two fields of the FEN.
    fn judge(rules: &Adjudication, counters: &str, scores: &[i32]) -> Option<String> {
        let mut history = ScoreHistory::default();
        (0..).zip(scores).for_each(|(ply, &score)| history.push(Color::ALL[ply % 2], Some(score)));
        let fen = format!("r3k3/8/8/8/8/8/8/1R2K3 {} - - {counters}", ["w", "b"][scores.len() % 2]);
        let ending = rules.judge(&AnyPosition::from_fen(Variant::Chess, &fen).unwrap(), &history);
        ending.map(|ending| ending.result().to_string())
    }

    #[test]
    fn a_win_needs_both_engines_for_long_enough_and_comes_after_the_losers_move() {
        let rules = Adjudication { resign: "500,2".parse().ok(), ..Adjudication::default() };
        for (scores, result) in [
            (&[500, -600, 700, -800][..], Some("1-0")),
            (&[-500, 600, -700, 800], None),
            (&[-500, 600, -700, 800, -900], Some("0-1")),
            (&[499, -600, 700, -800], None),
            (&[900, 900, 900, 900], None),
            (&[-900, -900, -900, -900], None),
            (&[700, -800], None),
        ] {
            assert_eq!(judge(&rules, "0 9", scores).as_deref(), result, "{scores:?}");
        }
    }

    #[test]
    fn a_draw_needs_drawish_scores_late_enough_and_no_recent_capture_or_pawn_move() {
        let rules = Adjudication { draw: "10,2,40".parse().ok(), ..Adjudication::default() };
        let is_drawn = |counters, scores: [i32; 6]| judge(&rules, counters, &scores).is_some();
        assert!(is_drawn("3 41", [50, 50, 10, -10, 0, 0]));
        assert!(!is_drawn("3 41", [50, 50, 11, -10, 0, 0]));
        assert!(!is_drawn("3 40", [0; 6]));
        assert!(!is_drawn("2 41", [0; 6]));
    }
}
