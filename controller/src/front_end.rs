//! What the event loop needs of a protocol, and how logic's messages reach one.

use crate::Error;
use crossbeam_channel::RecvTimeoutError;
use logic::link::{Command, Link, LogicGone, Out, Proposal};
use logic::search::{Limits, Report};
use std::ops::ControlFlow;
use std::time::Instant;

/// One protocol.
pub(crate) trait FrontEnd {
    fn link(&mut self) -> &mut Link;

    /// Acts on a line from the GUI. Breaks for `quit`.
    fn handle_line(&mut self, text: &str, received: Instant) -> Result<ControlFlow<()>, Error>;

    /// Prints an error about `line`, in the protocol's form.
    fn refuse_line(&mut self, problem: &str, line: &str) -> Result<(), Error>;

    fn say(&mut self, line: &str) -> Result<(), Error>;

    /// Tells the user of a problem that no line of input is to blame for.
    fn warn(&mut self, text: &str) -> Result<(), Error>;

    /// False while the GUI's board is not the one that logic has.
    fn has_position(&self) -> bool;

    fn show(&mut self, report: &Report<String>) -> Result<(), Error>;

    /// The analysis can go no further. Only CECP analyses in the background.
    fn conclude_analysis(&mut self, _report: &Report<String>) -> Result<(), Error> {
        Ok(())
    }

    /// Prints the engine's move.
    fn accept(&mut self, proposal: Proposal) -> Result<(), Error>;

    /// The limits of the search, if one will come to a move with no further input.
    fn pending_move(&self) -> Option<&Limits>;

    /// Settles whatever is still owed when the input has ended.
    fn end_of_input(&mut self) -> Result<(), Error>;
}

pub(crate) fn forward(front_end: &mut dyn FrontEnd, out: Out) -> Result<(), Error> {
    match out {
        Out::Info(report) => front_end.show(&report),
        Out::AnalysisDone(report) => front_end.conclude_analysis(&report),
        Out::Move(proposal) => front_end.accept(proposal),
        Out::Warning(text) => front_end.warn(&text),
        _ => Ok(()),
    }
}

/// Passes on what came while the link waited for a reply.
pub(crate) fn forward_buffered(front_end: &mut dyn FrontEnd) -> Result<(), Error> {
    if let Some(text) = front_end.link().take_warning() {
        front_end.warn(&text)?;
    }
    front_end.link().take_reports().iter().try_for_each(|report| front_end.show(report))
}

/// Waits for the coming move, and hurries it if the `deadline` passes.
pub(crate) fn await_move(front_end: &mut dyn FrontEnd, mut deadline: Option<Instant>) -> Result<(), Error> {
    while front_end.pending_move().is_some() {
        forward_buffered(front_end)?;
        let out_channel = front_end.link().out_channel();
        let out = match deadline {
            Some(deadline) => out_channel.recv_deadline(deadline),
            None => out_channel.recv().map_err(RecvTimeoutError::from),
        };
        match out {
            Ok(out) => forward(front_end, out)?,
            Err(RecvTimeoutError::Timeout) => {
                deadline = None;
                _ = front_end.link().command(Command::MoveNow)?;
            }
            Err(RecvTimeoutError::Disconnected) => return Err(LogicGone.into()),
        }
    }
    Ok(())
}
