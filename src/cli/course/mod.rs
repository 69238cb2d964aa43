//! The commands that grade students' engines.

mod check;
mod grade;
mod rubric;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Grade(grade::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Check(args) => args.run(),
            Command::Grade(args) => args.run(),
        }
    }
}
