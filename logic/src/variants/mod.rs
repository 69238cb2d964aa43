//! The variants that Dyad plays, behind one [`Position`] trait.
//!
//! Hot code is generic over the trait and compiled once per variant. [`AnyPosition`] chooses at run time.
//!
//! A variant is one folder: a position type, and a `Description` of its names and traits. Shared code asks
//! [`Variant`] for those, and names no variant.

mod any;
pub(crate) mod chess;
mod crazyhouse;
mod description;
pub(crate) mod fen;
mod octad;
mod position;
mod setup;
mod three_check;
mod variant;

pub use crate::state::Chess;
pub use any::AnyPosition;
pub use crazyhouse::Crazyhouse;
pub use description::CastlingName;
use description::{CastlingRules, Description};
pub use octad::Octad;
pub use position::{Position, after_move, make_or_pass};
pub use setup::{Setup, SetupError};
pub use three_check::ThreeCheck;
pub use variant::{UnknownVariant, Variant};
