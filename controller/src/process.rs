//! The controller as the whole process: stdin, stdout, signals and panics.

use crate::{Error, bounded_lines, comment, event_loop, reader};
use logic::link::Timing;
use logic::player::Player;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// The exit status after a panic. It is the one that Rust gives when the main thread panics.
pub const PANIC_STATUS: i32 = 101;

const MAX_LINE_BYTES: usize = 1 << 20;

/// Plays as `player` on stdin and stdout until `quit` or the end of input. It calls [`exit_on_panic`].
pub fn run(player: impl Player) -> ExitCode {
    // An xboard that has not read our features sends SIGINT before each move. For anyone else it means stop.
    let may_interrupt = Arc::new(AtomicBool::new(true));
    #[cfg(unix)]
    {
        use signal_hook::{consts::SIGINT, flag};
        if let Err(error) = flag::register_conditional_default(SIGINT, may_interrupt.clone()) {
            log::warn!("SIGINT cannot be caught: {error}");
        }
    }
    let lines = bounded_lines(io::stdin(), MAX_LINE_BYTES).map(move |line| {
        let text = line.map_err(|_| "a line cannot be longer than 1 MiB")?;
        may_interrupt.fetch_and(text.trim() != "xboard", SeqCst);
        Ok(text)
    });
    serve(player, Timing::RealTime, lines)
}

/// Like [`run`], but takes each of the script's `lines` only when the search before it has ended. The same script
/// always gives the same moves. A line that could not be read comes as its error message.
pub fn run_script(
    player: impl Player,
    lines: impl Iterator<Item = Result<String, String>> + Send + 'static,
) -> ExitCode {
    serve(player, Timing::Scripted, lines)
}

/// Makes a panic in any thread end the process, with a message on stderr and [`PANIC_STATUS`]. Left to unwind,
/// it would end only its own thread, and the others might wait for ever.
pub fn exit_on_panic() {
    std::panic::set_hook(Box::new(|panic| {
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            print_error(&backtrace.to_string());
        }
        print_error(&panic.to_string());
        std::process::exit(PANIC_STATUS);
    }));
}

fn serve(
    player: impl Player,
    timing: Timing,
    texts: impl Iterator<Item = Result<String, String>> + Send + 'static,
) -> ExitCode {
    exit_on_panic();
    let lines = reader::spawn(texts).map_err(Error::Thread);
    match lines.and_then(|lines| event_loop::converse(player, timing, &lines, &mut io::stdout())) {
        Ok(()) => ExitCode::SUCCESS,
        // The GUI has gone, and there is nobody left to tell.
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(error) => {
            print_error(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn print_error(text: &str) {
    // Unlike `eprint!`, this does not panic if stderr is closed.
    let _ = io::stderr().write_all(comment("error", text).as_bytes());
}
