//! The flags that both threads share.

use crate::models::Color;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

bitflags::bitflags! {
    /// A snapshot of the shared flags.
    ///
    /// The controller writes only between a reply and its next request, and logic takes its snapshot before
    /// it replies. So a request is always served under the flags that it was sent with.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u8 {
        /// The engine plays neither side. The controller writes it.
        const FORCE = 1;
        /// A new game is due. The controller sets it, and logic clears it before it serves the next request.
        const NEW = 2;
        /// The engine would rather resign than play its proposal. Logic writes it before each one.
        const RESIGN = 4;
        /// The side to move. Logic writes it before each reply.
        const BLACK_TO_MOVE = 8;
        /// The engine's side. The controller writes it.
        const ENGINE_BLACK = 16;
    }
}

impl Flags {
    /// Whose turn it is.
    pub fn side_to_move(self) -> Color {
        if self.contains(Flags::BLACK_TO_MOVE) { Color::Black } else { Color::White }
    }

    /// True if it is the engine's turn.
    pub fn engine_to_move(self) -> bool {
        !self.contains(Flags::FORCE)
            && self.contains(Flags::BLACK_TO_MOVE) == self.contains(Flags::ENGINE_BLACK)
    }
}

#[derive(Clone)]
pub(crate) struct SharedFlags(Arc<AtomicU8>);

impl SharedFlags {
    pub fn new(flags: Flags) -> SharedFlags {
        SharedFlags(Arc::new(AtomicU8::new(flags.bits())))
    }

    pub fn get(&self) -> Flags {
        Flags::from_bits_retain(self.0.load(SeqCst))
    }

    /// Returns whether the flag was set. Loading and then storing could undo the other thread's write.
    pub fn set(&self, flag: Flags, value: bool) -> bool {
        let before =
            if value { self.0.fetch_or(flag.bits(), SeqCst) } else { self.0.fetch_and(!flag.bits(), SeqCst) };
        before & flag.bits() != 0
    }
}
