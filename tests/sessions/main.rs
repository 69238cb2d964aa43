//! Runs the sessions in this folder against the built program, each as a test. docs/sessions.md has the format.

use dyad::remote::{Halt, Launch};
use dyad::session::{Engine, load};
use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(60);

fn main() -> anyhow::Result<ExitCode> {
    let (sessions, _) = load(&["tests/sessions".into()])?;
    let trials = sessions.into_iter().map(|session| {
        let file = Path::new(&session.file).file_name().unwrap_or_default().display();
        Trial::test(format!("{file}: {}", session.title), move || {
            let words = vec![env!("CARGO_BIN_EXE_dyad").to_string()];
            let launch = Launch { words, folder: None, keeps_transcript: true, halt: Halt::default() };
            let result = Engine::new(launch, TIMEOUT).run(&session)?;
            if result.failure.is_none() { Ok(()) } else { Err(result.into()) }
        })
    });
    Ok(libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code())
}
