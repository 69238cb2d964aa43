//! The controller thread's end of the link. It waits for each reply, so only one request is ever in flight.

use super::flags::SharedFlags;
use super::{Answer, Command, Flags, LogicEnd, Out, Query, RequestError, Status};
use crate::models::Color;
use crate::search::STACK_BYTES;
use crate::settings::Settings;
use crate::variants::Variant;
use crossbeam_channel::{Receiver, Select, Sender, bounded, unbounded};
use std::thread::JoinHandle;

/// The logic thread has ended, which only a panic makes it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the logic thread has stopped")]
pub struct LogicGone;

/// What the handshake says about the player.
#[derive(Clone, Debug)]
pub struct PlayerInfo {
    /// The name to show.
    pub name: String,
    /// The variants that it plays.
    pub variants: &'static [Variant],
    /// The initial values of its options, if it has options.
    pub settings: Option<Settings>,
}

/// The controller's handle on the logic thread.
pub struct Link {
    in_channel: Sender<String>,
    command_channel: Sender<Command>,
    out_channel: Receiver<Out>,
    flags: SharedFlags,
    player: PlayerInfo,
    status: Status,
    backlog: Vec<Out>,
    /// Dropped after the channels, whose closing ends the thread.
    _thread: JoinOnDrop,
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        // The panic hook has already reported any panic.
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Link {
    /// Starts a thread that runs `logic` on the other end of a new link. The engine has Black.
    pub(crate) fn spawn(
        player: PlayerInfo,
        logic: impl FnOnce(&LogicEnd) + Send + 'static,
    ) -> std::io::Result<Link> {
        let (in_channel, moves) = bounded(1);
        let (command_channel, commands) = bounded(1);
        let (out, out_channel) = unbounded();
        let flags = SharedFlags::new(Flags::ENGINE_BLACK);
        let logic_end = LogicEnd::new(moves, commands, out, flags.clone());
        let builder = std::thread::Builder::new().name("logic".into()).stack_size(STACK_BYTES);
        let _thread = JoinOnDrop(Some(builder.spawn(move || logic(&logic_end))?));
        let status =
            Status { variant: Variant::Chess, plies: 0, outcome: None, claim_risk: None, can_move: true };
        Ok(Link { in_channel, command_channel, out_channel, flags, player, status, backlog: vec![], _thread })
    }

    /// The player at the other end.
    pub fn player(&self) -> &PlayerInfo {
        &self.player
    }

    /// The game as of the last reply. It cannot have changed since.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The current flags.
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
    pub fn play(&mut self, text: &str) -> Result<Result<Answer, RequestError>, LogicGone> {
        self.in_channel.send(text.to_string()).map_err(|_| LogicGone)?;
        self.await_reply(false)
    }

    /// Sends a command, and waits for the reply.
    pub fn command(&mut self, command: Command) -> Result<Result<Answer, RequestError>, LogicGone> {
        let is_same_search = matches!(command, Command::Query(_) | Command::MoveNow);
        self.command_channel.send(command).map_err(|_| LogicGone)?;
        self.await_reply(is_same_search)
    }

    /// Sends a query, and waits for the answer.
    pub fn ask(&mut self, query: Query) -> Result<Answer, LogicGone> {
        Ok(self.command(Command::Query(query))?.unwrap_or(Answer::None))
    }

    /// The warnings and current search reports that came before a reply. They precede all that is in the out channel.
    pub fn take_backlog(&mut self) -> Vec<Out> {
        std::mem::take(&mut self.backlog)
    }

    /// The out channel, to wait on together with others.
    pub fn out_channel(&self) -> &Receiver<Out> {
        &self.out_channel
    }

    /// Waits for a message on the out channel.
    pub fn receive(&mut self) -> Result<Out, LogicGone> {
        // A plain `recv` yields a few times before it sleeps. If every core is searching, as when two engines
        // ponder, each yield costs a time slice on our clock. `Select` sleeps at once.
        let mut channels = Select::new();
        channels.recv(&self.out_channel);
        channels.select().recv(&self.out_channel).map_err(|_| LogicGone)
    }

    fn await_reply(&mut self, is_same_search: bool) -> Result<Result<Answer, RequestError>, LogicGone> {
        loop {
            match self.receive()? {
                Out::Reply(status, reply) => {
                    self.status = status;
                    if let Ok(Answer::Name(name)) = &reply {
                        self.player.name.clone_from(name);
                    }
                    return Ok(reply);
                }
                out @ Out::Info(_) if is_same_search => self.backlog.push(out),
                out @ Out::Warning(_) => self.backlog.push(out),
                // It never reached the board. If it is still wanted, logic proposes it again.
                Out::Move(proposal) => log::debug!("{} crossed a request and is dropped", proposal.text),
                Out::Info(_) | Out::AnalysisDone(_) | Out::PerftMove(..) | Out::PerftTotal(_) => {}
            }
        }
    }
}
