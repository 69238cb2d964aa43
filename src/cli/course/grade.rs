//! `grade`: builds, checks and plays a whole class's submissions.

use super::rubric::Rubric;
use crate::cli::contest::{EngineCommand, option};
use crate::cli::warn;
use crate::contest::Protocol;
use crate::grader::LAST_STAGE;
use crate::grader::class::{Assignment, Gradebook, Opponent, Quota, Row, Sandbox, Team, roster};
use crate::remote::{Fault, Halt, Launch, TimeControl, excerpt};
use anyhow::{Context, anyhow, ensure};
use clap::value_parser;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

/// Build and grade a whole class: each zip or folder in DIR is a team's
///
/// Writes a report for each team, grades.csv and a script for a tournament. A run that was stopped goes on
/// where it was, and a team is graded again only if its submission or the flags have changed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    dyad grade submissions --out grades --stage 1\n  \
    dyad grade submissions --out grades --opponent fairymax --opponent-depth 4 --concurrency 4")]
pub struct Args {
    /// The folder of submissions
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// The folder for the results
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    #[command(flatten)]
    rubric: Rubric,
    /// How many teams are graded at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,

    /// How many games each team plays; with 0, the last stage goes by its checks alone
    #[arg(long, value_name = "N", default_value_t = 4, help_heading = "Games of stage 3")]
    games: u16,
    /// The clock, in seconds: [MOVES/]BASE[+INCREMENT]
    #[arg(long, default_value = "300+2", help_heading = "Games of stage 3")]
    tc: TimeControl,
    /// Dyad's level as the opponent
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(0..=10))]
    #[arg(conflicts_with = "opponent", help_heading = "Games of stage 3")]
    level: u8,
    /// Another opponent's command line, which may start with "cecp:" or "uci:"
    #[arg(long, value_name = "CMD", help_heading = "Games of stage 3")]
    opponent: Option<EngineCommand>,
    /// A limit on the opponent's depth, in plies
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..), help_heading = "Games of stage 3")]
    opponent_depth: Option<u32>,
    /// An option of the opponent's; may be given several times
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, help_heading = "Games of stage 3")]
    opponent_option: Vec<(String, String)>,

    /// The most that a submission may unpack to
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = value_parser!(u32).range(1..), help_heading = "Limits")]
    max_size: u32,
    /// The most files that it may have
    #[arg(long, value_name = "N", default_value_t = 10_000, help_heading = "Limits")]
    max_files: usize,
    /// The longest that it may take to build
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = crate::cli::engines::timeout, help_heading = "Limits")]
    build_time: Duration,
    /// The most memory that each of its processes may use
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = value_parser!(u32).range(16..), help_heading = "Limits")]
    max_memory: u32,
    /// Let the sandbox read a folder that it hides, such as a compiler's in your home; may be given several times
    #[arg(long, value_name = "PATH", help_heading = "Limits")]
    expose: Vec<PathBuf>,
    /// Run the students' code with your own rights, without bubblewrap
    #[arg(long, conflicts_with = "expose", help_heading = "Limits")]
    no_sandbox: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let halt = Halt::on_signals()?;
        let (teams, strays) = roster(&self.class, &self.out)?;
        for stray in strays {
            warn(format_args!(
                "{} is neither a zip nor a folder, and is left out",
                excerpt(&stray.to_string_lossy())
            ));
        }
        ensure!(!teams.is_empty(), "{} holds no zip and no folder", self.class.display());
        Command::new("make")
            .arg("--version")
            .output()
            .context("cannot run `make`, which builds the submissions")?;
        let opponent = self.opponent(&halt)?;
        let book = Gradebook::open(&self.out, &self.class)?;
        let (settings, mut selection) = (self.rubric.settings(), self.rubric.selection());
        // The signal would reach the sandbox, not the engine.
        selection.skipped.push("sigint");
        let sandbox = self.sandbox(book.folder())?;
        let is_confined = sandbox.confines();
        let assignment = Assignment { settings, selection, quota: self.quota(), sandbox, opponent };
        let waiting: Vec<&Team> =
            teams.iter().filter(|team| book.recall(team, &assignment).is_none()).collect();
        if waiting.len() < teams.len() {
            progress(format_args!(
                "{} of {} teams are graded already.",
                teams.len() - waiting.len(),
                teams.len()
            ));
        }
        book.write_tables()?;
        self.grade_all(&waiting, &book, &assignment, &halt)?;
        if halt.is_raised() {
            progress(format_args!("Stopped. The same command goes on from here."));
            return Ok(Halt::EXIT_STATUS.into());
        }
        let how = if is_confined { "in a sandbox" } else { "WITHOUT a sandbox" };
        let grades = self.out.join("grades.csv");
        writeln!(io::stdout(), "{} team(s) graded, {how}: {}", teams.len(), grades.display())?;
        Ok(ExitCode::SUCCESS)
    }

    fn grade_all(
        &self,
        teams: &[&Team],
        book: &Gradebook,
        assignment: &Assignment,
        halt: &Halt,
    ) -> anyhow::Result<()> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            while let Some(team) =
                teams.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| !halt.is_raised())
            {
                match book.grade(team, assignment, halt) {
                    Ok(row) => {
                        let number = done.fetch_add(1, Ordering::Relaxed) + 1;
                        progress(format_args!("[{number}/{}] {}", teams.len(), outcome(&row)));
                    }
                    Err(_) if halt.is_raised() => break,
                    Err(error) => {
                        halt.raise();
                        return Err(error.context(format!("cannot grade {}", team.name)));
                    }
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..self.concurrency).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("a panic ends the program"))
        })
    }

    fn quota(&self) -> Quota {
        let (size, memory) = (u64::from(self.max_size) << 20, u64::from(self.max_memory) << 20);
        Quota { size, files: self.max_files, build_time: self.build_time, memory }
    }

    fn sandbox(&self, out: &Path) -> anyhow::Result<Sandbox> {
        let absolute =
            |path: &PathBuf| path.canonicalize().with_context(|| format!("cannot find {}", path.display()));
        let exposed: Vec<PathBuf> = self.expose.iter().map(absolute).collect::<Result<_, _>>()?;
        let sandbox = match self.no_sandbox {
            true => Err("--no-sandbox was given".to_string()),
            false => Sandbox::bubblewrap(self.quota(), &[&absolute(&self.class)?, out], &exposed),
        };
        Ok(sandbox.unwrap_or_else(|why| {
            warn(format_args!(
                "there is no sandbox, since {why}. The students' code runs with all your rights."
            ));
            Sandbox::none(self.quota())
        }))
    }

    /// Starts the opponent once, so that a wrong command is an error now and not after the first build.
    fn opponent(&self, halt: &Halt) -> anyhow::Result<Option<Opponent>> {
        if self.games == 0 || self.rubric.selection().stage < LAST_STAGE {
            return Ok(None);
        }
        let settings = self.rubric.settings();
        let (name, EngineCommand { protocol, words }) = match &self.opponent {
            Some(command) => (command.words.join(" "), command.clone()),
            None => {
                let dyad = std::env::current_exe()?.to_string_lossy().into_owned();
                let words =
                    vec![dyad, format!("--level={}", self.level), format!("--seed={}", settings.seed)];
                (
                    format!("Dyad level {}", self.level),
                    EngineCommand { protocol: Some(Protocol::Cecp), words },
                )
            }
        };
        let blame = |fault: Fault| anyhow!("the opponent \"{name}\" {fault}");
        let launch =
            Launch { words: words.clone(), folder: None, keeps_transcript: false, halt: halt.clone() };
        let opponent = Opponent {
            name: self.opponent_depth.map_or(name.clone(), |depth| format!("{name} at depth {depth}")),
            words,
            protocol: protocol
                .map_or_else(|| Protocol::detect(&launch, settings.timeout), Ok)
                .map_err(blame)?,
            depth: self.opponent_depth,
            options: self.opponent_option.clone(),
            control: self.tc,
            games: self.games.into(),
        };
        opponent
            .entrant(settings.variant.unwrap_or_default(), settings.timeout, halt)
            .start()
            .map_err(blame)?;
        Ok(Some(opponent))
    }
}

fn outcome(Row { team, built, stage, points, problem, .. }: &Row) -> String {
    match built {
        true => format!("{team}: stage {stage}, {points} points"),
        false => format!("{team}: not built. {problem}"),
    }
}

/// A closed stderr must not cost the grades.
fn progress(line: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{line}");
}
