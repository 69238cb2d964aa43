//! A log of the lines sent to an engine and received from it.

use std::time::Instant;

/// Past this many bytes, what the engine says is counted but no longer kept.
const MAX_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Gui,
    Stdout,
    Stderr,
}

/// One line of the conversation.
#[derive(Clone, Debug)]
pub struct TranscriptLine {
    pub speaker: Speaker,
    pub text: String,
    pub at: Instant,
}

#[derive(Debug, Default)]
pub struct Transcript {
    pub lines: Vec<TranscriptLine>,
    /// How many of the engine's lines were left out.
    pub dropped: u64,
    bytes: usize,
    is_kept: bool,
}

impl Speaker {
    /// The prefix of this speaker's lines in a log.
    pub fn sign(self) -> char {
        match self {
            Speaker::Gui => '>',
            Speaker::Stdout => '<',
            Speaker::Stderr => '!',
        }
    }
}

impl Transcript {
    /// A transcript that is not kept records nothing.
    pub fn new(is_kept: bool) -> Transcript {
        Transcript { is_kept, ..Transcript::default() }
    }

    pub fn take(&mut self) -> Transcript {
        std::mem::replace(self, Transcript::new(self.is_kept))
    }

    pub fn add(&mut self, line: &TranscriptLine) {
        if !self.is_kept {
            return;
        }
        if line.speaker != Speaker::Gui {
            if self.bytes > MAX_BYTES {
                self.dropped += 1;
                return;
            }
            self.bytes += line.text.len() + size_of::<TranscriptLine>();
        }
        self.lines.push(line.clone());
    }
}
