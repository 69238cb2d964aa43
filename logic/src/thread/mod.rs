//! The logic thread. [`start`] begins it, [`link`] joins it to the controller, and `driver` is its loop.

mod driver;
pub mod link;

use crate::engine::player::Player;
use crossbeam_channel::{bounded, unbounded};
use driver::Driver;
use link::{Flags, Link, LogicEnd, Pace, Profile, SharedFlags};

/// The search recurses to its greatest depth with a move list in every frame.
const LOGIC_STACK: usize = 16 << 20;

/// Starts the logic thread with a new game of chess, in which `player` has Black.
///
/// The thread ends when the link is dropped.
pub fn start(player: impl Player, pace: Pace) -> std::io::Result<Link> {
    let (in_sender, in_receiver) = bounded(1);
    let (command_sender, command_receiver) = bounded(1);
    let (out_sender, out_receiver) = unbounded();
    let flags = SharedFlags::new(Flags::ENGINE_BLACK);
    let profile =
        Profile { name: player.name(), variants: player.variants(), settings: player.settings().cloned() };
    let logic_end = LogicEnd::new(in_receiver, command_receiver, out_sender, flags.clone());
    let builder = std::thread::Builder::new().name("logic".into()).stack_size(LOGIC_STACK);
    let thread = builder.spawn(move || Driver::new(Box::new(player), pace).run(&logic_end))?;
    Ok(Link::new(in_sender, command_sender, out_receiver, flags, profile, thread))
}
