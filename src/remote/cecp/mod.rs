//! xboard's side of CECP. [`Session`] knows the commands, and [`Cecp`] plays games with them.

mod features;
mod games;
mod output;
mod session;

pub use features::Features;
pub use games::Cecp;
pub use output::Output;
pub use session::{Session, edit_can_describe, read_as_xboard};
