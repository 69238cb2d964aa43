//! The controller thread's end of the link. It waits for each reply, so only one request is ever in flight.

use super::flags::SharedFlags;
use super::{Answer, Command, Flags, Out, Query, Reply, Status};
use crate::models::Color;
use crate::search::Report;
use crate::settings::Settings;
use crate::variants::Variant;
use crossbeam_channel::{Receiver, Select, Sender};
use std::thread::JoinHandle;

/// The logic thread has ended, which only a panic makes it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the logic thread has stopped")]
pub struct LogicGone;

/// What a handshake says about the player.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The name to show.
    pub name: String,
    /// The games that it plays.
    pub variants: &'static [Variant],
    /// The first values of its options, if it has options.
    pub settings: Option<Settings>,
}

/// The controller's hold on the logic thread.
pub struct Link {
    in_channel: Sender<String>,
    command_channel: Sender<Command>,
    out_channel: Receiver<Out>,
    flags: SharedFlags,
    profile: Profile,
    status: Status,
    reports: Vec<Report<String>>,
    warning: Option<String>,
    /// Dropped after the channels, whose closing ends the thread.
    _thread: Joined,
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        // A panic has been reported by its hook already.
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Link {
    pub(crate) fn new(
        in_channel: Sender<String>,
        command_channel: Sender<Command>,
        out_channel: Receiver<Out>,
        flags: SharedFlags,
        profile: Profile,
        thread: JoinHandle<()>,
    ) -> Link {
        let status =
            Status { variant: Variant::Chess, plies: 0, outcome: None, can_move: true, answer: None };
        let (reports, _thread) = (Vec::new(), Joined(Some(thread)));
        Link {
            in_channel,
            command_channel,
            out_channel,
            flags,
            profile,
            status,
            reports,
            warning: None,
            _thread,
        }
    }

    /// The player at the other end.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The game as of the last reply. It cannot have changed since.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The flags now.
    pub fn flags(&self) -> Flags {
        self.flags.get()
    }

    /// Writes a flag, and returns its old value. Logic acts on it with the next request.
    pub fn set_flag(&mut self, flag: Flags, value: bool) -> bool {
        self.flags.set(flag, value)
    }

    /// Gives the engine a side and ends force mode, as of the next request.
    pub fn take_side(&mut self, side: Color) {
        self.set_flag(Flags::ENGINE_BLACK, side == Color::Black);
        self.set_flag(Flags::FORCE, false);
    }

    /// Sends a move on the in channel, and waits for the reply.
    pub fn play(&mut self, text: &str) -> Result<Reply, LogicGone> {
        self.in_channel.send(text.to_string()).map_err(|_| LogicGone)?;
        self.await_reply(false)
    }

    /// Sends a command, and waits for the reply.
    pub fn command(&mut self, command: Command) -> Result<Reply, LogicGone> {
        let is_same_search = matches!(command, Command::Query(_) | Command::MoveNow);
        self.command_channel.send(command).map_err(|_| LogicGone)?;
        self.await_reply(is_same_search)
    }

    /// Sends a query, and waits for the answer.
    pub fn ask(&mut self, query: Query) -> Result<Option<Answer>, LogicGone> {
        Ok(self.command(Command::Query(query))?.ok().and_then(|status| status.answer))
    }

    /// The reports that came before a reply and still hold. They precede all that is in the out channel.
    pub fn take_reports(&mut self) -> Vec<Report<String>> {
        std::mem::take(&mut self.reports)
    }

    /// A warning that came before a reply.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// The out channel, to wait on together with others.
    pub fn out_channel(&self) -> &Receiver<Out> {
        &self.out_channel
    }

    /// Waits for a report or a proposal.
    pub fn receive(&mut self) -> Result<Out, LogicGone> {
        // A plain `recv` yields a few times before it sleeps. If every core is searching, as when two engines
        // ponder, each yield costs a time slice on our clock. A selection sleeps at once.
        let mut channels = Select::new();
        channels.recv(&self.out_channel);
        channels.select().recv(&self.out_channel).map_err(|_| LogicGone)
    }

    fn await_reply(&mut self, is_same_search: bool) -> Result<Reply, LogicGone> {
        loop {
            match self.receive()? {
                Out::Done(reply) => {
                    if let Ok(status) = &reply {
                        self.status = Status { answer: None, ..*status };
                    }
                    return Ok(reply);
                }
                Out::Info(report) if is_same_search => self.reports.push(report),
                Out::Info(_) | Out::AnalysisDone(_) | Out::MoveCount(..) | Out::TotalCount(_) => {}
                Out::Warning(text) => self.warning = Some(text),
                // It never reached the board. If it is still wanted, logic proposes it again.
                Out::Move(proposal) => log::debug!("{} crossed a request and is dropped", proposal.text),
            }
        }
    }
}
