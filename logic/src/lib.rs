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
//! | [`regular_file`] | Opening the files that options name |
//! | [`models`] | Bitboards, squares, pieces, moves and scores |
//! | [`containers`] | The move list and the undo stack |
//! | `state` | The data of a position |
//! | [`generators`] | Legal moves, a file for each piece |
//! | [`update`] | Make, unmake and Zobrist keys |
//! | [`variants`] | Positions and the rules of each game, with FEN |
//! | [`notation`] | Moves as text: SAN and coordinates |
//! | [`game`] | A whole game, with its history, tags and result |
//! | [`evaluator`] | Material, a classical evaluation, and the network (NNUE) |
//! | [`search`] | Alpha-beta, with its transposition table, threads and time management |
//! | [`book`] | Polyglot opening books |
//! | [`octad_book`] | Perfect play in Octad |
//! | [`tablebase`] | Syzygy endgame tablebases |
//! | [`settings`] | The options |
//! | [`player`] | What the logic thread asks for moves |
//! | [`engine`] | Dyad's own player: the search with its evaluators, levels, books and tablebases |
//! | [`link`] | The channels and flags between the two threads |
//! | [`thread`] | The logic thread's loop |

pub mod book;
pub mod containers;
pub mod engine;
pub mod evaluator;
pub mod game;
pub mod generators;
pub mod link;
pub mod models;
pub mod notation;
pub mod octad_book;
pub mod player;
pub mod regular_file;
pub mod search;
pub mod settings;
mod state;
pub mod tablebase;
pub mod thread;
pub mod update;
pub mod variants;
