//! The `dyad` program's library: everything that is built on the engine.
//!
//! | Module | Holds |
//! |---|---|
//! | [`cli`] | The command line |
//! | [`files`] | Reading and safely replacing the files that users name |
//! | [`pgn`], [`svg`] | PGN and EPD, and board diagrams |
//! | [`perft`], [`teaching`], [`octad`] | Move counting, plain searches for students, and the Octad solver |
//! | [`remote`], [`contest`] | Other engines as child processes, and matches between them |
//! | [`session`], [`grader`] | Scripted conversations with an engine, checks of a student's engine, and the grades of a class |
//! | [`review`], [`human`], [`web`] | Game reviews, text for people, and the browser page |

// The program's own modules are public only for the lab, the tests and the fuzzer.
#![allow(missing_docs)]

mod calendar;
pub mod cli;
pub mod contest;
pub mod files;
pub mod grader;
pub mod human;
pub mod octad;
mod parallel;
pub mod perft;
pub mod pgn;
pub mod remote;
pub mod review;
pub mod session;
pub mod svg;
pub mod teaching;
pub mod web;
