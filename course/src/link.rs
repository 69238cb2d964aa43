//! All that the two threads share: three channels and four flags.
//!
//! One rule keeps them in step. The controller sends one request, on **in** or **command**, and waits for its
//! one answer on **out**.

use crate::models::{Color, Move};
use crossbeam_channel::{Receiver, Sender, unbounded};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::time::Duration;

pub enum Command {
    /// Propose a move, but do not play it.
    Think(Limits),
    Undo,
}

/// A search ends at whichever it reaches first. Depth is counted in plies: single moves of either side.
#[derive(Clone, Copy)]
pub struct Limits {
    pub depth: u32,
    pub time: Duration,
}

#[derive(PartialEq)]
pub enum Answer {
    Done,
    Refused,
    Proposal(Option<Move>),
}

bitflags::bitflags! {
    pub struct Flags: u8 {
        /// The engine plays neither side. A search that sees this stops.
        const FORCE = 1;
        /// A new game has begun. Logic sets the pieces up before it serves the next request.
        const NEW = 2;
        /// Logic has no move to propose, and gives up.
        const RESIGN = 4;
        /// Logic keeps this up to date, because the controller has no board to look at.
        const BLACK_TO_MOVE = 8;
    }
}

/// A message waits until it is read, but a flag can be seen in the middle of a search.
#[derive(Clone, Default)]
pub struct SharedFlags(Arc<AtomicU8>);

impl SharedFlags {
    pub fn has(&self, flag: Flags) -> bool {
        self.0.load(SeqCst) & flag.bits() != 0
    }

    /// One atomic step. Loading and then storing could undo what the other thread wrote in between.
    pub fn set(&self, flags: Flags, value: bool) {
        match value {
            true => self.0.fetch_or(flags.bits(), SeqCst),
            false => self.0.fetch_and(!flags.bits(), SeqCst),
        };
    }

    pub fn side_to_move(&self) -> Color {
        if self.has(Flags::BLACK_TO_MOVE) { Color::Black } else { Color::White }
    }
}

pub struct ControllerEnd {
    pub moves_in: Sender<Move>,
    pub commands: Sender<Command>,
    pub out: Receiver<Answer>,
    pub flags: SharedFlags,
}

pub struct LogicEnd {
    pub moves_in: Receiver<Move>,
    pub commands: Receiver<Command>,
    pub out: Sender<Answer>,
    pub flags: SharedFlags,
}

pub fn connect() -> (ControllerEnd, LogicEnd) {
    let (moves, commands, out, flags) = (unbounded(), unbounded(), unbounded(), SharedFlags::default());
    let logic = LogicEnd { moves_in: moves.1, commands: commands.1, out: out.0, flags: flags.clone() };
    (ControllerEnd { moves_in: moves.0, commands: commands.0, out: out.1, flags }, logic)
}
