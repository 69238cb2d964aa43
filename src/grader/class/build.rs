//! Runs `make clean` and `make build`, as the teacher would.

use super::sandbox::Sandbox;
use crate::remote::{EngineError, Halt, Launch, excerpt};
use std::path::Path;
use std::time::{Duration, Instant};

/// The first errors matter most, and the last lines say where the build stopped.
const FIRST_LINES: usize = 60;
const LAST_LINES: usize = 20;

/// An unpacked submission, and the sandbox that its commands run in.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub sandbox: &'a Sandbox,
    pub work: &'a Path,
    /// The folder with the Makefile.
    pub project: &'a Path,
    pub halt: &'a Halt,
}

/// How a command went.
pub struct Run {
    /// `None` if it ran out of time.
    pub has_succeeded: Option<bool>,
    pub log: Vec<String>,
}

pub struct Build {
    /// Why it failed.
    pub error: Option<String>,
    /// What was unusual about it.
    pub note: Option<&'static str>,
    pub log: Vec<String>,
}

impl Workspace<'_> {
    pub fn make(&self, rule: &str) -> Launch {
        self.launch(self.sandbox.make(rule, self.work, self.project))
    }

    pub fn shell(&self, command: &str) -> Launch {
        self.launch(self.sandbox.shell(command, self.work, self.project))
    }

    fn launch(&self, words: Vec<String>) -> Launch {
        Launch { words, folder: None, keeps_transcript: true, halt: self.halt.clone() }
    }

    /// The `time` is for all rules together.
    pub fn build(&self, time: Duration) -> Result<Build, EngineError> {
        let deadline = Instant::now() + time;
        let make = |rule: &str| {
            let Run { has_succeeded, log } = run(&self.make(rule), deadline)?;
            let error = match has_succeeded {
                Some(true) => None,
                Some(false) => Some(format!("`make {rule}` fails")),
                None => {
                    Some(format!("`make {rule}` does not end within {} s (--build-time)", time.as_secs_f32()))
                }
            };
            Ok::<_, EngineError>(Build { error, note: None, log })
        };
        // A `clean` that finds nothing to remove often fails, and no harm is done.
        let cleaned = make("clean")?;
        if cleaned.error.is_some() && Instant::now() >= deadline {
            return Ok(cleaned);
        }
        let mut built = make("build")?;
        let says =
            |start: &str, end: &str| built.log.iter().any(|line| line.contains(start) && line.contains(end));
        if says("No rule to make target", "build'.") {
            let by_default = make("")?;
            let note = Some("The Makefile has no rule `build`, so plain `make` was run.");
            let error = by_default
                .error
                .map(|_| "The Makefile has no rule `build`, and plain `make` fails".to_string());
            built = Build { error, note, log: by_default.log };
        } else if self.project.join("build").exists() && says("make", "build' is up to date") {
            built.note = Some(
                "`make build` does nothing, because a file or folder is called `build`. The Makefile needs the line \
                 `.PHONY: build`.",
            );
        }
        Ok(built)
    }
}

pub fn run(launch: &Launch, deadline: Instant) -> Result<Run, EngineError> {
    let mut process = launch.start()?;
    process.close_input();
    let has_succeeded = loop {
        match process.read(deadline) {
            Ok(Some(_)) => {}
            Ok(None) => break None,
            Err(EngineError::Halted) => return Err(EngineError::Halted),
            Err(_) => break Some(process.has_succeeded()),
        }
    };
    process.kill();
    let transcript = process.transcript.take();
    let mut log: Vec<String> = transcript.lines.into_iter().map(|line| line.text).collect();
    if transcript.dropped > 0 {
        log.extend(process.stderr_tail.lines().map(String::from));
    }
    Ok(Run { has_succeeded, log })
}

impl Build {
    /// The output, without the middle of a long one.
    pub fn output(&self) -> String {
        // `excerpt` would lose the indentation under which a compiler points at a column.
        let show =
            |line: &String| " ".repeat((line.len() - line.trim_start().len()).min(100)) + &excerpt(line);
        let mut lines: Vec<String> = self.log.iter().map(show).collect();
        if lines.len() > FIRST_LINES + LAST_LINES {
            let cut = FIRST_LINES..lines.len() - LAST_LINES;
            lines.splice(cut.clone(), [format!("[{} lines are left out]", cut.len())]);
        }
        lines.iter().map(|line| format!("    {line}\n")).collect()
    }
}
