//! Hand-written evaluation terms for the variants, a file for each.

mod octad;
mod three_check;

pub(super) use octad::octad;
pub(super) use three_check::with_checks;
