//! Dyad, a chess engine for XBoard.

mod calendar;
mod cli;
mod contest;
mod grader;
mod human;
mod remote;
mod web;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    controller::exit_on_panic();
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
