//! What differs between systems in running an engine. Each provides:
//!
//! - `catch_ctrl_c`, after which Ctrl-C and its relatives raise a flag, or end us if we are idle
//! - `command`, for a program that does not get the terminal's Ctrl-C, which would look like a crash
//! - `ProcessGroup`, the engine with all that it starts
//! - `Stdin`, its stdin, on which a write fails with `WouldBlock` instead of waiting

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{ProcessGroup, Stdin, catch_ctrl_c, command};
#[cfg(windows)]
pub use windows::{ProcessGroup, Stdin, catch_ctrl_c, command};
