//! Dyad, a chess engine for XBoard.

use clap::Parser;
use dyad::cli;
use logic::search::STACK_BYTES;
use std::process::ExitCode;

fn main() -> ExitCode {
    controller::exit_on_panic();
    // Windows gives the main thread too little stack for a deep search.
    if cfg!(windows) {
        let thread = std::thread::Builder::new().name("main".into()).stack_size(STACK_BYTES).spawn(run);
        return thread.expect("one thread can be started").join().unwrap_or(ExitCode::FAILURE);
    }
    run()
}

fn run() -> ExitCode {
    cli::engine::start_logging();
    // OpenBench passes this command as one argument, which no argument parser would take for a subcommand.
    let first = std::env::args_os().nth(1).and_then(|first| first.into_string().ok());
    let outcome = match first.filter(|first| first.starts_with("genfens")) {
        Some(command) => cli::engine::generate_openings(&command),
        None => cli::Cli::parse().run(),
    };
    outcome.unwrap_or_else(|error| {
        cli::warn(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
