//! Both threads together, under failures, pondering and stress.

mod failures;
mod pondering;
mod stress;
