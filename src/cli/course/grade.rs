//! `grade`: builds, checks and plays a whole class's submissions.

use crate::cli::contest::{EngineCommand, option};
use crate::cli::{note, print, warn};
use crate::contest::{EngineFiles, Protocol};
use crate::grader::class::{Assignment, Gradebook, Opponent, Quota, Row, Sandbox, Team, roster};
use crate::grader::{LAST_STAGE, Selection, Settings};
use crate::remote::{EngineError, Halt, Limits, Pace, TimeControl, excerpt};
use anyhow::{Context, anyhow, bail, ensure};
use clap::value_parser;
use indicatif::{MultiProgress, ProgressBar};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicUsize, Ordering};

/// Build and grade a whole class: each zip or folder in DIR is a team's
///
/// Writes a report for each team, grades.csv and a script for a tournament. The students' code runs in a
/// bubblewrap sandbox. A run that was stopped resumes, and a team is graded again only if its submission, the
/// flags or the opponent have changed. A team that this machine cannot build, for lack of a compiler or of
/// disk space, gets no grade, and the exit status is 1.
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
    selection: Selection,
    #[command(flatten)]
    settings: Settings,
    /// Number of teams to grade in parallel
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,

    /// Games per team; with 0, stage 3 is graded by its checks alone
    #[arg(long, value_name = "N", default_value_t = 4, help_heading = "Games of stage 3")]
    games: u16,
    /// Time control in seconds: [MOVES/]BASE[+INCREMENT]
    #[arg(long, default_value = "300+2", help_heading = "Games of stage 3")]
    tc: TimeControl,
    /// Dyad's level as the opponent
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(0..=10))]
    #[arg(conflicts_with = "opponent", help_heading = "Games of stage 3")]
    level: u8,
    /// Another opponent's command line, which may start with "cecp:" or "uci:"
    #[arg(long, value_name = "CMD", help_heading = "Games of stage 3")]
    opponent: Option<EngineCommand>,
    /// The opponent's depth limit, in plies
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..), help_heading = "Games of stage 3")]
    opponent_depth: Option<u32>,
    /// Set an option of the opponent; may be given several times
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, help_heading = "Games of stage 3")]
    opponent_option: Vec<(String, String)>,

    #[command(flatten, next_help_heading = "Limits")]
    quota: Quota,
    /// Let the students' code read PATH, such as a library in your home folder; may be given several times
    #[arg(long, value_name = "PATH", help_heading = "Limits")]
    expose: Vec<PathBuf>,
    /// Run the students' code with your own rights, without bubblewrap
    #[arg(long, conflicts_with = "expose", help_heading = "Limits")]
    no_sandbox: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let halt = Halt::on_signals()?;
        let (teams, ignored) = roster(&self.class, &self.out)?;
        for path in ignored {
            warn(format_args!(
                "{} is neither a zip nor a team's folder, and is left out",
                excerpt(&path.to_string_lossy())
            ));
        }
        ensure!(!teams.is_empty(), "{} holds no zip and no folder", self.class.display());
        let assignment = self.assignment(&halt)?;
        let book = Gradebook::open(&self.out, &self.class, &assignment, |text| warn(text))?;
        let waiting = book.resume(&teams)?;
        if waiting.len() < teams.len() {
            note(format!("{} of {} teams are graded already.", teams.len() - waiting.len(), teams.len()));
        }
        let graded = book.preflight(&waiting, &halt).and_then(|()| self.grade_all(&waiting, &book, &halt));
        if halt.is_raised() {
            note("Stopped. Run the same command to resume.");
            return Ok(Halt::EXIT_STATUS.into());
        }
        let ungraded = graded?.iter().filter(|row| row.points.is_none()).count();
        book.write_tables()?;
        let how = if assignment.sandbox.is_enabled() { "in a sandbox" } else { "WITHOUT a sandbox" };
        let grades = self.out.join("grades.csv");
        print(format_args!("{} team(s) graded, {how}: {}\n", teams.len() - ungraded, grades.display()))?;
        ensure!(
            ungraded == 0,
            "{ungraded} team(s) have no grade. Fix what their rows say, and run the same command again."
        );
        Ok(ExitCode::SUCCESS)
    }

    fn assignment(&self, halt: &Halt) -> anyhow::Result<Assignment> {
        let (settings, mut selection) = (self.settings, self.selection.clone());
        // The signal would reach the sandbox, not the engine.
        selection.skipped.push("sigint");
        // A refusal should leave no folder behind.
        if !self.sandbox()?.is_enabled() {
            warn(
                "there is no sandbox, since --no-sandbox was given. The students' code runs with all your rights.",
            );
        }
        Command::new("make")
            .arg("--version")
            .output()
            .context("cannot run `make`, which builds the submissions; install it")?;
        let opponent = self.opponent(halt)?;
        fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot make the folder {}", self.out.display()))?;
        // Only a folder that exists can be hidden.
        Ok(Assignment { settings, selection, quota: self.quota, sandbox: self.sandbox()?, opponent })
    }

    /// On a terminal each team has a line that changes. In a log, each step gets a line.
    fn grade_all(&self, teams: &[&Team], book: &Gradebook, halt: &Halt) -> anyhow::Result<Vec<Row>> {
        let (lines, done) = (MultiProgress::new(), AtomicUsize::new(0));
        crate::parallel::try_map(teams, self.concurrency.into(), |team| {
            ensure!(!halt.is_raised(), EngineError::Halted);
            let line = lines.add(ProgressBar::new_spinner());
            line.enable_steady_tick(4 * Halt::TICK);
            let progress = |step: &str| {
                let text = format!("{}: {step}", team.name);
                if lines.is_hidden() { note(text) } else { line.set_message(text) }
            };
            let row =
                book.grade(team, halt, &progress).with_context(|| format!("cannot grade {}", team.name));
            line.finish_and_clear();
            let number = done.fetch_add(1, Ordering::Relaxed) + 1;
            row.inspect(|row| lines.suspend(|| note(format!("[{number}/{}] {}", teams.len(), outcome(row)))))
        })
    }

    fn sandbox(&self) -> anyhow::Result<Sandbox> {
        if self.no_sandbox {
            return Ok(Sandbox::none(self.quota));
        }
        if let Some(path) = self.expose.iter().find(|path| !path.exists()) {
            bail!("cannot find {}, which --expose names", path.display());
        }
        Sandbox::bubblewrap(self.quota, &self.class, &self.out, &self.expose).map_err(|why| {
            anyhow!(
                "there is no sandbox for the students' code, since {why:#}. Install bubblewrap 0.6.1 or later, or give \
                 --no-sandbox to run that code with all your rights."
            )
        })
    }

    /// Starts the opponent once, so that a wrong command is an error now and not after the first build.
    fn opponent(&self, halt: &Halt) -> anyhow::Result<Option<Opponent>> {
        if self.games == 0 || self.selection.stage < LAST_STAGE {
            return Ok(None);
        }
        let settings = self.settings;
        let (name, command) = match &self.opponent {
            Some(command) => (command.words.join(" "), command.clone()),
            None => {
                let dyad = std::env::current_exe()?.to_string_lossy().into_owned();
                let words =
                    vec![dyad, format!("--level={}", self.level), format!("--seed={}", settings.seed)];
                (format!("Dyad level {}", self.level), EngineCommand { protocol: Protocol::Cecp, words })
            }
        };
        let (variant, pace, depth) =
            (settings.variant.unwrap_or_default(), Pace::Clock(self.tc), self.opponent_depth);
        let limits = Limits { variant, pace, depth, nodes: None, ponder: false, timeout: settings.timeout };
        let mut entrant = command.entrant(limits, halt);
        entrant.name = depth.map_or(name.clone(), |depth| format!("{name} at depth {depth}"));
        entrant.options = self.opponent_option.clone();
        let files = EngineFiles::of(&entrant);
        entrant.first_start().map_err(|error| anyhow!("the opponent \"{name}\" {error}"))?;
        Ok(Some(Opponent { entrant, games: self.games.into(), files }))
    }
}

fn outcome(Row { team, built, stage, points, problem, .. }: &Row) -> String {
    match (built, stage.zip(*points)) {
        (Some(true), Some((stage, points))) => format!("{team}: stage {stage}, {points} points"),
        (Some(_), _) => format!("{team}: not built. {problem}"),
        (None, _) => format!("{team}: {problem}"),
    }
}
