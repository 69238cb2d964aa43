//! The controller's loop: wait for a line from the GUI or a message from logic, and hand it to the front end.

use crate::cecp::Cecp;
use crate::output::{Output, echo};
use crate::reader::Line;
use crate::uci::Uci;
use crossbeam_channel::{Receiver, RecvTimeoutError, select_biased};
use logic::link::{self, Command, Limits, Link, LogicGone, Out, Pace, Proposal, Query, Thought};
use logic::player::Player;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// How long a search against the clock may go on after the input has ended.
const GRACE: Duration = Duration::from_millis(900);

/// Why a conversation broke off.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("cannot write to the GUI: {0}")]
    Output(io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error(transparent)]
    Logic(#[from] LogicGone),
}

/// One protocol.
pub(crate) trait FrontEnd {
    fn link(&mut self) -> &mut Link;

    /// Acts on a line from the GUI. Breaks for `quit`.
    fn handle_line(&mut self, text: &str, received: Instant) -> Result<ControlFlow<()>, Error>;

    fn refuse_line(&mut self, problem: &str) -> Result<(), Error>;

    fn show(&mut self, thought: &Thought) -> Result<(), Error>;

    /// Prints the engine's move.
    fn accept(&mut self, proposal: Proposal) -> Result<(), Error>;

    /// The limits of the search, if one will come to a move with no further input.
    fn coming_move(&self) -> Option<&Limits>;

    /// Settles whatever is still owed when the input has ended.
    fn end_of_input(&mut self) -> Result<(), Error>;
}

pub(crate) fn converse(
    player: impl Player,
    pace: Pace,
    lines: &Receiver<Line>,
    writer: &mut dyn Write,
) -> Result<(), Error> {
    let link = link::start(player, pace).map_err(Error::Thread)?;
    let says_nothing = |text: &String| text.trim().is_empty() || text.trim().starts_with('#');
    let Some(first) = lines.iter().find(|line| !line.text.as_ref().is_ok_and(says_nothing)) else {
        return Ok(());
    };
    let mut front_end: Box<dyn FrontEnd> = match first.text.as_deref().map(str::trim) {
        Ok("uci") => Box::new(Uci::new(link, Output(writer))),
        _ => Box::new(Cecp::new(link, Output(writer))?),
    };
    let mut next = Some(first);
    while let Some(line) = next {
        if handle_line(&mut *front_end, line)?.is_break() {
            return Ok(());
        }
        if pace == Pace::Scripted {
            wait_for_search(&mut *front_end)?;
        }
        next = next_line(&mut *front_end, lines)?;
    }
    finish_search(&mut *front_end)?;
    front_end.end_of_input()
}

fn handle_line(front_end: &mut dyn FrontEnd, line: Line) -> Result<ControlFlow<()>, Error> {
    match line.text {
        Ok(text) => {
            log::info!("> {}", echo(&text));
            front_end.handle_line(&text, line.received)
        }
        Err(problem) => front_end.refuse_line(&problem).map(ControlFlow::Continue),
    }
}

/// Passes on what logic says until there is a line, or the input has ended.
fn next_line(front_end: &mut dyn FrontEnd, lines: &Receiver<Line>) -> Result<Option<Line>, Error> {
    let out_channel = front_end.link().out_channel().clone();
    loop {
        show_kept_thoughts(front_end)?;
        // A move that is ready goes first, or a flood of input could keep it waiting while the clock runs.
        select_biased! {
            recv(out_channel) -> out => pass_on(front_end, out.map_err(|_| LogicGone)?)?,
            recv(lines) -> line => return Ok(line.ok()),
        }
    }
}

fn pass_on(front_end: &mut dyn FrontEnd, out: Out) -> Result<(), Error> {
    match out {
        Out::Thinking(thought) => front_end.show(&thought),
        Out::Move(proposal) => front_end.accept(proposal),
        _ => Ok(()),
    }
}

fn show_kept_thoughts(front_end: &mut dyn FrontEnd) -> Result<(), Error> {
    front_end.link().take_thoughts().iter().try_for_each(|thought| front_end.show(thought))
}

/// Waits for the coming move, and hurries it if the `deadline` passes.
pub(crate) fn await_move(front_end: &mut dyn FrontEnd, mut deadline: Option<Instant>) -> Result<(), Error> {
    while front_end.coming_move().is_some() {
        show_kept_thoughts(front_end)?;
        let out_channel = front_end.link().out_channel();
        let out = match deadline {
            Some(deadline) => out_channel.recv_deadline(deadline),
            None => out_channel.recv().map_err(RecvTimeoutError::from),
        };
        match out {
            Ok(out) => pass_on(front_end, out)?,
            Err(RecvTimeoutError::Timeout) => {
                deadline = None;
                _ = front_end.link().command(Command::MoveNow)?;
            }
            Err(RecvTimeoutError::Disconnected) => return Err(LogicGone.into()),
        }
    }
    Ok(())
}

fn wait_for_search(front_end: &mut dyn FrontEnd) -> Result<(), Error> {
    await_move(front_end, None)?;
    // Under a script not even a query gets into a search, so the answer marks the end of an analysis.
    front_end.link().ask(Query::Progress)?;
    show_kept_thoughts(front_end)
}

/// Someone who pipes in a fixed amount of work wants its result. A GUI that has died wants nothing.
fn finish_search(front_end: &mut dyn FrontEnd) -> Result<(), Error> {
    let is_counted = front_end.coming_move().is_some_and(|limits| {
        limits.depth.or(limits.mate).is_some() || limits.nodes.is_some() || limits.nodes_per_second.is_some()
    });
    await_move(front_end, (!is_counted).then(|| Instant::now() + GRACE))
}
