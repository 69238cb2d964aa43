//! Runs the conversations in this folder against the built program. A `.cecp` or `.uci` file reads:
//!
//! | Line | Meaning |
//! |---|---|
//! | `= title` | Starts a conversation with a new process, after the handshake. `== title` leaves that out. |
//! | `> text` | Sends a line. `;` separates several, `\t` `\r` `\xff` are bytes, and `{500*text}` repeats. |
//! | `< pattern` | The next line must match. `*` is any text, and `\|` separates alternatives. |
//! | `<< pattern` | The same, but it may come after thinking lines, features and options. |
//! | `! never pattern` | No later line may match. |
//! | `! close`, `! interrupt`, `! ends` | Closes the input, sends SIGINT, expects a silent exit with status 0. |
//!
//! Nothing sleeps. Each conversation ends with `quit`, and no line may be left over.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Engine {
    process: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    forbidden: Option<String>,
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Engine {
    fn start() -> Engine {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dyad"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(process.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Engine { input: process.stdin.take(), process, lines, forbidden: None }
    }

    fn step(&mut self, step: &str) -> Result<(), String> {
        match step.split_once(' ').unwrap_or((step, "")) {
            (">", text) => self.send(text),
            ("<", pattern) => self.expect(Some(pattern), false),
            ("<<", pattern) => self.expect(Some(pattern), true),
            ("!", command) if command.starts_with("never ") => {
                self.forbidden = Some(command["never ".len()..].to_string());
                Ok(())
            }
            ("!", "close") => self.input.take().map(drop).ok_or("it is closed already".into()),
            ("!", "interrupt") => {
                let sent =
                    Command::new("sh").arg("-c").arg(format!("kill -INT {}", self.process.id())).status();
                sent.map(drop).map_err(|error| error.to_string())
            }
            ("!", "ends") => {
                self.expect(None, true)?;
                self.input = None;
                let status = self.process.wait().unwrap();
                if status.success() { Ok(()) } else { Err(format!("it ended with {status}")) }
            }
            _ => Err("this is no step".into()),
        }
    }

    fn send(&mut self, text: &str) -> Result<(), String> {
        let text = repeated(text).replace("; ", "\n").replace("\\t", "\t").replace("\\r", "\r") + "\n";
        let bytes = text.split("\\xff").map(str::as_bytes).collect::<Vec<_>>().join(&0xff);
        self.input.as_mut().ok_or("the input is closed")?.write_all(&bytes).map_err(|error| error.to_string())
    }

    /// Without a pattern, expects the end of the output.
    fn expect(&mut self, pattern: Option<&str>, skips_chatter: bool) -> Result<(), String> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) if Instant::now() < deadline => line,
                Err(RecvTimeoutError::Disconnected) => {
                    return pattern.map_or(Ok(()), |_| Err("it has ended".into()));
                }
                _ => return Err("it never came".into()),
            };
            let fits_one = |patterns: &str| patterns.split('|').any(|pattern| fits(pattern, &line));
            if self.forbidden.as_deref().is_some_and(fits_one) {
                return Err(format!("got the forbidden {line:?}"));
            }
            if pattern.is_some_and(fits_one) {
                return Ok(());
            }
            let is_thinking = line.split(' ').take_while(|word| word.parse::<i64>().is_ok()).count() == 4;
            if !skips_chatter || !is_thinking && !fits_one("feature *|info depth *|id *|option name *") {
                return Err(format!("got {line:?}"));
            }
        }
    }
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == text };
    let Some(rest) = text.strip_prefix(head) else { return false };
    (0..=rest.len()).any(|start| rest.get(start..).is_some_and(|rest| fits(tail, rest)))
}

fn repeated(text: &str) -> String {
    let expanded = text.split_once('{').and_then(|(before, rest)| {
        let (inside, after) = rest.split_once('}')?;
        let (times, part) = inside.split_once('*')?;
        Some(format!("{before}{}{after}", part.repeat(times.parse().ok()?)))
    });
    expanded.unwrap_or(text.to_string())
}

/// Returns the first failure of each conversation.
fn failures(script: &str, handshake: [&str; 2]) -> Vec<String> {
    let is_step = |(_, line): &(usize, &str)| !line.is_empty() && !line.starts_with('#');
    let lines: Vec<(usize, &str)> = (1..).zip(script.lines()).filter(is_step).collect();
    let converse = |conversation: &[(usize, &str)]| {
        let ((start, title), mut engine) = (conversation[0], Engine::start());
        let greeting = handshake.into_iter().filter(|_| !title.starts_with("==")).map(|step| (start, step));
        let run = |engine: &mut Engine, (number, step): (usize, &str)| {
            engine.step(step).map_err(|problem| format!("line {number} ({title}), {step}: {problem}"))
        };
        greeting.chain(conversation[1..].iter().copied()).try_for_each(|step| run(&mut engine, step))?;
        let farewell = ["> quit", "! ends"].into_iter().skip(usize::from(engine.input.is_none()));
        farewell.into_iter().try_for_each(|step| run(&mut engine, (start, step)))
    };
    lines.chunk_by(|_, (_, next)| !next.starts_with('=')).map(converse).filter_map(Result::err).collect()
}

fn run_files(extension: &str, handshake: [&str; 2]) {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sessions")).unwrap();
    let files: Vec<_> = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == extension)
        .collect();
    assert!(!files.is_empty());
    let mut report = String::new();
    for file in files {
        for failure in failures(&std::fs::read_to_string(&file).unwrap(), handshake) {
            report += &format!("{}, {failure}\n", file.file_name().unwrap().display());
        }
    }
    assert!(report.is_empty(), "\n{report}");
}

const CECP: [&str; 2] = ["> xboard; protover 2; new", "<< feature done=1"];

#[test]
fn cecp() {
    run_files("cecp", CECP);
}

#[test]
fn uci() {
    run_files("uci", ["> uci", "<< uciok"]);
}

#[test]
fn the_runner_notices_wrong_and_unexpected_lines() {
    let script =
        "= wrong\n> ping 1\n< pong 2\n= left over\n> ping 1\n= skipped\n> what; ping 1\n<< pong 1\n= fine";
    assert_eq!(failures(script, CECP).len(), 3);
}
