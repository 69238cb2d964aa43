//! What the event loop needs of a protocol.

use crate::Error;
use crate::connection::Connection;
use crossbeam_channel::{at, never, select_biased};
use logic::link::{Command, LogicGone, Out};
use logic::search::Limits;
use std::ops::ControlFlow;
use std::time::Instant;

/// One protocol.
pub(crate) trait FrontEnd<'a> {
    fn gui(&mut self) -> &mut Connection<'a>;

    /// Acts on a line from the GUI. Breaks for `quit`.
    fn handle_line(&mut self, text: &str, received: Instant) -> Result<ControlFlow<()>, Error>;

    /// Prints a message from logic.
    fn handle_out(&mut self, out: Out) -> Result<(), Error>;

    /// The limits of the search, if it will produce a move without further input.
    fn pending_move(&self) -> Option<&Limits>;

    /// True if a person waits for the move, and so it should not come sooner than the player likes.
    fn is_opponent_human(&self) -> bool;

    /// The input has ended, and so has any search that had a limit.
    fn end_of_input(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Prints the messages that came while the link waited for a reply.
    fn flush_backlog(&mut self) -> Result<(), Error> {
        self.gui().link.take_backlog().into_iter().try_for_each(|out| self.handle_out(out))
    }

    /// Waits for the pending move, which is not delayed for anyone, and stops the search at the `deadline`.
    fn await_move(&mut self, deadline: Option<Instant>) -> Result<(), Error> {
        let (out_channel, deadline) = (self.gui().link.out_channel().clone(), deadline.map_or(never(), at));
        while self.pending_move().is_some() {
            self.flush_backlog()?;
            select_biased! {
                recv(out_channel) -> out => self.handle_out(out.map_err(|_| LogicGone)?)?,
                recv(deadline) -> _ => self.gui().send(Command::MoveNow)?,
            }
        }
        Ok(())
    }
}
