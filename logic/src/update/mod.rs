//! Update: making and unmaking moves, and the Zobrist keys that follow along.
//!
//! A position keeps its data in a [`Record`]. A move is first turned into [`Changes`](crate::models::Changes),
//! the pieces that it lifts and drops. `make.rs` applies them to the board and to the key, and pushes the old
//! state, which cannot be worked out backwards, onto the undo stack. Unmake pops it, and applies the changes in
//! reverse. Call both through a position, which adds its variant's own rules:
//!
//! ```
//! use logic::variants::{Chess, Position};
//! let mut position = Chess::start();
//! let (key, mv) = (position.key(), position.legal_moves()[0]);
//! let changes = position.make(mv);
//! assert_eq!(position.board().piece_on(mv.to()), Some(changes.dropped.piece));
//! position.unmake();
//! assert_eq!(position.key(), key);
//! ```

mod make;
pub(crate) mod zobrist;

pub(crate) use make::{likely_key, make, make_drop, pass, unmake};
