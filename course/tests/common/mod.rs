//! What the stages' tests share.

#![allow(dead_code)] // Each stage uses a part of it.

pub mod fen;
pub mod perft;

use course::models::Move;
use crossbeam_channel::{Receiver, unbounded};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(30);

pub fn mv(text: &str) -> Move {
    Move::parse(text).unwrap()
}

/// The moves in alphabetical order, with spaces between them.
pub fn sorted(moves: impl IntoIterator<Item = Move>) -> String {
    let mut texts: Vec<String> = moves.into_iter().map(|mv| mv.to_string()).collect();
    texts.sort();
    texts.join(" ")
}

/// The engine as XBoard sees it: a process that reads and writes lines.
pub struct Engine {
    pub process: Child,
    lines: Receiver<String>,
}

impl Engine {
    pub fn at_stage(stage: u8) -> Engine {
        let mut command = Command::new(env!("CARGO_BIN_EXE_course"));
        command.arg(stage.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(process.stdout.take().unwrap()), unbounded());
        // XBoard ignores comments, and so do the tests.
        let mut output = stdout.lines().map_while(Result::ok).filter(|line| !line.starts_with('#'));
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Engine { process, lines }
    }

    /// Sends commands, which commas separate, and returns the next line. It is `None` if the engine exits.
    pub fn ask(&mut self, commands: &str) -> Option<String> {
        writeln!(self.process.stdin.as_mut().unwrap(), "{}", commands.replace(", ", "\n")).unwrap();
        let line = self.lines.recv_timeout(TIMEOUT);
        assert!(!line.as_ref().is_err_and(|error| error.is_timeout()), "no answer to: {commands}");
        line.ok()
    }

    #[track_caller]
    pub fn expect(&mut self, commands: &str, answer: &str) {
        assert_eq!(self.ask(commands).as_deref(), Some(answer), "in answer to: {commands}");
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
