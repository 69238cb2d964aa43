//! Scripted conversations with a CECP or UCI engine, as docs/sessions.md describes them.
//!
//! [`parse`] reads a file into [`Session`]s, each a list of [`Step`]s. A [`Runner`] executes steps against one
//! process, and tracks the game so that it can tell legal moves. The `session` command, our own protocol tests
//! and the grader all go through it.

mod file;
mod from_log;
mod pattern;
mod report;
mod run;
mod runner;
mod step;
mod tracker;
mod xboard;

pub use file::{Mode, Session, VERSION, load, parse};
pub use from_log::from_log;
pub use pattern::escape;
pub use report::{Failure, SessionResult, junit};
pub use run::Engine;
pub use runner::{Problem, Runner};
pub use step::{Script, Step};
pub use xboard::coordinates;
