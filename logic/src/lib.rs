//! Dyad's logic thread: the rules, the evaluation and the search. It never prints and knows no protocol.
//!
//! ```text
//!                in (moves), command
//! controller  ------------------------->  logic  --->  generators   which moves are legal
//!   thread    <-------------------------  thread       update       what a move changes
//!                        out                           evaluator    who stands better
//!       shared flags: force, new, resign, side to move
//! ```
//!
//! Each module imports only those above it in this table.
//!
//! | Module | Holds |
//! |---|---|
//! | [`models`] | Bitboards, squares, pieces, moves and scores |
//! | [`containers`] | The move list and the undo stack |
//! | [`generators`] | Legal moves, a file for each piece |
//! | [`update`] | Make, unmake and Zobrist keys |
//! | [`rules`] | The variants, their notation, and whole games |
//! | [`evaluator`] | Material, a classical evaluation, and the network (NNUE) |
//! | [`search`] | Alpha-beta, with its transposition table and time management |
//! | [`engine`] | The search with its options, levels, opening book and tablebases |
//! | [`thread`] | The logic thread, and its channels and flags |
//! | [`tools`] | PGN, SVG, perft, teaching aids and the Octad solver. The engine needs none of them. |

pub mod containers;
pub mod engine;
pub mod evaluator;
pub mod generators;
pub mod models;
pub mod rules;
pub mod search;
pub mod thread;
pub mod tools;
pub mod update;

pub use engine::{book, player, tablebase};
pub use rules::{game, notation, variants};
pub use thread::link;
pub use tools::{perft, pgn, solver, svg, teaching};
