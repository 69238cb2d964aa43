//! Why a check did not pass.

use crate::remote::Fault;
use std::mem::discriminant;

pub type Verdict<T = ()> = Result<T, Failure>;

/// Each text continues a sentence that begins "The engine".
#[derive(Debug)]
pub enum Failure {
    Fault(Fault),
    Wrong(String),
    NotAsked(String),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(fault)
    }
}

impl Failure {
    pub fn wrong<T>(text: impl Into<String>) -> Verdict<T> {
        Err(Failure::Wrong(text.into()))
    }

    pub fn is_silence(&self) -> bool {
        matches!(self, Failure::Fault(Fault::OutOfTime | Fault::Silent(_) | Fault::Deaf))
    }

    /// True for two failures of one kind, though perhaps with different moves.
    pub fn is_like(&self, other: &Failure) -> bool {
        match (self, other) {
            (Failure::Fault(one), Failure::Fault(other)) => discriminant(one) == discriminant(other),
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// What to do about the faults whose cause has nothing to do with the check.
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Failure::Fault(Fault::Exited(_)) => {
                Some("Run the script to see the crash. An engine must keep running until it reads `quit`.")
            }
            Failure::Fault(Fault::Deaf) => Some("Keep reading standard input, one line at a time."),
            _ => None,
        }
    }
}
