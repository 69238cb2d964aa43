//! What differs between systems in running an engine. Each offers the same four things:
//!
//! - `catch_ctrl_c`, after which Ctrl-C and its relatives raise a flag, or end us if we are idle
//! - `command`, for a program that does not get the terminal's Ctrl-C, which would look like a crash
//! - `Family`, the engine with all that it starts
//! - `Input`, its stdin, on which a write fails with `WouldBlock` instead of waiting

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{Family, Input, catch_ctrl_c, command};
#[cfg(windows)]
pub use windows::{Family, Input, catch_ctrl_c, command};
