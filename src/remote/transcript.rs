//! A log of the lines sent to an engine and received from it.

use super::excerpt;
use std::collections::VecDeque;
use std::time::Instant;

/// Past this many bytes, what the engine says is counted but no longer kept.
const MAX_BYTES: usize = 8 << 20;
/// How many of the latest lines an error message shows.
const TAIL: usize = 12;

/// `Display` gives the prefix of its lines in a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Speaker {
    #[display(">")]
    Gui,
    #[display("<")]
    Stdout,
    #[display("!")]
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
    /// The latest lines of stdin and stdout, even after a flood.
    pub recent: VecDeque<TranscriptLine>,
    bytes: usize,
    is_kept: bool,
}

/// The latest lines of stderr. A stack trace is cut to its first frames, so that its message stays.
#[derive(Debug, Default)]
pub struct StderrTail(VecDeque<String>);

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
        if line.speaker != Speaker::Stderr {
            push_bounded(&mut self.recent, line.clone());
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

impl StderrTail {
    const FRAMES: usize = 2;
    /// How many lines a one-line summary takes.
    const SUMMARY: usize = 4;
    /// What Java and Rust print besides the error.
    const NOISE: [&str; 3] = ["Picked up JAVA_TOOL_OPTIONS", "RUST_BACKTRACE", "stack backtrace:"];

    pub fn add(&mut self, line: &str) {
        let is_frame = |line: &str| line.starts_with([' ', '\t']);
        let frames = self.0.iter().rev().take_while(|kept| is_frame(kept)).count();
        let is_noise = line.is_empty() || StderrTail::NOISE.iter().any(|noise| line.contains(noise));
        if !is_noise && (!is_frame(line) || frames < StderrTail::FRAMES) {
            push_bounded(&mut self.0, format!("{}{}", if is_frame(line) { "  " } else { "" }, excerpt(line)));
        }
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The last lines in one. Of a stack trace it has only Java's first frame, which no other line names.
    pub fn summary(&self) -> Option<String> {
        let mut lines: Vec<&str> =
            self.lines().filter(|line| !line.starts_with(' ') || line.starts_with("  at ")).collect();
        lines.dedup_by(|next, first| next.starts_with(' ') && first.starts_with(' '));
        let last = lines.iter().skip(lines.len().saturating_sub(StderrTail::SUMMARY)).map(|line| line.trim());
        (!lines.is_empty()).then(|| last.collect::<Vec<_>>().join(" / "))
    }
}

fn push_bounded<T>(tail: &mut VecDeque<T>, item: T) {
    if tail.len() == TAIL {
        tail.pop_front();
    }
    tail.push_back(item);
}
