//! `session`: runs scripted conversations against an engine.

use super::{engine_words, report_error};
use crate::cli::print;
use crate::files::{self, Output};
use crate::remote::{EngineError, Halt, Launch};
use crate::session::{self, Engine, Session, SessionResult};
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

/// Run scripted conversations against a CECP (xboard) or UCI engine
///
/// In a .cecp or .uci file, "= title" starts a session with a new process, "> text" sends a line, and
/// "< pattern" expects one. In a pattern, * is any text and <legal> any legal move.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    dyad session tests --junit results.xml -- make -s run\n  \
    dyad session --from-log xboard.debug > bug.cecp")]
#[allow(rustdoc::invalid_html_tags)]
pub struct Args {
    /// Session files, or folders of them; - is stdin
    #[arg(value_name = "FILE", required_unless_present = "from_log")]
    files: Vec<PathBuf>,
    /// Time limit of each step, unless the session sets one
    #[arg(long, value_name = "SECONDS", default_value = crate::grader::DEFAULT_TIMEOUT, value_parser = crate::remote::parse_timeout)]
    timeout: Duration,
    /// Number of sessions to run in parallel
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also write the results to FILE as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print the first engine's part of an `xboard -debug` log as a session
    #[arg(long, value_name = "FILE", conflicts_with_all = ["files", "json", "junit", "command"])]
    from_log: Option<PathBuf>,
    /// With --from-log, take the second engine's part
    #[arg(long, requires = "from_log", conflicts_with = "files")]
    second: bool,
    /// The engine's command line [default: Dyad]
    #[arg(value_name = "CMD", last = true)]
    command: Vec<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(log) = &self.from_log {
            let text = session::from_log(files::open(log)?, self.second)
                .with_context(|| format!("cannot use {}", files::display_name(log)))?;
            print(text)?;
            return Ok(ExitCode::SUCCESS);
        }
        let (sessions, paths) = session::load(&self.files)?;
        let inputs: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let junit = self.junit.as_ref().map(|path| Output::new(path, &inputs)).transpose()?;
        let words = match &self.command[..] {
            [] => vec![std::env::current_exe()?.to_string_lossy().into_owned()],
            command => engine_words(command),
        };
        let launch = Launch { words, folder: None, keeps_transcript: true, halt: Halt::on_signals()? };
        let results = match self.run_all(&Engine::new(launch, self.timeout), &sessions) {
            Ok(results) => results,
            Err(error) => return report_error(error, &self.command),
        };
        if let Some(junit) = junit {
            junit.replace(|out| Ok(session::junit(&results).serialize(out)?))?;
        }
        let passed = results.iter().filter(|result| result.failure.is_none()).count();
        if self.json {
            let sessions: Vec<_> = results.iter().map(SessionResult::json).collect();
            let json = serde_json::json!({ "passed": passed == results.len(), "sessions": sessions });
            print(format_args!("{json}\n"))?;
        } else if self.prints_text() {
            print(format_args!("\n{passed} of {} sessions passed.\n", results.len()))?;
        }
        Ok(if passed == results.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn prints_text(&self) -> bool {
        !self.json && self.junit.as_deref() != Some(Path::new("-"))
    }

    fn run_all<'a>(
        &self,
        engine: &Engine,
        sessions: &'a [Session],
    ) -> Result<Vec<SessionResult<'a>>, EngineError> {
        crate::parallel::try_map(sessions, self.concurrency.into(), |session| {
            let result = engine.run(session)?;
            if self.prints_text() {
                // A closed stdout shows when the summary is written.
                let _ = print(&result);
            }
            Ok(result)
        })
    }
}
