//! Both threads together, under failures, pacing, pondering and stress.

mod failures;
mod pace;
mod pondering;
mod stress;
