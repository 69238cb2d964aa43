//! Runs whole sessions, each in a new process.

use super::file::{Mode, Session};
use super::report::{Failure, SessionResult};
use super::runner::{Problem, Runner};
use super::step::Step;
use super::xboard::ENGINE_SETTINGS;
use crate::remote::cecp::Features;
use crate::remote::{EngineError, Launch};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// The engine that sessions are run against.
pub struct Engine {
    pub launch: Launch,
    /// The time limit of a step, unless the session sets another.
    pub timeout: Duration,
    /// What it declares. Once that is known, an engine that never sends `done=1` is not waited for again.
    pub features: OnceLock<Features>,
}

impl Engine {
    pub fn new(launch: Launch, timeout: Duration) -> Engine {
        Engine { launch, timeout, features: OnceLock::new() }
    }

    /// The error is one that no session is to blame for: the engine cannot be started, or we were stopped.
    pub fn run<'a>(&self, session: &'a Session) -> Result<SessionResult<'a>, EngineError> {
        let (started, mut failure, runs) = (Instant::now(), None, session.repeat.max(1));
        for run in 1..=runs {
            let mut runner = Runner::start(&self.launch, session.mode, self.timeout)?;
            match self.converse(session, &mut runner) {
                Ok(()) => {}
                Err((.., Problem::Engine(error @ (EngineError::Halted | EngineError::CannotStart(_))))) => {
                    return Err(error);
                }
                Err((line, expected, problem)) => {
                    failure = Some(Failure::new(line, &expected, problem, (run, runs), &runner));
                    break;
                }
            }
        }
        Ok(SessionResult { session, time: started.elapsed(), failure })
    }

    /// The error has the number of a line, and what that line expected.
    fn converse(&self, session: &Session, runner: &mut Runner) -> Result<(), (usize, String, Problem)> {
        let run = |runner: &mut Runner, (line, step): &(usize, Step)| {
            runner.run(step).map_err(|problem| (*line, expectation(step), problem))
        };
        let send = |command: &str| Step::Send(vec![command.into()]);
        session.defaults.iter().try_for_each(|step| run(runner, step))?;
        if session.has_handshake {
            // Other modes have to wait, since whatever else it prints at the start must not reach the steps.
            let is_enough =
                |features: &&Features| session.mode == Mode::Xboard && features.value("done").is_none();
            let known = self.features.get().filter(is_enough);
            runner
                .handshake(known)
                .map_err(|problem| (session.line, "the handshake".to_string(), problem))?;
            if session.mode != Mode::Uci && !starts_with_new(session) {
                run(runner, &(session.line, send("new")))?;
            }
        }
        session.steps.iter().try_for_each(|step| run(runner, step))?;
        if session.has_handshake && session.mode != Mode::Uci && !runner.answer.0.is_empty() {
            // The engine has answered, so it has started up and any features have come.
            self.features.get_or_init(|| runner.connection.features.clone());
        }
        let (line, last) =
            session.steps.last().map_or((session.line, None), |(line, step)| (*line, Some(step)));
        if session.mode == Mode::Xboard || matches!(last, Some(Step::Ends)) {
            return Ok(());
        }
        let quit = runner.run(&send("quit")).and_then(|()| runner.run(&Step::Ends));
        quit.map_err(|problem| {
            (line, "no more lines, and an exit with status 0 on `quit`".to_string(), problem)
        })
    }
}

/// Some engines survive only one `new`, so a session that sends its own is spared another.
fn starts_with_new(session: &Session) -> bool {
    let first = session.steps.iter().find(|(_, step)| !matches!(step, Step::Never(_) | Step::Timeout(_)));
    let Some((_, Step::Send(commands))) = first else { return false };
    let is_setting = |command: &[u8]| ENGINE_SETTINGS.iter().any(|name| command.starts_with(name.as_bytes()));
    commands.iter().find(|command| !is_setting(command)).is_some_and(|command| command == b"new")
}

fn expectation(step: &Step) -> String {
    match step {
        Step::Expect { pattern, .. } => format!("\"{}\"", pattern.text),
        Step::Silent(_) => "silence".to_string(),
        Step::Ends => "an exit".to_string(),
        _ => "the session to go on".to_string(),
    }
}
