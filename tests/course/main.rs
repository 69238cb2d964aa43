//! What a course uses: the grader for one engine and for a class, and the commands that show a search at work.

mod check;
#[cfg(unix)]
mod class;
#[path = "../common/mod.rs"]
mod common;
mod engine;
mod teaching;
