//! An XBoard chess engine in two threads.
//!
//! ```text
//!         stdin   +------------+ --- in: a move ---------> +-------+    generators: which moves there are
//! XBoard -------> | controller | --- command ------------> | logic |    update: what a move changes
//!        <------- |            | <-- out: the answer ----- |       |    evaluator: who stands better
//!         stdout  +------------+                           +-------+    search: which move is best
//!                       +--- flags: force, new, resign, side to move ---+
//! ```
//!
//! A file that is the work of a stage says so in its first line. Students are given the others.

pub mod controller;
pub mod link;
pub mod logic;
pub mod models;
