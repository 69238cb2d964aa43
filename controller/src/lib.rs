//! Dyad's controller thread. It speaks XBoard's protocol (CECP) or UCI, keeps the clocks and does all I/O.
//! It has no board: moves and positions pass through it as text, over [`logic::link`].
//!
//! | Module | Job |
//! |---|---|
//! | `process`, `reader` | stdin, signals and panics |
//! | `event_loop`, `front_end` | Waits for a line or for logic, and calls the protocol's front end |
//! | `cecp`, `uci` | The front ends. Each has a `parse` and a `print`. |
//! | `console` | What a person may type in either: `help`, `d`, `perft` |
//! | `connection`, `options`, `words` | What both front ends share |
//!
//! A whole engine is one call:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     controller::run(logic::engine::Engine::new())
//! }
//! ```

#![forbid(unsafe_code)]

mod cecp;
mod connection;
mod console;
mod error;
mod event_loop;
mod front_end;
mod options;
mod process;
mod reader;
mod uci;
mod words;

#[doc(hidden)]
pub use cecp::octad::position as octad_fen_from_xboard;
pub use cecp::trigger_words::{self, comment};
pub use error::Error;
pub use process::{PANIC_STATUS, exit_on_panic, run, run_script};
pub use reader::{Line, LongLine, bounded_lines};

use crossbeam_channel::Receiver;
use logic::link::Timing;
use logic::player::Player;
use std::io::Write;

/// Runs one conversation without touching the process's streams or signals. It ends with `quit`, or when
/// the sender of `lines` is dropped.
///
/// ```
/// let (sender, lines) = crossbeam_channel::unbounded();
/// for text in ["xboard", "setboard k7/8/1K6/8/8/8/8/7R w", "sd 2", "go"] {
///     sender.send(text.into()).unwrap();
/// }
/// drop(sender);
/// let mut output = Vec::new();
/// controller::converse(logic::engine::Engine::new(), lines, &mut output).unwrap();
/// assert_eq!(output, b"move h1h8\n1-0 {White mates}\n");
/// ```
pub fn converse(player: impl Player, lines: Receiver<Line>, mut output: impl Write) -> Result<(), Error> {
    event_loop::converse(player, Timing::RealTime, &lines, &mut output)
}
