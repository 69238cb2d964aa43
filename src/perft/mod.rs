//! Perft: counting the move sequences of a given length, which tests a move generator and measures it.
//!
//! [`plain`] holds the textbook counters. A [`Counter`] adds threads, a hash table and a tuned counter for chess.
//!
//! ```
//! use dyad::perft::{Counter, Options};
//! use logic::variants::{AnyPosition, Variant};
//! let mut counter = Counter::new(Options::default())?;
//! assert_eq!(counter.count(&AnyPosition::start(Variant::Chess), 4)?.nodes, 197_281);
//! # Ok::<(), dyad::perft::PerftError>(())
//! ```

mod counter;
mod counts;
mod key;
mod options;
pub mod plain;
mod table;
mod tuned;
mod walker;

pub use counter::{Counter, Division};
pub use counts::Counts;
pub use options::{MAX_DEPTH, MAX_HASH_MB, MAX_THREADS, Method, Options, PerftError};
