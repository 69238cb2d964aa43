//! An engine's process: lines in, lines out, and nothing left running afterwards.

use super::system::{self, ProcessGroup, Stdin};
use super::transcript::{Speaker, StderrTail, Transcript, TranscriptLine};
use super::{EngineError, Halt};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::process::{Child, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// The bytes that are kept of a line, and the lines that may wait. Together they bound a flood's memory.
const MAX_LINE_BYTES: usize = 32 << 10;
const BACKLOG: usize = 1024;
/// How long an engine has to exit by itself, as in xboard.
const EXIT_GRACE: Duration = Duration::from_secs(1);
/// How long an engine may leave a full input pipe unread.
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);

/// How to start an engine.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The program and its arguments.
    pub words: Vec<String>,
    pub folder: Option<PathBuf>,
    pub keeps_transcript: bool,
    pub halt: Halt,
}

/// A running engine. Dropping it ends the engine and all that it started.
pub struct Process {
    child: Child,
    group: ProcessGroup,
    stdin: Option<Stdin>,
    unsent: Vec<u8>,
    /// `None` marks the end of stdout.
    lines: Receiver<Option<TranscriptLine>>,
    /// A line that came just after a deadline, for the next read.
    late: Option<TranscriptLine>,
    pub stderr_tail: StderrTail,
    /// Set once the process is gone, to the error that every later call returns.
    end: Option<EngineError>,
    halt: Halt,
    pub transcript: Transcript,
    /// How the process ended, if it did so by itself.
    status: Option<ExitStatus>,
}

impl Launch {
    pub fn start(&self) -> Result<Process, EngineError> {
        self.spawn().map_err(|error| EngineError::CannotStart(error.to_string()))
    }

    fn spawn(&self) -> io::Result<Process> {
        let (program, arguments) =
            self.words.split_first().ok_or(io::Error::other("the command is empty"))?;
        let mut command = system::command(program, self.folder.as_deref());
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let mut child = command.spawn()?;
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let (sender, lines) = crossbeam_channel::bounded(BACKLOG);
        let mut process = Process {
            group: ProcessGroup::of(&child),
            stdin: None,
            child,
            unsent: Vec::new(),
            lines,
            late: None,
            stderr_tail: StderrTail::default(),
            end: None,
            halt: self.halt.clone(),
            transcript: Transcript::new(self.keeps_transcript),
            status: None,
        };
        process.stdin = process.child.stdin.take().map(Stdin::new).transpose()?;
        spawn_reader(stdout, Speaker::Stdout, sender.clone())?;
        spawn_reader(stderr, Speaker::Stderr, sender)?;
        Ok(process)
    }
}

/// Lines are stamped as they arrive, so an engine is not charged for the time that we take to look.
fn spawn_reader(
    pipe: Option<impl Read + Send + 'static>,
    speaker: Speaker,
    sender: Sender<Option<TranscriptLine>>,
) -> io::Result<()> {
    let lines = controller::bounded_lines(pipe.ok_or(ErrorKind::BrokenPipe)?, MAX_LINE_BYTES);
    let forward = move || {
        for text in lines.map(|line| line.unwrap_or_else(|long| long.start)) {
            sender.send(Some(TranscriptLine { speaker, text, at: Instant::now() })).ok()?;
        }
        (speaker == Speaker::Stdout).then(|| sender.send(None).ok())?
    };
    thread::Builder::new().spawn(forward).map(drop)
}

impl Process {
    /// Queues a command. It goes out, in one write with its neighbours, on the next flush or read.
    pub fn send(&mut self, command: &str) {
        self.send_bytes(command.as_bytes());
    }

    /// The same for a command that need not be UTF-8.
    pub fn send_bytes(&mut self, command: &[u8]) {
        self.unsent.extend(command.iter().chain(b"\n"));
        let text = String::from_utf8_lossy(command).into_owned();
        self.transcript.add(&TranscriptLine { speaker: Speaker::Gui, text, at: Instant::now() });
    }

    /// Writes the queued commands. A broken pipe is left for the next read to report, after the remaining output.
    pub fn flush(&mut self) -> Result<(), EngineError> {
        self.flush_within(WRITE_TIMEOUT)
    }

    pub fn flush_within(&mut self, timeout: Duration) -> Result<(), EngineError> {
        let (unsent, deadline) = (std::mem::take(&mut self.unsent), Instant::now() + timeout);
        let mut rest = &unsent[..];
        while let Some(stdin) = self.stdin.as_mut().filter(|_| !rest.is_empty()) {
            match stdin.write(rest).map_err(|error| error.kind()) {
                Ok(written) => rest = &rest[written..],
                Err(ErrorKind::WouldBlock) if self.halt.is_raised() => return Err(EngineError::Halted),
                Err(ErrorKind::WouldBlock) if Instant::now() > deadline => {
                    return Err(EngineError::NotReading);
                }
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    thread::sleep(Duration::from_millis(1))
                }
                Err(_) => self.stdin = None,
            }
        }
        Ok(())
    }

    /// The next line of stdout, or `None` if none has come by the deadline.
    pub fn read(&mut self, deadline: Instant) -> Result<Option<TranscriptLine>, EngineError> {
        self.end.clone().map_or(Ok(()), Err)?;
        if !self.unsent.is_empty() {
            self.flush()?;
        }
        while !self.halt.is_raised() {
            let tick = deadline.min(Instant::now() + Halt::TICK);
            match self.late.take().map_or_else(|| self.lines.recv_deadline(tick), |line| Ok(Some(line))) {
                // A flood never lets the channel time out.
                Ok(Some(line)) if line.at > deadline => {
                    self.late = Some(line);
                    return Ok(None);
                }
                Ok(Some(line)) => {
                    self.record(&line);
                    if line.speaker == Speaker::Stdout {
                        return Ok(Some(line));
                    }
                }
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(None) | Err(RecvTimeoutError::Disconnected) => return Err(self.reap()),
            }
        }
        Err(EngineError::Halted)
    }

    /// True once the engine has exited, with whatever status, and not by a signal.
    pub fn has_exited(&self) -> bool {
        self.status.is_some_and(|status| status.code().is_some())
    }

    /// True once the engine has exited with status 0.
    pub fn has_succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Sends SIGINT, as xboard does, on the systems that have it.
    pub fn interrupt(&self) {
        if self.end.is_none() {
            self.group.interrupt();
        }
    }

    fn record(&mut self, line: &TranscriptLine) {
        self.transcript.add(line);
        if line.speaker == Speaker::Stderr {
            self.stderr_tail.add(&line.text);
        }
    }

    /// Waits for the process once its stdout has closed, and describes how it ended.
    fn reap(&mut self) -> EngineError {
        self.wait_then_kill();
        let mut message = self.status.map_or("closes its output".to_string(), describe_exit);
        let deadline = Instant::now() + EXIT_GRACE;
        while let Ok(Some(line)) = self.lines.recv_deadline(deadline)
            && line.at < deadline
        {
            self.record(&line);
        }
        message.extend(self.stderr_tail.summary().map(|summary| format!(" after \"{summary}\"")));
        self.end.insert(EngineError::Exited(message)).clone()
    }

    fn wait_then_kill(&mut self) {
        let deadline = Instant::now() + EXIT_GRACE;
        self.status = loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => break status.ok().flatten(),
            }
        };
        self.kill();
    }

    /// Ends the engine at once. It is often the child of a script or of `make`, so its whole process group is killed.
    pub fn kill(&mut self) {
        if self.end.is_some() {
            return;
        }
        self.end = Some(EngineError::Exited("was stopped".to_string()));
        self.group.kill();
        // These fail only for a process that has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.end.is_none() {
            self.send("quit");
            let _ = self.flush_within(Duration::ZERO);
            self.close_input();
            self.wait_then_kill();
        }
    }
}

fn describe_exit(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("exits with status {code}"),
        None => format!("is killed by {}", status.to_string().replace(':', "")),
    }
}
