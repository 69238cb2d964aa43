//! The commands that test and grade other people's engines.

mod check;
mod grade;
mod session;

use crate::remote::{EngineError, Halt};
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Session(session::Args),
    Check(check::Args),
    Grade(Box<grade::Args>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Session(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Grade(args) => args.run(),
        }
    }
}

/// A command in one pair of quotes, as `match` and xboard take it, is split as they would.
fn engine_words(command: &[String]) -> Vec<String> {
    match command {
        [line] => crate::cli::engines::split_command(line).unwrap_or_else(|_| command.to_vec()),
        words => words.to_vec(),
    }
}

fn report_error(error: EngineError, command: &[String]) -> anyhow::Result<ExitCode> {
    anyhow::ensure!(error == EngineError::Halted, "the engine \"{}\" {error}", command.join(" "));
    Ok(Halt::EXIT_STATUS.into())
}
