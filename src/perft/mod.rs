//! Perft: counting the leaf nodes of the legal move tree, to test a move generator and time it.
//!
//! [`plain`] holds the textbook versions. A [`Counter`] adds threads, a hash table and a SIMD counter for chess.
//!
//! ```
//! use dyad::perft::{Counter, PerftOptions};
//! use logic::variants::{AnyPosition, Variant};
//! let mut counter = Counter::new(PerftOptions::default())?;
//! assert_eq!(counter.count(&AnyPosition::start(Variant::Chess), 4)?.nodes, 197_281);
//! # anyhow::Ok(())
//! ```

mod counter;
mod counts;
mod key;
mod options;
pub mod plain;
mod simd;
mod table;
mod worker;

pub use counter::{Counter, Divide};
pub use counts::Counts;
pub use options::{MAX_DEPTH, MAX_HASH_MB, MAX_THREADS, Method, PerftOptions};
