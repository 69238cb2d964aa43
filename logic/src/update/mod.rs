//! Update: making and unmaking moves, and the Zobrist keys that follow along.
//!
//! A position keeps its data in a `Record`. A move is first turned into a [`Delta`](crate::models::Delta),
//! the pieces that it removes and adds. `make.rs` applies it to the board and to the key, and pushes the old
//! state, which cannot be worked out backwards, onto the undo stack. Unmake pops it, and reverts the
//! delta. Call both through a position, which adds its variant's own rules:
//!
//! ```
//! use logic::variants::{Chess, Position};
//! let mut position = Chess::start();
//! let (key, mv) = (position.key(), position.legal_moves()[0]);
//! let delta = position.make(mv);
//! assert_eq!(position.board().piece_on(mv.to()), Some(delta.added.piece));
//! position.unmake();
//! assert_eq!(position.key(), key);
//! ```

mod make;
pub(crate) mod zobrist;

pub(crate) use make::{likely_key, make, make_drop, pass, unmake};
