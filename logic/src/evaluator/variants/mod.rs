//! What the variants other than chess add to the evaluation, a file for each.

mod crazyhouse;
mod octad;
mod three_check;

pub(crate) use crazyhouse::{PocketNnue, WithPockets};
pub(crate) use octad::OctadEvaluator;
pub(crate) use three_check::WithChecks;
