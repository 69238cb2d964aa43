//! A search whose root is in the tablebases. They restrict its root moves, and override its scores.

use super::root::{RankedMove, Ranking, SAFE_CLOCK};
use super::wdl::Wdl;
use crate::models::{Bound, Move, Score};
use crate::search::{Limits, Line, Report};
use std::cmp::Reverse;

pub(crate) struct RootFilter {
    ranking: Ranking,
    /// How many of the ranked moves are searched.
    searched: usize,
    /// Without DTZ tables, a win or a loss is certain only if the halfmove clock is zero.
    is_certain: bool,
}

impl RootFilter {
    pub(super) fn new(
        mut ranking: Ranking,
        halfmove_clock: u16,
        limits: &Limits,
        multi_pv: usize,
    ) -> RootFilter {
        let best = ranking.moves[0];
        // The shortest mate and the longest defence need not follow the DTZ.
        let wants_mate_distance = match best.value {
            Wdl::Win => limits.mate.is_some(),
            Wdl::Loss => best.final_clock <= SAFE_CLOCK,
            _ => false,
        };
        if wants_mate_distance {
            ranking.playable = ranking.moves.partition_point(|ranked| ranked.value == best.value);
        }
        let searched = ranking.playable.max(multi_pv).min(ranking.moves.len());
        RootFilter { is_certain: ranking.dtz.is_some() || halfmove_clock == 0, ranking, searched }
    }

    /// The moves to search: the playable ones, and the next best if more lines are wanted.
    pub fn moves(&self) -> Vec<Move> {
        self.ranking.moves[..self.searched].iter().map(|ranked| ranked.mv).collect()
    }

    /// With DTZ tables every playable move makes progress. Without them, that is left to the search.
    pub fn has_dtz(&self) -> bool {
        self.ranking.dtz.is_some()
    }

    /// Makes a report agree with the tables.
    pub fn correct(&self, report: &mut Report) {
        let ranked = &self.ranking.moves;
        let rank = |line: &Line| ranked.iter().position(|ranked| line.moves.first() == Some(&ranked.mv));
        // Among the playable moves the search decides, and the sort is stable.
        let demotion = |line: &Line| rank(line).filter(|&rank| rank >= self.ranking.playable);
        report.lines.sort_by_key(demotion);
        // A search that was stopped at once may not have reached any of them.
        if let Some(first) = report.lines.first_mut().filter(|first| demotion(first).is_some()) {
            *first = Line { score: Score::DRAW, bound: Bound::Exact, moves: vec![ranked[0].mv] };
        }
        for line in &mut report.lines {
            if let Some(score) = rank(line).and_then(|rank| self.score(rank, line)) {
                (line.score, line.bound) = (score, Bound::Exact);
            }
        }
        if let Some((_, others)) = report.lines.split_first_mut() {
            others.sort_by_key(|line| Reverse(line.score));
        }
        report.tablebase_hits += ranked.len() as u64;
        report.is_solved = self.is_certain || ranked[0].value == Wdl::Draw;
    }

    /// The tablebase score of the move with this `rank`, or `None` to keep the search's.
    fn score(&self, rank: usize, line: &Line) -> Option<Score> {
        let ranked = &self.ranking.moves;
        let RankedMove { value, plies, .. } = ranked[rank];
        let mate = line.score.moves_to_mate().filter(|_| line.bound == Bound::Exact);
        // A move that was not searched might delay the mate for longer.
        let is_longest_defence = self.searched == ranked.len() || ranked[0].value > Wdl::Loss;
        // Playable moves share one score, so that the search's choice is never shown below another.
        let plies = if rank < self.ranking.playable { ranked[0].plies } else { plies };
        let won = Score::tablebase_win_in(plies.max(1).into());
        match value {
            Wdl::Win | Wdl::Loss if !self.is_certain => None,
            Wdl::Win => mate.is_none_or(|moves| moves < 0).then_some(won),
            Wdl::Loss => (!is_longest_defence || mate.is_none_or(|moves| moves > 0)).then_some(-won),
            _ => Some(Score::DRAW),
        }
    }
}
