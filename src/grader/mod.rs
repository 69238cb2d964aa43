//! Grades a CECP engine by the three stages of a course: the protocol, the rules, and a search.
//!
//! The [`syllabus`] lists the checks. Each is an [`exam`], a conversation with a fresh process of the
//! [`candidate`]. A failure's [`symptom`] tells whether its cause is known already; if not, [`shrink`] looks
//! for the shortest [`script`] that shows it. [`class`] does all this for a folder of submissions.

mod candidate;
mod checks;
pub mod class;
mod exam;
mod failure;
mod finding;
mod marking;
mod report;
mod script;
mod shrink;
mod syllabus;
mod symptom;

pub use candidate::{Candidate, Settings, VARIANTS};
pub use marking::{Selection, grade};
pub use report::{Grade, stage_summary};
pub use syllabus::{LAST_STAGE, check_names};
