//! What differs between systems in running an engine. Each offers the same three things:
//!
//! - `command`, for a program that does not get the terminal's Ctrl-C, which would look like a crash
//! - `Family`, the engine with all that it starts
//! - `Input`, its stdin, on which a write fails with `WouldBlock` instead of waiting

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{Family, Input, command};
#[cfg(windows)]
pub use windows::{Family, Input, command};
