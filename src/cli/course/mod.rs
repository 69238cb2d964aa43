//! The commands that grade students' engines.

mod check;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Check(args) => args.run(),
        }
    }
}
