//! What the tests of the built program share.

#![allow(dead_code)] // Each test file uses a part of it.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The path of the program under test.
pub const DYAD: &str = env!("CARGO_BIN_EXE_dyad");

/// How a run of the program ended.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the program to its end, with `input` on stdin.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(DYAD);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may rightly exit before it has read everything.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

/// A file of the public test data. A test that calls this is `#[ignore = "needs DYAD_DATA"]`.
pub fn public_data(name: &str) -> PathBuf {
    let folder = std::env::var_os("DYAD_DATA").expect("DYAD_DATA names the folder of public test data");
    let path = PathBuf::from(folder).join(name);
    assert!(path.exists(), "DYAD_DATA has no {name}");
    path
}

/// A Python that has python-chess.
pub fn python() -> String {
    std::env::var("DYAD_PYTHON").unwrap_or("python3".into())
}

/// One of the controller's examples, which `cargo test --workspace` builds.
pub fn example(name: &str) -> String {
    let path = PathBuf::from(DYAD).with_file_name("examples").join(name);
    assert!(path.exists(), "{name} is not built: run cargo test --workspace");
    path.display().to_string()
}

/// The JSON that a run has printed.
pub fn json(run: &Run) -> serde_json::Value {
    serde_json::from_str(&run.stdout).unwrap_or_else(|error| panic!("{error}: {run:?}"))
}
