//! `check`: grades a CECP engine by stage.

use super::rubric::{self, Rubric};
use crate::grader::{self, Candidate, Grade, Selection, stage_summary};
use crate::remote::{Fault, Halt, Launch};
use anyhow::anyhow;
use std::io::{self, Write};
use std::process::ExitCode;

/// Grade a student's CECP (xboard) engine
///
/// Stage 1 is the protocol and a pawn, stage 2 every legal move, and stage 3 a search.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dyad check --stage 2 -- make run\n  dyad check --only pins -- python3 engine.py"
)]
pub struct Args {
    #[command(flatten)]
    rubric: Rubric,
    /// Run only the check with this name; may be given several times
    #[arg(long, value_name = "NAME", conflicts_with = "stage", hide_possible_values = true)]
    #[arg(value_parser = rubric::check())]
    only: Vec<&'static str>,
    /// Print the grades as JSON
    #[arg(long)]
    json: bool,
    /// The engine's command line
    #[arg(value_name = "CMD", required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        self.grade().or_else(|error| match error.downcast::<Fault>() {
            Ok(Fault::Halted) => Ok(Halt::EXIT_STATUS.into()),
            Ok(fault) => Err(anyhow!("the engine \"{}\" {fault}", self.command.join(" "))),
            Err(error) => Err(error.context("cannot write the result")),
        })
    }

    fn grade(&self) -> anyhow::Result<ExitCode> {
        let (words, halt, mut out) = (self.words(), Halt::on_signals()?, io::stdout());
        let launch = Launch { words: words.clone(), folder: None, keeps_transcript: true, halt };
        let candidate = Candidate::probe(launch, self.rubric.settings())?;
        if !self.json {
            writeln!(out, "{}\n", candidate.heading())?;
        }
        let selection = Selection { only: self.only.clone(), ..self.rubric.selection() };
        let print = |grade: &Grade| if self.json { Ok(()) } else { write!(out, "{grade}") };
        let report = grader::grade(&candidate, &words, &selection, print)?;
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&report.json())?)?;
        } else {
            let stage = report.stage().map_or(String::new(), |stage| format!(" {}", stage_summary(stage)));
            writeln!(out, "\n{}{stage}", report.summary())?;
        }
        Ok(if report.has_passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// A command in one pair of quotes, as `match` and xboard take it, is split as they would.
    fn words(&self) -> Vec<String> {
        match &self.command[..] {
            [line] => crate::cli::engines::split_command(line).unwrap_or_else(|_| self.command.clone()),
            words => words.to_vec(),
        }
    }
}
