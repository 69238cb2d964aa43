//! The games that Dyad plays, behind one [`Position`] trait.
//!
//! Hot code is generic over the trait and compiled once per game. [`AnyPosition`] chooses at run time.

mod any;
pub(crate) mod chess;
mod octad;
mod position;
mod setup;
mod three_check;
mod variant;

pub use any::AnyPosition;
pub use chess::Chess;
pub use octad::{Octad, OctadCastling};
pub use position::Position;
pub(crate) use position::make_or_pass;
pub use setup::{Setup, SetupError};
pub use three_check::ThreeCheck;
pub use variant::{UnknownVariant, Variant};
