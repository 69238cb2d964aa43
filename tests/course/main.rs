//! What a course uses: sessions, the grader for one engine and for a class, and the commands that show a search at work.

mod check;
#[cfg(unix)]
mod class;
#[path = "../common/mod.rs"]
mod common;
mod engine;
#[cfg(unix)]
mod planted;
#[cfg(unix)]
mod rerun;
#[cfg(target_os = "linux")]
mod sandbox;
mod session;
mod teaching;
