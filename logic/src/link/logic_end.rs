//! The logic thread's end of the link.

use super::flags::SharedFlags;
use super::{Command, Out};
use crossbeam_channel::{Receiver, Sender, select};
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
    /// The controller's flags can be trusted only while a request awaits its reply.
    pub flags: SharedFlags,
    /// A request that has been taken from its channel, and is still to be served.
    pending: RefCell<Option<Request>>,
}

impl LogicEnd {
    pub(super) fn new(
        in_channel: Receiver<String>,
        command_channel: Receiver<Command>,
        out_channel: Sender<Out>,
        flags: SharedFlags,
    ) -> LogicEnd {
        LogicEnd { in_channel, command_channel, out_channel, flags, pending: RefCell::new(None) }
    }

    /// Waits up to `timeout` for a request, and leaves it pending. True also if the controller has gone.
    pub fn poll(&self, timeout: Duration) -> bool {
        if self.pending.borrow().is_none() {
            self.pending.replace(select! {
                recv(self.in_channel) -> text => text.ok().map(Request::Move),
                recv(self.command_channel) -> command => command.ok().map(Request::Command),
                default(timeout) => return false,
            });
        }
        true
    }

    /// Waits for a request. There is none once the controller has gone.
    pub fn next_request(&self) -> Option<Request> {
        self.poll(Duration::MAX);
        self.pending.take()
    }

    /// Offers the pending request to `serve`. Unless that returns true, it stays pending.
    pub fn try_serve(&self, serve: impl FnOnce(&Request) -> bool) -> bool {
        self.pending.borrow_mut().take_if(|request| serve(request)).is_some()
    }

    pub fn send(&self, out: Out) {
        // If the controller has gone, the next poll ends this thread.
        let _ = self.out_channel.send(out);
    }
}
