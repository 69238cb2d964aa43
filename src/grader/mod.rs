//! Grades a CECP engine by the three stages of a course: the protocol, the rules, and a search.

mod exam;
mod failure;
mod features;
mod games;
mod protocol;
mod puzzles;
mod script;
mod stray;
mod syllabus;
mod traps;

pub use script::Script;

use crate::remote::{Fault, Launch};
use exam::Exam;
use failure::Failure;
use logic::variants::Variant;
use std::time::Duration;
use syllabus::{Check, SYLLABUS};

pub const LAST_STAGE: u8 = 3;
/// After so many checks in a row without an answer, more waiting would teach nobody anything.
const SILENCES: usize = 3;

pub struct Grader {
    pub launch: Launch,
    /// `None` is chess, or three-check for an engine that declares nothing else.
    pub variant: Option<Variant>,
    /// How long we wait for an answer.
    pub patience: Duration,
    /// Fixes the moves that the engine's opponent plays.
    pub seed: u64,
    /// How long the engine takes over a handshake that it never ends with `done=1`.
    pub handshake: Option<Duration>,
}

pub struct Grade {
    pub stage: u8,
    pub name: &'static str,
    pub mark: Mark,
    /// What was seen to work, what went wrong, or why nothing was asked.
    pub reason: String,
}

pub enum Mark {
    Passed,
    Failed(Evidence),
    /// Neither the stage nor the engine's features promise it.
    NotAsked,
    /// The engine had stopped answering. This counts as a failure.
    NotTried,
}

pub struct Evidence {
    pub advice: &'static str,
    /// The position, if the engine had been asked about one.
    pub fen: Option<String>,
    pub script: Script,
}

/// The stage and name of every check, in the order in which they run.
pub fn checks() -> impl Iterator<Item = (u8, &'static str)> {
    SYLLABUS.iter().map(|check| (check.stage, check.name))
}

impl Grader {
    /// Runs the `wanted` checks, each on a fresh process, and hands over each grade as it is known.
    pub fn run(
        &mut self,
        wanted: impl Fn(u8, &str) -> bool,
        mut report: impl FnMut(Grade) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut silences = 0;
        for check in SYLLABUS.iter().filter(|check| wanted(check.stage, check.name)) {
            let (mark, reason) = match silences {
                SILENCES => (Mark::NotTried, format!("Not tried: the last {SILENCES} checks got no answer.")),
                _ => self.examine(check, &mut silences)?,
            };
            report(Grade { stage: check.stage, name: check.name, mark, reason })?;
        }
        Ok(())
    }

    fn examine(&mut self, check: &Check, silences: &mut usize) -> Result<(Mark, String), Fault> {
        let mut exam = Exam::new(self)?;
        let outcome = exam.shake_hands().and_then(|()| check.task.run(&mut exam));
        let handshake = exam.unfinished_handshake;
        let graded = match outcome {
            Ok(()) => {
                *silences = 0;
                (Mark::Passed, format!("The engine {}.", check.promise))
            }
            Err(Failure::NotAsked(why)) => (Mark::NotAsked, format!("The engine {why}.")),
            Err(Failure::Fault(Fault::Halted)) => return Err(Fault::Halted),
            Err(failure) => {
                // Only the first stage's silences tell that nothing works; later ones are about a rule.
                *silences = if failure.is_silence() && check.stage == 1 { *silences + 1 } else { 0 };
                let fen = exam.game.as_ref().map(|game| game.position().fen());
                let reason = exam.describe(&failure);
                let advice = failure.advice().unwrap_or(check.advice);
                (Mark::Failed(Evidence { advice, fen, script: exam.script() }), reason)
            }
        };
        // It has been told to leave in the check on `quit`. Here it need not be waited for.
        exam.session.process.kill();
        drop(exam);
        self.handshake = self.handshake.or(handshake);
        Ok(graded)
    }
}
