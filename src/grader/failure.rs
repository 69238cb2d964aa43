//! Why a check did not pass.

use crate::remote::Fault;

pub type CheckResult<T = ()> = Result<T, Failure>;

/// Each text continues a sentence that begins "The engine".
#[derive(Debug)]
pub enum Failure {
    Fault(Fault),
    /// It resigns, though it has these moves.
    Resignation(String),
    /// It plays a legal move, but a bad one.
    Blunder {
        text: String,
        gives_check: bool,
    },
    Wrong(String),
    NotAsked(String),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(fault)
    }
}

impl Failure {
    pub fn wrong<T>(text: impl Into<String>) -> CheckResult<T> {
        Err(Failure::Wrong(text.into()))
    }

    /// What to do about the faults whose cause has nothing to do with the check.
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Failure::Fault(Fault::Exited(_)) => {
                Some("Run the script to see the crash. An engine must keep running until it reads `quit`.")
            }
            Failure::Fault(Fault::Deaf) => Some("Keep reading standard input, one line at a time."),
            Failure::Fault(Fault::Silent("pong")) => {
                Some("Answer `ping N` with `pong N`, or declare ping=0.")
            }
            Failure::Fault(Fault::Silent("feature done=1")) => {
                Some("After done=0, xboard waits for ever. End the features with done=1, and flush them.")
            }
            _ => None,
        }
    }
}
