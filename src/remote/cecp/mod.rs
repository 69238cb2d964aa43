//! xboard's side of CECP. [`Connection`] knows the commands, and [`Cecp`] plays games with them.

mod connection;
mod features;
mod games;
mod output;

pub use connection::{Connection, edit_can_describe, read_as_xboard, with_board};
pub use features::Features;
pub use games::Cecp;
pub use output::Output;
