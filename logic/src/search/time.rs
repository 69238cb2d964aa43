//! Time management. The hard limit aborts the search. Past the soft limit, no new iteration starts.

use super::{Clock, Limits, MAX_DEPTH, params};
use crate::models::Score;
use std::time::{Duration, Instant};

/// Below this, a move's budget shrinks with the clock. Else a long game would leave too little to survive a stall.
const LOW_CLOCK: Duration = Duration::from_secs(1);
/// After a mate is found, this many more plies look for a shorter one.
const PLIES_PAST_MATE: i32 = 10;

/// How an iteration went.
pub(super) struct Iteration {
    pub depth: u32,
    pub score: Score,
    /// How far the score is below the last iteration's, and below what our last move expected.
    pub score_drop: i32,
    pub shortfall: i32,
    pub stability: i32,
    /// The best move's fraction of all nodes.
    pub best_move_nodes: f64,
    pub is_forced: bool,
}

pub(crate) struct TimeManager {
    limits: Limits,
    overhead: Duration,
    move_number: usize,
    started: Instant,
    /// The soft limit's factor, from the last iteration.
    soft_scale: f64,
    soft: Option<Duration>,
    hard: Option<Duration>,
}

/// The soft and the hard limit. The `overhead` stays on the clock, for delays that we cannot see.
fn allocate(clock: Clock, overhead: Duration, move_number: usize) -> (Duration, Duration) {
    let remaining = clock.remaining.saturating_sub(overhead);
    let (left, increment) = (remaining.as_secs_f64(), clock.increment.as_secs_f64());
    // The increment comes only after the move, so more than is on the clock is of no use.
    let one_of =
        |moves: i32| left / f64::from(moves) + increment.min(left) * percent(params::time_increment());
    let budget = match clock.moves_to_go {
        Some(moves) => one_of(moves.clamp(1, params::time_max_moves() as u32) as i32),
        None => {
            let progress = (move_number as f64 / f64::from(params::time_late_move())).min(1.0);
            let horizon = lerp(params::time_opening_horizon(), params::time_late_horizon(), progress);
            one_of(params::time_min_moves())
                .min((left + increment * f64::from(params::time_increments_ahead())) / horizon)
        }
    };
    let budget = budget * remaining.div_duration_f64(LOW_CLOCK).min(1.0);
    let hard = (budget * percent(params::time_hard())).min(left * percent(params::time_hard_of_clock()));
    (Duration::from_secs_f64(hard.min(budget * percent(params::time_soft()))), Duration::from_secs_f64(hard))
}

fn percent(value: i32) -> f64 {
    f64::from(value) / 100.0
}

fn lerp(from: i32, to: i32, fraction: f64) -> f64 {
    f64::from(from) + f64::from(to - from) * fraction
}

impl TimeManager {
    pub fn new(limits: Limits, overhead: Duration, move_number: usize) -> TimeManager {
        let overhead = if limits.nodes_per_second.is_some() { Duration::ZERO } else { overhead };
        let (soft, hard) = limits.clock.map(|clock| allocate(clock, overhead, move_number)).unzip();
        let fixed = limits.move_time.map(|time| time - overhead.min(time / 4));
        let started = limits.started.unwrap_or_else(Instant::now);
        let hard = hard.into_iter().chain(fixed).min();
        TimeManager { limits, overhead, move_number, started, soft_scale: 1.0, soft, hard }
    }

    /// Switches to the clock of `limits` after a ponder hit. Returns true if the soft limit has already passed.
    pub fn ponder_hit(&mut self, limits: &Limits, nodes: u64) -> bool {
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

    pub fn max_depth(&self) -> u32 {
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    /// The N of `go mate N`, unless `score` is already such a mate.
    pub fn missing_mate(&self, score: Score) -> Option<u32> {
        let found = score.moves_to_mate().and_then(|moves| u32::try_from(moves).ok());
        self.limits.mate.filter(|&wanted| found.is_none_or(|found| found > wanted))
    }

    pub fn max_nodes(&self) -> u64 {
        let rate_and_time = self.limits.nodes_per_second.zip(self.hard);
        let by_time = rate_and_time.map(|(rate, time)| (rate.get() as f64 * time.as_secs_f64()) as u64);
        self.limits.nodes.into_iter().chain(by_time).min().unwrap_or(u64::MAX)
    }

    pub fn is_past_hard_limit(&self, nodes: u64) -> bool {
        nodes >= self.max_nodes() || self.hard.is_some_and(|hard| self.spent(nodes) >= hard)
    }

    pub(super) fn allows_another_iteration(&mut self, nodes: u64, iteration: &Iteration) -> bool {
        self.soft_scale = if iteration.is_forced { 0.0 } else { soft_limit_scale(iteration) };
        let mate = iteration.score.moves_to_mate();
        let has_wanted_mate = self.limits.mate.is_some() && self.missing_mate(iteration.score).is_none();
        let is_at_limit =
            iteration.depth >= self.max_depth() || self.limits.soft_nodes.is_some_and(|soft| nodes >= soft);
        let is_mate_settled = self.limits.mate.is_none()
            && mate.is_some_and(|moves| iteration.depth as i32 >= 2 * moves.abs() + PLIES_PAST_MATE);
        !(has_wanted_mate
            || is_at_limit
            || self.hard.is_some() && is_mate_settled
            || self.is_past_soft_limit(nodes))
    }
}

/// Above 1 if the best move is new, the other moves took many nodes, or the score is falling.
fn soft_limit_scale(iteration: &Iteration) -> f64 {
    let instability = percent(params::time_stability_decay()).powi(iteration.stability);
    let by_stability = lerp(params::time_stable(), params::time_unstable(), instability) / 100.0;
    let by_nodes =
        lerp(params::time_nodes_none(), params::time_nodes_all(), iteration.best_move_nodes) / 100.0;
    let drop = iteration.score_drop.clamp(-params::time_score_rise(), params::time_score_drop());
    let by_score = 1.0 + f64::from(drop) / f64::from(params::time_score_doubling());
    let shortfall = iteration.shortfall.clamp(-params::time_max_surplus(), params::time_max_shortfall());
    let by_shortfall = (f64::from(shortfall) / f64::from(params::time_shortfall_doubling())).exp2();
    by_stability * by_nodes * by_score * by_shortfall
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hard_limit_never_exceeds_the_clock() {
        let times = [0, 1, 30, 31, 500, 60_000, u64::MAX].map(Duration::from_millis);
        let overhead = Duration::from_millis(30);
        for (remaining, increment) in times.into_iter().flat_map(|first| times.map(|second| (first, second)))
        {
            for (moves_to_go, move_number) in
                [(None, 1), (None, 500), (Some(0), 1), (Some(1), 40), (Some(40), 1)]
            {
                let (soft, hard) =
                    allocate(Clock { remaining, increment, moves_to_go }, overhead, move_number);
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
                    allocate(Clock { remaining, increment, moves_to_go: None }, Duration::ZERO, move_number);
                let share = soft.div_f64(percent(params::time_soft()));
                remaining = remaining + increment - share;
                share.as_secs_f64()
            })
            .collect();
        assert!(shares.iter().all(|share| (0.7..1.3).contains(&(share / shares[0]))), "{shares:?}");
    }

    #[test]
    fn a_score_below_the_last_moves_gets_more_time_up_to_a_limit() {
        let scale = |shortfall| {
            soft_limit_scale(&Iteration {
                depth: 10,
                score: Score::DRAW,
                score_drop: 0,
                shortfall,
                stability: 3,
                best_move_nodes: 0.5,
                is_forced: false,
            })
        };
        assert!(scale(-20) < scale(0) && scale(0) < scale(20));
        let mate_to_mated = 2 * Score::INFINITE.0;
        assert!(scale(-mate_to_mated) > scale(0) / 3.0 && scale(mate_to_mated) < scale(0) * 3.0);
    }

    #[test]
    fn a_long_game_at_a_short_clock_survives_a_stall() {
        let [start, increment, lag, stall] = [500, 5, 1, 200].map(Duration::from_millis);
        let mut remaining = start;
        for move_number in 1..=300 {
            let clock = Clock { remaining, increment, moves_to_go: None };
            let (soft, _) = allocate(clock, Duration::from_millis(30), move_number);
            remaining = remaining + increment - soft.div_f64(percent(params::time_soft())) - lag;
            assert!(remaining > stall, "{remaining:?}");
        }
    }
}
