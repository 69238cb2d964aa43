//! Executes steps against one engine.

use super::file::Mode;
use super::pattern::{LEGAL, Pattern};
use super::step::Step;
use super::tracker::Tracker;
use super::xboard::{self, Gui};
use crate::remote::cecp::{self, Features, Output};
use crate::remote::{EngineError, Launch, Process, Speaker, excerpt};
use logic::game::Game;
use logic::variants::Position;
use std::time::{Duration, Instant};

/// How long `! silent` lasts for an engine without `ping`.
const QUIET: Duration = Duration::from_millis(400);

/// Why a step failed. `Display` continues a sentence that begins "the engine".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("sends no such line within {} s", .0.as_secs_f32())]
    Timeout(Duration),
    #[error("sends \"{}\"", excerpt(.0))]
    Unexpected(String),
    #[error("sends \"{}\", which `! never` forbids", excerpt(.0))]
    Forbidden(String),
    #[error("is still running after {} s", .0.as_secs_f32())]
    StillRunning(Duration),
    /// An error in the session, and not in the engine.
    #[error("cannot be judged: {0}")]
    Script(String),
}

pub struct Runner {
    pub connection: cecp::Connection,
    /// The time limit of each step.
    pub timeout: Duration,
    /// The line that the last `<` or `<<` matched, as it was printed, and how long it took to come.
    pub answer: (String, Duration),
    /// How many thinking lines the engine has printed.
    pub thinking_lines: u64,
    pub(super) launch: Launch,
    pub(super) tracker: Tracker,
    pub(super) gui: Gui,
    mode: Mode,
    forbidden: Vec<Pattern>,
    /// How many lines of the transcript have been compared with `forbidden`.
    pub(super) checked: usize,
}

/// A line from the engine.
struct Received {
    printed: String,
    /// In xboard mode, the usual spelling of what it means. Otherwise the same as `printed`.
    meant: String,
    at: Instant,
}

impl Runner {
    pub fn start(launch: &Launch, mode: Mode, timeout: Duration) -> Result<Runner, EngineError> {
        let launch = Launch { keeps_transcript: true, ..launch.clone() };
        let mut connection = cecp::Connection::new(launch.start()?);
        if mode != Mode::Xboard {
            connection.feature_replies = 0;
        }
        let (tracker, gui) = (Tracker::new(mode == Mode::Uci), Gui::default());
        let (answer, forbidden) = Default::default();
        Ok(Runner {
            connection,
            timeout,
            answer,
            thinking_lines: 0,
            launch,
            tracker,
            gui,
            mode,
            forbidden,
            checked: 0,
        })
    }

    pub fn process(&mut self) -> &mut Process {
        &mut self.connection.process
    }

    pub fn game(&self) -> Option<&Game> {
        self.tracker.game.as_ref().ok()
    }

    /// Does the handshake. With the features that it is `known` to have, there is no wait for others.
    pub fn handshake(&mut self, known: Option<&Features>) -> Result<(), Problem> {
        match known {
            _ if self.mode == Mode::Uci => {
                self.connection.send("uci");
                let deadline = Instant::now() + self.timeout;
                let silence = || EngineError::NoReply("uciok");
                while self.process().read(deadline)?.ok_or_else(silence)?.text.trim() != "uciok" {}
            }
            Some(_) => self.connection.handshake(known, self.timeout, self.timeout)?,
            None => self.connection.handshake(None, Features::WAIT.min(self.timeout), self.timeout)?,
        }
        if self.connection.features.value("done").is_some_and(|done| done != "1") {
            return Err(EngineError::NoReply("feature done=1").into());
        }
        Ok(())
    }

    pub fn run(&mut self, step: &Step) -> Result<(), Problem> {
        match step {
            Step::Send(commands) => {
                commands.iter().try_for_each(|command| self.send(command))?;
                self.connection.process.flush_within(self.timeout)?;
            }
            Step::Expect { pattern, skips } => self.expect(pattern, *skips)?,
            Step::Never(pattern) => {
                self.check_transcript()?;
                self.forbidden.push(pattern.clone());
            }
            Step::Silent(time) => self.expect_silence(*time)?,
            Step::Timeout(time) => self.timeout = *time,
            Step::Assume(text) => self.assume(text.as_deref())?,
            Step::Close => self.process().close_input(),
            Step::Interrupt if self.mode == Mode::Xboard && !self.connection.features.has("sigint") => {}
            Step::Interrupt => self.process().interrupt(),
            Step::Ends => self.expect_exit()?,
        }
        Ok(())
    }

    fn send(&mut self, command: &[u8]) -> Result<(), Problem> {
        let mut text = String::from_utf8_lossy(command).into_owned();
        let has_legal = text.contains(LEGAL);
        if has_legal {
            text = text.replace(LEGAL, &xboard::quiet_move(self.known_game()?.position())?);
        }
        if self.mode == Mode::Xboard && (has_legal || str::from_utf8(command).is_ok()) {
            self.send_as_xboard(&text);
        } else {
            self.connection.process.send_bytes(if has_legal { text.as_bytes() } else { command });
            self.tracker.sent(&text);
        }
        Ok(())
    }

    pub(super) fn known_game(&self) -> Result<&Game, Problem> {
        self.tracker
            .game
            .as_ref()
            .map_err(|why| Problem::Script(format!("the game is not known, since {why}")))
    }

    fn expect(&mut self, pattern: &Pattern, skips: bool) -> Result<(), Problem> {
        let (started, timeout) = (Instant::now(), self.timeout);
        loop {
            let line =
                self.receive(started + timeout, pattern.has_legal())?.ok_or(Problem::Timeout(timeout))?;
            let is_match = self.is_match(pattern, &line.meant)?;
            let is_skipped = skips && self.mode == Mode::Xboard;
            if !is_match && !is_skipped {
                // An illegal move says more than a move other than the expected one.
                if let (Output::Move(text), Some(position)) =
                    (Output::parse(&line.meant), self.tracker.position())
                    && pattern.text.starts_with("move")
                {
                    self.tracker.read(position, text)?;
                }
                self.ignore(&line, skips)?;
            }
            self.follow(&line.meant);
            if is_match {
                self.answer = (line.printed, line.at.saturating_duration_since(started));
                return Ok(());
            }
        }
    }

    fn expect_silence(&mut self, time: Option<Duration>) -> Result<(), Problem> {
        let uses_ping = time.is_none() && self.connection.features.has("ping");
        let number = uses_ping.then(|| self.connection.send_ping());
        let deadline = Instant::now() + if uses_ping { self.timeout } else { time.unwrap_or(QUIET) };
        while let Some(line) = self.receive(deadline, false)? {
            if matches!(Output::parse(&line.meant), Output::Pong(echo) if Some(echo) == number.as_deref()) {
                return Ok(());
            }
            self.ignore(&line, false)?;
        }
        if uses_ping { Err(EngineError::NoReply("pong").into()) } else { Ok(()) }
    }

    fn expect_exit(&mut self) -> Result<(), Problem> {
        let deadline = Instant::now() + self.timeout;
        let exit = loop {
            match self.receive(deadline, false) {
                // xboard has stopped listening by then, and does not look at the status.
                Ok(Some(_)) if self.mode == Mode::Xboard => {}
                Ok(Some(line)) => self.ignore(&line, true)?,
                Ok(None) => return Err(Problem::StillRunning(self.timeout)),
                Err(exit @ Problem::Engine(EngineError::Exited(_))) => break exit,
                Err(problem) => return Err(problem),
            }
        };
        let process = &self.connection.process;
        let is_clean = if self.mode == Mode::Xboard { process.has_exited() } else { process.has_succeeded() };
        if is_clean { Ok(()) } else { Err(exit) }
    }

    /// The next line, unless it is forbidden. With `joins_legs`, a move of two lines comes as one.
    fn receive(&mut self, deadline: Instant, joins_legs: bool) -> Result<Option<Received>, Problem> {
        let line = self.connection.read(deadline);
        self.check_transcript()?;
        let Some(mut line) = line? else { return Ok(None) };
        if (joins_legs || self.mode == Mode::Xboard)
            && line.text.starts_with("move ")
            && line.text.ends_with(',')
        {
            let Some(second) = self.connection.read(deadline)? else { return Ok(None) };
            line.text += second.text.trim_start_matches("move ");
        }
        self.thinking_lines += u64::from(matches!(Output::parse(&line.text), Output::Thinking(_)));
        let meant = match self.mode {
            Mode::Xboard => xboard::meaning(&line.text, self.tracker.position()),
            Mode::Cecp | Mode::Uci => line.text.clone(),
        };
        self.forbid(&meant)?;
        Ok(Some(Received { printed: line.text, meant, at: line.at }))
    }

    fn follow(&mut self, line: &str) {
        if self.mode == Mode::Xboard {
            self.gui.received(line, &self.tracker);
        }
        self.tracker.received(line);
    }

    /// Fails if the line has the pattern's shape, but an illegal move.
    fn is_match(&self, pattern: &Pattern, line: &str) -> Result<bool, Problem> {
        let mut result = Ok(false);
        for moves in pattern.matches(line) {
            result = self.check_moves(&moves).map(|()| true);
            if result.is_ok() {
                break;
            }
        }
        result
    }

    fn check_moves(&self, moves: &[&str]) -> Result<(), Problem> {
        if !moves.is_empty() {
            let mut position = self.known_game()?.position().clone();
            for text in moves {
                position.make(self.tracker.read(&position, text)?);
            }
        }
        Ok(())
    }

    /// Fails unless the line is one that need not be expected.
    fn ignore(&self, line: &Received, skips_chatter: bool) -> Result<(), Problem> {
        let is_ignored = match self.mode {
            Mode::Xboard => self.is_ignored_by_xboard(&line.meant)?,
            _ => {
                self.mode == Mode::Cecp && line.meant.starts_with('#')
                    || skips_chatter && is_chatter(&line.meant)
            }
        };
        if is_ignored { Ok(()) } else { Err(Problem::Unexpected(line.printed.clone())) }
    }

    fn forbid(&self, line: &str) -> Result<(), Problem> {
        let is_forbidden = self.forbidden.iter().any(|pattern| self.is_match(pattern, line) == Ok(true));
        if is_forbidden { Err(Problem::Forbidden(line.to_string())) } else { Ok(()) }
    }

    /// Applies `! never` to the lines that no step reads: the handshake's, and stderr, which xboard reads too.
    fn check_transcript(&mut self) -> Result<(), Problem> {
        let lines = &self.connection.process.transcript.lines;
        let unchecked = &lines[std::mem::replace(&mut self.checked, lines.len())..];
        let is_heard =
            |speaker| speaker == Speaker::Stdout || speaker == Speaker::Stderr && self.mode == Mode::Xboard;
        unchecked.iter().filter(|line| is_heard(line.speaker)).try_for_each(|line| self.forbid(&line.text))
    }
}

/// A session that is about `quit` sends it. The others need not wait for the engine to exit.
impl Drop for Runner {
    fn drop(&mut self) {
        self.process().kill();
    }
}

/// What engines print unasked, and `<<` skips. Errors are not skipped.
fn is_chatter(line: &str) -> bool {
    let is_thinking = line.split_whitespace().take(4).filter(|word| word.parse::<i64>().is_ok()).count() == 4;
    let starts =
        ["feature ", "tellics ", "tellopponent ", "tellothers ", "tellall ", "info ", "id ", "option name "];
    let is_announcement =
        starts.iter().any(|start| line.starts_with(start)) && !line.starts_with("info string error");
    line.is_empty() || is_thinking || is_announcement || matches!(Output::parse(line), Output::Thinking(_))
}
