//! `dyad suite`: scores an engine on a file of test positions.

mod solver;
mod task;

use super::effort::Effort;
use crate::cli::contest::EngineCommand;
use crate::cli::language::{EncodingArg, explain_decoding};
use crate::cli::{print, warn};
use crate::files;
use crate::human::words;
use crate::pgn::{EpdReader, Problem};
use anyhow::{Context, bail, ensure};
use logic::variants::Variant;
use solver::Solver;
use std::path::PathBuf;
use std::process::ExitCode;
use task::{Answer, Task, mate_in};

/// Score the engine on a test suite: best moves, moves to avoid, mates and STS points
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dyad suite wac.epd --time 100\n  dyad suite wac.epd --nodes 100000 --engine uci:stockfish"
)]
pub struct Args {
    /// The positions, as EPD; - is stdin
    file: PathBuf,
    #[command(flatten)]
    effort: Effort,
    /// chess, chess960, 3check, octad or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    #[command(flatten)]
    encoding: EncodingArg,
    /// Test another engine. CMD may start with cecp: or uci:
    #[arg(long, value_name = "CMD")]
    engine: Option<EngineCommand>,
    /// Write only the totals, as JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Default, serde::Serialize)]
struct Totals {
    solved: u64,
    total: u64,
    points: u64,
    max_points: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (name, input) = (files::display_name(&self.file), files::open(&self.file)?);
        let mut solver = Solver::new(self.engine.as_ref(), &self.effort, self.variant)?;
        let (mut totals, mut status) = (Totals::default(), ExitCode::SUCCESS);
        let progress =
            if self.json { indicatif::ProgressBar::new_spinner() } else { indicatif::ProgressBar::hidden() };
        let mut reader = EpdReader::new(input, self.variant).with_encoding(self.encoding.encoding);
        for entry in &mut reader {
            let task = match entry {
                Err(error) if matches!(error.problem, Problem::Io(_)) => {
                    bail!("cannot read {name}: {}", error.problem)
                }
                Err(error) => Err(error.into()),
                Ok(epd) => Task::read(&epd).with_context(|| format!("line {}", epd.line)),
            };
            let Ok(task) = task.inspect_err(|error| progress.suspend(|| warn(format!("{name}, {error:#}"))))
            else {
                status = ExitCode::FAILURE;
                continue;
            };
            let answer = solver.solve(&task.position).with_context(|| task.name.clone())?;
            totals.add(&task, &answer);
            progress.set_message(totals.to_string());
            if !self.json {
                print(describe(&task, &answer) + "\n")?;
            }
        }
        progress.finish_and_clear();
        explain_decoding(&name, reader.decoding()).for_each(warn);
        ensure!(totals.total > 0, "{name} holds no test positions");
        print(if self.json { serde_json::to_string(&totals)? } else { totals.to_string() } + "\n")?;
        Ok(status)
    }
}

fn describe(task: &Task, answer: &Answer) -> String {
    let mut line = answer.mv.map_or("resigns".to_string(), |mv| words::san(&task.position, mv));
    line.extend(answer.mate.map(|moves| format!(", {}", mate_in(moves))));
    line.extend((task.max_points() > 0).then(|| format!(", {} points", task.points_for(answer))));
    match task.is_solved_by(answer) {
        true => format!("solved  {}: {line}", task.name),
        false => format!("missed  {}: {line} (wanted {})", task.name, task.goal()),
    }
}

impl Totals {
    fn add(&mut self, task: &Task, answer: &Answer) {
        self.solved += u64::from(task.is_solved_by(answer));
        self.total += 1;
        self.points += u64::from(task.points_for(answer));
        self.max_points += u64::from(task.max_points());
    }
}

impl std::fmt::Display for Totals {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} of {} solved", self.solved, self.total)?;
        if self.max_points > 0 {
            write!(f, ", {} of {} points", self.points, self.max_points)?;
        }
        Ok(())
    }
}
