//! The logic thread's end of the link.

use super::flags::SharedFlags;
use super::{Command, Flags, Out, Proposal};
use crate::models::Color;
use crossbeam_channel::{Receiver, Sender, TryRecvError, select};
use std::cell::RefCell;
use std::time::Duration;

/// What came on the in channel or on the command channel.
#[derive(Debug)]
pub(crate) enum Request {
    Move(String),
    Command(Command),
}

pub(crate) struct LogicEnd {
    in_channel: Receiver<String>,
    command_channel: Receiver<Command>,
    out_channel: Sender<Out>,
    flags: SharedFlags,
    /// A request that was taken from its channel during a search or a wait, and is still to be served.
    postponed: RefCell<Option<Request>>,
}

impl LogicEnd {
    pub(crate) fn new(
        in_channel: Receiver<String>,
        command_channel: Receiver<Command>,
        out_channel: Sender<Out>,
        flags: SharedFlags,
    ) -> LogicEnd {
        LogicEnd { in_channel, command_channel, out_channel, flags, postponed: RefCell::new(None) }
    }

    /// Waits for a request. There is none once the controller has gone.
    pub fn next_request(&self) -> Option<Request> {
        self.postponed.take().or_else(|| {
            select! {
                recv(self.in_channel) -> text => text.ok().map(Request::Move),
                recv(self.command_channel) -> command => command.ok().map(Request::Command),
            }
        })
    }

    /// For a running search: hands a waiting request to `serve`, which gives it back if it needs the thread.
    /// Returns whether the search must end.
    pub fn interrupts(&self, serve: impl FnOnce(Request) -> Option<Request>) -> bool {
        if self.postponed.borrow().is_none() {
            let request = match self.command_channel.try_recv() {
                Ok(command) => Some(Request::Command(command)),
                Err(TryRecvError::Empty) => self.in_channel.try_recv().ok().map(Request::Move),
                Err(TryRecvError::Disconnected) => return true,
            };
            self.postponed.replace(request.and_then(serve));
        }
        self.postponed.borrow().is_some()
    }

    /// True if any request is waiting, even a query, or if the controller has gone.
    pub fn has_request(&self) -> bool {
        self.interrupts(Some)
    }

    /// Sleeps for `time`, unless a request comes first or the controller goes. Returns whether neither happened.
    pub fn stays_quiet_for(&self, time: Duration) -> bool {
        if self.postponed.borrow().is_some() {
            return false;
        }
        let request = select! {
            recv(self.in_channel) -> text => text.ok().map(Request::Move),
            recv(self.command_channel) -> command => command.ok().map(Request::Command),
            default(time) => return true,
        };
        self.postponed.replace(request);
        false
    }

    /// Clears the `NEW` flag, and returns whether it was set.
    pub fn take_new(&self) -> bool {
        self.flags.set(Flags::NEW, false)
    }

    /// The flags now. They are to be trusted only while a request awaits its reply.
    pub fn flags(&self) -> Flags {
        self.flags.get()
    }

    /// Writes the side to move, and returns the flags that hold until the next request.
    pub fn publish(&self, side_to_move: Color) -> Flags {
        self.flags.set(Flags::BLACK_TO_MOVE, side_to_move == Color::Black);
        self.flags.get()
    }

    pub fn propose(&self, proposal: Proposal, resigns: bool) {
        self.flags.set(Flags::RESIGN, resigns);
        self.send(Out::Move(proposal));
    }

    pub fn send(&self, out: Out) {
        // If the controller has gone, the next look at its channels ends this thread.
        let _ = self.out_channel.send(out);
    }
}
