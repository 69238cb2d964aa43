//! The commands that play engines against each other.

mod matches;

pub use matches::EngineCommand;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Match(Box<matches::Args>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Match(args) => args.run(),
        }
    }
}
