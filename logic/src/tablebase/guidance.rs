//! A search whose root is in the tables. They choose the moves that it may look at, and have the last word on its scores.

use super::root::{Candidate, LEISURE, Ranking};
use super::wdl::Wdl;
use crate::models::{Bound, Move, Score};
use crate::search::{Limits, Line, Report};
use std::cmp::Reverse;

pub(crate) struct Guidance {
    ranking: Ranking,
    /// How many of the ranked moves are searched.
    searched: usize,
    /// Without distances, a win or a loss is certain only while the fifty-move count is fresh.
    is_certain: bool,
}

impl Guidance {
    pub(super) fn new(mut ranking: Ranking, halfmove_clock: u16, limits: &Limits, lines: usize) -> Guidance {
        let best = ranking.candidates[0];
        // The shortest mate, and the longest defence, need not be where the distance to zeroing points.
        let is_about_mate = match best.value {
            Wdl::Win => limits.mate.is_some(),
            Wdl::Loss => best.count <= LEISURE,
            _ => false,
        };
        if is_about_mate {
            ranking.playable = ranking.candidates.partition_point(|candidate| candidate.value == best.value);
        }
        let searched = ranking.playable.max(lines).min(ranking.candidates.len());
        Guidance { is_certain: ranking.distance.is_some() || halfmove_clock == 0, ranking, searched }
    }

    /// The moves to search: the playable ones, and the next best if more lines are wanted.
    pub fn moves(&self) -> Vec<Move> {
        self.ranking.candidates[..self.searched].iter().map(|candidate| candidate.mv).collect()
    }

    /// With distances, any playable move makes progress, and the search is free to look for the mate.
    pub fn needs_probes(&self) -> bool {
        self.ranking.distance.is_none()
    }

    /// Makes a report agree with the tables.
    pub fn correct(&self, report: &mut Report) {
        let candidates = &self.ranking.candidates;
        let rank =
            |line: &Line| candidates.iter().position(|candidate| line.moves.first() == Some(&candidate.mv));
        // Among the playable moves the search decides, and the sort is stable.
        let demotion = |line: &Line| rank(line).filter(|&rank| rank >= self.ranking.playable);
        report.lines.sort_by_key(demotion);
        // A search that was cut off at once may not have come to any of them.
        if let Some(first) = report.lines.first_mut().filter(|first| demotion(first).is_some()) {
            *first = Line { score: Score::DRAW, bound: Bound::Exact, moves: vec![candidates[0].mv] };
        }
        for line in &mut report.lines {
            if let Some(score) = rank(line).and_then(|rank| self.score(rank, line)) {
                (line.score, line.bound) = (score, Bound::Exact);
            }
        }
        if let Some((_, others)) = report.lines.split_first_mut() {
            others.sort_by_key(|line| Reverse(line.score));
        }
        report.tablebase_hits += candidates.len() as u64;
        report.is_solved = self.is_certain || candidates[0].value == Wdl::Draw;
    }

    /// The score of the move of this `rank`, unless the search's own is to stand.
    fn score(&self, rank: usize, line: &Line) -> Option<Score> {
        let candidates = &self.ranking.candidates;
        let Candidate { value, plies, .. } = candidates[rank];
        let mate = line.score.moves_to_mate().filter(|_| line.bound == Bound::Exact);
        // A move that was not searched might put the mate off for longer.
        let is_longest_defence = self.searched == candidates.len() || candidates[0].value > Wdl::Loss;
        // Playable moves share one score, so that the search's choice is never shown below another.
        let plies = if rank < self.ranking.playable { candidates[0].plies } else { plies };
        let won = Score::tablebase_win_in(plies.max(1).into());
        match value {
            Wdl::Win | Wdl::Loss if !self.is_certain => None,
            Wdl::Win => mate.is_none_or(|moves| moves < 0).then_some(won),
            Wdl::Loss => (!is_longest_defence || mate.is_none_or(|moves| moves > 0)).then_some(-won),
            _ => Some(Score::DRAW),
        }
    }
}
