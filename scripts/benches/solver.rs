//! How many positions of random Octad games the solver solves in ten seconds each, starting afresh every time.

use dyad::octad::{Solver, Tables};
use logic::variants::{Octad, Position};
use std::collections::HashMap;
use std::time::{Duration, Instant};

const GAMES: usize = 1000;

fn main() {
    let (tables, mut random) = (Tables::open(6, None, |_| {}), fastrand::Rng::with_seed(1));
    let (mut known, mut times) = (HashMap::new(), Vec::new());
    for _ in 0..GAMES {
        let mut position = Octad::start();
        while position.outcome().is_none() {
            times.push(*known.entry((position.key(), position.halfmove_clock())).or_insert_with(|| {
                let started = Instant::now();
                let solution = Solver::new(&tables).solve(&position, Duration::from_secs(9));
                solution.moves.iter().all(|(_, value)| value.is_some()).then(|| started.elapsed())
            }));
            position.make(random.choice(position.legal_moves()).unwrap());
        }
    }
    let solved = times.iter().flatten().filter(|time| time.as_secs() < 10);
    let slowest = solved.clone().max().copied().unwrap_or_default();
    println!(
        "{} of {} positions solved with all their moves, the slowest in {slowest:.1?}",
        solved.count(),
        times.len()
    );
}
