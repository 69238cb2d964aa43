//! Times the slider methods on the same random boards, interleaved, and prints each one's best round.

use logic::generators::sliders;
use logic::models::{Bitboard, Square};
use std::hint::black_box;
use std::time::Instant;

type Case = (Square, Bitboard);
type Timer = fn(&[Case]) -> f64;

/// Nanoseconds for one bishop and one rook look-up.
fn time(
    cases: &[Case],
    bishop: impl Fn(Square, Bitboard) -> Bitboard,
    rook: impl Fn(Square, Bitboard) -> Bitboard,
) -> f64 {
    let started = Instant::now();
    for &(from, occupied) in cases {
        black_box(bishop(from, occupied) | rook(from, occupied));
    }
    started.elapsed().as_nanos() as f64 / cases.len() as f64
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let cases: Vec<Case> = (0..100_000)
        .map(|_| (Square::from_index(random.usize(..64)), Bitboard(random.u64(..) & random.u64(..))))
        .collect();
    let methods: &[(&str, Timer)] = &[
        ("rays", |cases| time(cases, sliders::rays::bishop, sliders::rays::rook)),
        ("hyperbola", |cases| time(cases, sliders::hyperbola::bishop, sliders::hyperbola::rook)),
        ("magic", |cases| time(cases, sliders::magic::bishop, sliders::magic::rook)),
        #[cfg(all(target_arch = "x86_64", target_feature = "bmi2"))]
        ("pext", |cases| time(cases, sliders::pext::bishop, sliders::pext::rook)),
    ];
    let mut best = vec![f64::MAX; methods.len()];
    for _ in 0..50 {
        for (best, (_, timer)) in best.iter_mut().zip(methods) {
            *best = best.min(timer(&cases));
        }
    }
    for (best, (name, _)) in best.iter().zip(methods) {
        println!("{name:10} {best:6.2} ns per queen");
    }
}
