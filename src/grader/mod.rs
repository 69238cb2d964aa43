//! Grades a CECP engine by the three stages of a course: the protocol, the rules, and a search.
//!
//! The `syllabus` lists the checks. Each is an `exam`: session steps, run against the `candidate` as they
//! are written. When a step fails, `evidence` replays the steps to find a short session that shows the bug and
//! how often it does, and `diagnosis` names the likely cause. Each cause becomes one `finding`. [`class`]
//! does all this for a folder of submissions.

mod candidate;
mod checks;
pub mod class;
mod diagnosis;
mod evidence;
mod exam;
mod finding;
mod grading;
mod incident;
mod report;
mod syllabus;

pub use candidate::{Candidate, DEFAULT_TIMEOUT, Settings, VARIANTS};
pub use grading::{Selection, check_name_parser, grade};
pub use report::{Reproduction, stage_summary};
pub use syllabus::{LAST_STAGE, check_names};
