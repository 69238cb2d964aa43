//! Runs `make clean` and `make build`, as the teacher would.

use crate::remote::{Fault, Launch, excerpt};
use std::time::{Duration, Instant};

/// The first errors matter most, and the last lines say where the build stopped.
const FIRST_LINES: usize = 30;
const LAST_LINES: usize = 10;

pub enum Build {
    Done,
    /// There is no rule `build`, but plain `make` works.
    DoneByDefaultRule,
    Failed {
        why: String,
        log: Vec<String>,
    },
}

/// `make` gives the launch of a rule. The `time` is for all rules together.
pub fn build(make: impl Fn(&str) -> Launch, time: Duration) -> Result<Build, Fault> {
    let deadline = Instant::now() + time;
    let run = |rule| run_rule(&make(rule), rule, deadline, time);
    // A `clean` that finds nothing to remove often fails, and no harm is done.
    let cleaned = run("clean")?;
    if Instant::now() >= deadline {
        return Ok(cleaned);
    }
    let lacks_rule = |line: &String| line.contains("No rule to make target") && line.contains("build'.");
    Ok(match run("build")? {
        Build::Failed { why, log } if log.iter().any(lacks_rule) => match run("")? {
            Build::Done => Build::DoneByDefaultRule,
            _ => Build::Failed { why, log },
        },
        built => built,
    })
}

fn run_rule(launch: &Launch, rule: &str, deadline: Instant, time: Duration) -> Result<Build, Fault> {
    let mut process = launch.start()?;
    process.close_input();
    let why = loop {
        match process.read(deadline) {
            Ok(Some(_)) => {}
            Ok(None) => {
                break format!("`make {rule}` does not end within {} s (--build-time)", time.as_secs_f32());
            }
            Err(Fault::Halted) => return Err(Fault::Halted),
            Err(_) if process.has_succeeded() => return Ok(Build::Done),
            Err(_) => break format!("`make {rule}` fails"),
        }
    };
    process.kill();
    let mut log: Vec<String> = process.transcript().lines.iter().map(|line| excerpt(&line.text)).collect();
    if log.len() > FIRST_LINES + LAST_LINES {
        let cut = FIRST_LINES..log.len() - LAST_LINES;
        let notice = format!("[{} lines are left out]", cut.len() as u64 + process.transcript().dropped);
        log.splice(cut, [notice]);
    }
    Ok(Build::Failed { why, log })
}
