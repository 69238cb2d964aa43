//! `check`: grades a CECP engine by stage.

use crate::grader::{self, Grade, Grader, LAST_STAGE, Mark};
use crate::remote::{Fault, Halt, Launch};
use anyhow::{Context, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use logic::variants::Variant;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

/// Grade a CECP (xboard) engine: 1 the protocol and pawn moves, 2 every legal move, 3 a search
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dyad check --stage 2 -- make run\n  dyad check --only pins -- python3 engine.py"
)]
pub struct Args {
    /// Run the checks of this stage and the earlier ones [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(LAST_STAGE)))]
    stage: Option<u8>,
    /// Run only the check with this name; may be given several times
    #[arg(long, value_name = "NAME", conflicts_with = "stage", hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(grader::checks().map(|check| check.1)))]
    only: Vec<String>,
    /// The game to examine [default: chess, unless the engine declares 3check alone]
    #[arg(long, value_parser = PossibleValuesParser::new(["chess", "3check"]).try_map(|name| name.parse::<Variant>()))]
    variant: Option<Variant>,
    /// How long to wait for each answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = crate::cli::engines::timeout)]
    timeout: Duration,
    /// Fixes the moves of the engine's random opponent
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print the grades as JSON
    #[arg(long)]
    json: bool,
    /// The engine's command line
    #[arg(value_name = "CMD", required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (words, halt) = (self.words(), Halt::on_signals()?);
        let launch = Launch { words, folder: None, keeps_transcript: true, halt };
        let Args { variant, timeout: patience, seed, .. } = self;
        let mut grader = Grader { launch, variant, patience, seed, handshake: None };
        let mut grades = Vec::new();
        let wanted = |stage, name: &str| match self.only.is_empty() {
            true => stage <= self.stage.unwrap_or(LAST_STAGE),
            false => self.only.iter().any(|only| only == name),
        };
        let ran = grader.run(wanted, |grade| {
            if !self.json {
                self.print(&grade).context("cannot write the result")?;
            }
            grades.push(grade);
            Ok(())
        });
        match ran.map_err(anyhow::Error::downcast::<Fault>) {
            Ok(()) => self.conclude(&grades).context("cannot write the result"),
            Err(Ok(Fault::Halted)) => Ok(Halt::EXIT_STATUS.into()),
            Err(Ok(fault)) => Err(anyhow!("the engine \"{}\" {fault}", self.command.join(" "))),
            Err(Err(error)) => Err(error),
        }
    }

    /// A command in one pair of quotes, as `match` and xboard take it, is split as they would.
    fn words(&self) -> Vec<String> {
        match &self.command[..] {
            [line] => crate::cli::engines::split_command(line).unwrap_or_else(|_| self.command.clone()),
            words => words.to_vec(),
        }
    }

    fn print(&self, grade: &Grade) -> io::Result<()> {
        let (Grade { stage, name, mark, reason }, mut out) = (grade, io::stdout().lock());
        let word = match mark {
            Mark::Passed => "ok",
            Mark::Failed(_) | Mark::NotTried => "FAIL",
            Mark::NotAsked => "skip",
        };
        writeln!(out, "{word:4}  {stage}  {name:22}  {reason}")?;
        if let Mark::Failed(evidence) = mark {
            writeln!(out, "         What to do: {}", evidence.advice)?;
            evidence.fen.iter().try_for_each(|fen| writeln!(out, "         Position:   {fen}"))?;
            writeln!(out, "         To see it:  {}", evidence.script.shell_line(&self.words()))?;
        }
        Ok(())
    }

    fn conclude(&self, grades: &[Grade]) -> io::Result<ExitCode> {
        let (skipped, asked): (Vec<&Grade>, _) =
            grades.iter().partition(|grade| matches!(grade.mark, Mark::NotAsked));
        let failed: Vec<&&Grade> = asked.iter().filter(|grade| !matches!(grade.mark, Mark::Passed)).collect();
        let all_passed = self.stage.unwrap_or(LAST_STAGE);
        let reached =
            self.only.is_empty().then(|| failed.first().map_or(all_passed, |grade| grade.stage - 1));
        let report = if self.json {
            let list = |grades: &[&Grade]| grades.iter().map(|grade| self.json(grade)).collect::<Vec<_>>();
            json!({ "checks": list(&asked), "skipped": list(&skipped), "passed": failed.is_empty(), "stage": reached })
                .to_string()
        } else {
            let stage = reached.map_or(String::new(), |stage| match stage {
                0 => " No stage is complete.".to_string(),
                _ => format!(" Stage {stage} is complete."),
            });
            format!("\n{} of {} checks passed.{stage}", asked.len() - failed.len(), asked.len())
        };
        writeln!(io::stdout(), "{report}")?;
        Ok(if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn json(&self, Grade { stage, name, mark, reason }: &Grade) -> Value {
        let mut value = json!({ "stage": stage, "name": name, "reason": reason });
        if !matches!(mark, Mark::NotAsked) {
            value["passed"] = matches!(mark, Mark::Passed).into();
        }
        if let Mark::Failed(evidence) = mark {
            value["advice"] = evidence.advice.into();
            value["fen"] = evidence.fen.clone().into();
            value["script"] = evidence.script.commands().collect();
            value["reproduce"] = evidence.script.shell_line(&self.words()).into();
        }
        value
    }
}
