//! The controller as the whole process: stdin, stdout, signals and panics.

use crate::{Error, comment, event_loop, reader};
use logic::link::Pace;
use logic::player::Player;
use signal_hook::{consts::SIGINT, flag};
use std::io::{self, ErrorKind, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// The exit status after a panic. It is the one that Rust gives when the main thread panics.
pub const PANIC_STATUS: i32 = 101;

/// Plays as `player` on stdin and stdout until `quit` or the end of input.
///
/// From then on, a panic in any thread ends the process with a message on stderr and [`PANIC_STATUS`].
pub fn run(player: impl Player) -> ExitCode {
    // An xboard that has not read our features sends SIGINT before each move. For anyone else it means stop.
    let may_interrupt = Arc::new(AtomicBool::new(true));
    if let Err(error) = flag::register_conditional_default(SIGINT, may_interrupt.clone()) {
        log::warn!("SIGINT cannot be caught: {error}");
    }
    let notice = move |line: &str| _ = may_interrupt.fetch_and(line.trim() != "xboard", SeqCst);
    serve(player, Pace::Live, io::stdin(), notice)
}

/// Like [`run`], but takes its lines from `script`, each only when the search before it has ended.
/// The same script always gives the same moves.
pub fn run_script(player: impl Player, script: impl Read + Send + 'static) -> ExitCode {
    serve(player, Pace::Scripted, script, |_| ())
}

fn serve(
    player: impl Player,
    pace: Pace,
    input: impl Read + Send + 'static,
    notice: impl Fn(&str) + Send + 'static,
) -> ExitCode {
    // Left to unwind, a panic would end only its own thread, and the GUI might wait for ever.
    std::panic::set_hook(Box::new(|panic| {
        complain(&panic.to_string());
        std::process::exit(PANIC_STATUS);
    }));
    let lines = reader::spawn(input, notice).map_err(Error::Thread);
    match lines.and_then(|lines| event_loop::converse(player, pace, &lines, &mut io::stdout())) {
        Ok(()) => ExitCode::SUCCESS,
        // The GUI has gone, and there is nobody left to tell.
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(error) => {
            complain(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn complain(text: &str) {
    // Unlike `eprint!`, this does not panic if stderr is closed.
    let _ = io::stderr().write_all(comment("error", text).as_bytes());
}
