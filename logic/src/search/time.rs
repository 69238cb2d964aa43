//! Time management. A hard limit cuts the search off; a soft one only keeps it from deepening again.

use super::{Clock, Limits, MAX_DEPTH};
use crate::models::Score;
use std::time::{Duration, Instant};

/// Without a time control ahead, a move's share is the clock and so many increments...
const INCREMENTS_AHEAD: f64 = 25.0;
/// ...divided by the horizon. That starts long and shrinks until a move number, because games are decided in the
/// middlegame, and time that went into the opening is missed there.
const HORIZON: (f64, f64) = (39.0, 24.0);
const SHORTEST_HORIZON_FROM: usize = 32;
/// Those increments are yet to come, so a share is never more than if a time control were this many moves away.
const FEWEST_MOVES: u32 = 12;
/// A time control that is further away counts as this far.
const MOST_MOVES: u32 = 30;
/// The share of this move's increment that is spent at once. The rest rebuilds the reserve.
const INCREMENT_SHARE: f64 = 0.75;
/// Below this, a move's share shrinks with the clock. Else a long game would leave too little to survive a stall.
const LOW_CLOCK: Duration = Duration::from_secs(1);
/// An iteration that begins late ends far later, so the soft limit is less than the move's share.
const SOFT_SHARE: f64 = 0.8;
/// A move in trouble may take this many shares...
const MOST_SHARES: f64 = 6.0;
/// ...but never more than this part of the clock.
const MOST_OF_CLOCK: f64 = 0.6;
/// By the number of iterations for which the best move has stood.
const BY_STABILITY: [f64; 6] = [2.2, 1.55, 1.23, 1.0, 0.86, 0.75];
/// If the best move took few of the nodes, its rivals were hard to refute: the factor at none, and its fall to all.
const BY_EFFORT: (f64, f64) = (3.15, 2.85);
/// Each centipawn that the score has dropped, within these bounds, adds to the time, and so many would double it.
const SCORE_DROP: (i32, i32) = (-15, 50);
const DOUBLING_DROP: f64 = 70.0;
/// After a mate is found, this many more plies look for a shorter one.
const PLIES_PAST_MATE: i32 = 10;
/// Up to this depth, a search that prunes nothing still takes only a moment.
const EXHAUSTIVE_PLIES: u32 = 5;

/// How an iteration went.
pub(super) struct Iteration {
    pub depth: u32,
    pub score: Score,
    pub score_drop: i32,
    pub stability: usize,
    /// The part of all nodes that went into the best move.
    pub effort: f64,
    pub is_forced: bool,
}

pub(super) struct TimeManager {
    limits: Limits,
    overhead: Duration,
    move_number: usize,
    started: Instant,
    /// What the last iteration made of the soft limit.
    soft_scale: f64,
    soft: Option<Duration>,
    hard: Option<Duration>,
}

/// The soft and the hard limit. The `overhead` stays on the clock, for delays that we cannot see.
fn allot(clock: Clock, overhead: Duration, move_number: usize) -> (Duration, Duration) {
    let remaining = clock.remaining.saturating_sub(overhead);
    let (left, increment) = (remaining.as_secs_f64(), clock.increment.as_secs_f64());
    // The increment comes only after the move, so more than is on the clock is of no use.
    let one_of = |moves: u32| left / f64::from(moves) + increment.min(left) * INCREMENT_SHARE;
    let share = match clock.moves_to_go {
        Some(moves) => one_of(moves.clamp(1, MOST_MOVES)),
        None => one_of(FEWEST_MOVES).min((left + increment * INCREMENTS_AHEAD) / horizon(move_number)),
    };
    let share = share * remaining.div_duration_f64(LOW_CLOCK).min(1.0);
    let hard = (share * MOST_SHARES).min(left * MOST_OF_CLOCK);
    (Duration::from_secs_f64(hard.min(share * SOFT_SHARE)), Duration::from_secs_f64(hard))
}

fn horizon(move_number: usize) -> f64 {
    let progress = move_number.min(SHORTEST_HORIZON_FROM) as f64 / SHORTEST_HORIZON_FROM as f64;
    HORIZON.0 + (HORIZON.1 - HORIZON.0) * progress
}

impl TimeManager {
    pub fn new(limits: Limits, overhead: Duration, move_number: usize) -> TimeManager {
        let overhead = if limits.nodes_per_second.is_some() { Duration::ZERO } else { overhead };
        let (soft, hard) = limits.clock.map(|clock| allot(clock, overhead, move_number)).unzip();
        let fixed = limits.move_time.map(|time| time - overhead.min(time / 4));
        let started = limits.started.unwrap_or_else(Instant::now);
        let hard = hard.into_iter().chain(fixed).min();
        TimeManager { limits, overhead, move_number, started, soft_scale: 1.0, soft, hard }
    }

    /// Goes on under the times of other limits, and returns true if the `nodes` searched so far are already enough for them.
    pub fn renew(&mut self, limits: &Limits, nodes: u64) -> bool {
        let Limits { clock, move_time, started, .. } = *limits;
        let limits = Limits { clock, move_time, started, ..self.limits.clone() };
        let new = TimeManager::new(limits, self.overhead, self.move_number);
        // The opponent's clock paid for the pondering.
        let pondered =
            new.limits.time_of(nodes).unwrap_or_else(|| new.started.saturating_duration_since(self.started));
        let hard = new.hard.map(|hard| hard.saturating_add(pondered));
        *self = TimeManager { started: self.started, soft_scale: self.soft_scale, hard, ..new };
        self.is_past_soft_limit(nodes)
    }

    fn is_past_soft_limit(&self, nodes: u64) -> bool {
        self.soft.is_some_and(|soft| self.spent(nodes).as_secs_f64() >= soft.as_secs_f64() * self.soft_scale)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time that counts against the limits.
    fn spent(&self, nodes: u64) -> Duration {
        self.limits.time_of(nodes).unwrap_or_else(|| self.elapsed())
    }

    pub fn deepest(&self) -> u32 {
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    /// The moves within which a mate was asked for, unless `score` is such a mate.
    pub fn missing_mate(&self, score: Score) -> Option<u32> {
        let found = score.moves_to_mate().and_then(|moves| u32::try_from(moves).ok());
        self.limits.mate.filter(|&wanted| found.is_none_or(|found| found > wanted))
    }

    /// Whoever asks for a few plies expects nothing within them to be missed.
    pub fn wants_every_move(&self) -> bool {
        self.limits.depth.is_some_and(|depth| depth <= EXHAUSTIVE_PLIES)
    }

    pub fn most_nodes(&self) -> u64 {
        let rate_and_time = self.limits.nodes_per_second.zip(self.hard);
        let by_time = rate_and_time.map(|(rate, time)| (rate.get() as f64 * time.as_secs_f64()) as u64);
        self.limits.nodes.into_iter().chain(by_time).min().unwrap_or(u64::MAX)
    }

    pub fn is_used_up(&self, nodes: u64) -> bool {
        nodes >= self.most_nodes() || self.hard.is_some_and(|hard| self.spent(nodes) >= hard)
    }

    pub fn allows_another_iteration(&mut self, nodes: u64, iteration: &Iteration) -> bool {
        self.soft_scale = if iteration.is_forced { 0.0 } else { soft_limit_scale(iteration) };
        let mate = iteration.score.moves_to_mate();
        let has_wanted_mate = self.limits.mate.is_some() && self.missing_mate(iteration.score).is_none();
        let is_counted_out =
            iteration.depth >= self.deepest() || self.limits.soft_nodes.is_some_and(|most| nodes >= most);
        let is_mate_settled = self.limits.mate.is_none()
            && mate.is_some_and(|moves| iteration.depth as i32 >= 2 * moves.abs() + PLIES_PAST_MATE);
        !(has_wanted_mate
            || is_counted_out
            || self.hard.is_some() && is_mate_settled
            || self.is_past_soft_limit(nodes))
    }
}

/// Above 1 if the best move is new, its rivals were hard to refute, or the score is falling.
fn soft_limit_scale(iteration: &Iteration) -> f64 {
    let by_stability = BY_STABILITY[iteration.stability.min(BY_STABILITY.len() - 1)];
    let by_effort = BY_EFFORT.0 - BY_EFFORT.1 * iteration.effort;
    let by_score = 1.0 + f64::from(iteration.score_drop.clamp(SCORE_DROP.0, SCORE_DROP.1)) / DOUBLING_DROP;
    by_stability * by_effort * by_score
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_ever_spent_whole() {
        let times = [0, 1, 30, 31, 500, 60_000, u64::MAX].map(Duration::from_millis);
        let overhead = Duration::from_millis(30);
        for (remaining, increment) in times.into_iter().flat_map(|first| times.map(|second| (first, second)))
        {
            for (moves_to_go, move_number) in
                [(None, 1), (None, 500), (Some(0), 1), (Some(1), 40), (Some(40), 1)]
            {
                let (soft, hard) = allot(Clock { remaining, increment, moves_to_go }, overhead, move_number);
                assert!(soft <= hard && hard <= remaining.saturating_sub(overhead));
                assert_eq!(hard.is_zero(), remaining <= overhead);
            }
        }
    }

    #[test]
    fn the_middlegame_gets_about_as_much_time_as_the_opening() {
        let (mut remaining, increment) = (Duration::from_secs(300), Duration::from_secs(3));
        let shares: Vec<f64> = (1..=30)
            .map(|move_number| {
                let (soft, _) =
                    allot(Clock { remaining, increment, moves_to_go: None }, Duration::ZERO, move_number);
                let share = soft.div_f64(SOFT_SHARE);
                remaining = remaining + increment - share;
                share.as_secs_f64()
            })
            .collect();
        assert!(shares.iter().all(|share| (0.7..1.3).contains(&(share / shares[0]))), "{shares:?}");
    }

    #[test]
    fn a_long_game_at_a_short_clock_survives_a_stall() {
        let [start, increment, lag, stall] = [500, 5, 1, 200].map(Duration::from_millis);
        let mut remaining = start;
        for move_number in 1..=300 {
            let clock = Clock { remaining, increment, moves_to_go: None };
            let (soft, _) = allot(clock, Duration::from_millis(30), move_number);
            remaining = remaining + increment - soft.div_f64(SOFT_SHARE) - lag;
            assert!(remaining > stall, "{remaining:?}");
        }
    }
}
