//! The command line. Each group of subcommands has a folder, with a file per subcommand.

mod books;
mod contest;
mod course;
pub mod engine;
mod engines;
pub mod files;
mod install;
mod octad;
mod perft;
pub mod position;
mod study;
mod teaching;

use std::io::{self, Write};
use std::process::ExitCode;

/// A chess engine for XBoard and UCI. Without a command, it speaks the protocol on stdin and stdout.
#[derive(clap::Parser)]
#[command(name = "dyad", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Engine(engine::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Perft(perft::Command),
    #[command(flatten)]
    Contest(contest::Command),
    #[command(flatten)]
    Course(course::Command),
    #[command(flatten)]
    Teaching(teaching::Command),
    #[command(flatten)]
    Octad(octad::Command),
    #[command(flatten)]
    Books(books::Command),
    #[command(flatten)]
    Install(install::Command),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Some(command) = self.command else { return self.engine.run() };
        match command {
            Command::Engine(command) => command.run(),
            Command::Study(command) => command.run(),
            Command::Perft(command) => command.run(),
            Command::Contest(command) => command.run(),
            Command::Course(command) => command.run(),
            Command::Teaching(command) => command.run(),
            Command::Octad(command) => command.run(),
            Command::Books(command) => command.run(),
            Command::Install(command) => command.run(),
        }
    }
}

/// Tells of a fault. Unlike `eprintln!`, it does not panic if stderr is closed or full.
pub fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "dyad: {message}");
}
