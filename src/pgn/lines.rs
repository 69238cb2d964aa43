//! The lines of a text file, however an editor saved it.

use super::source::Source;
use super::{MAX_TEXT, Problem, ReadError};
use std::io::Read;

/// Each line of a file with its number, from 1. A line past [`MAX_TEXT`] gives an error, and the next follows.
///
/// It guesses the encoding as [`Reader`](super::Reader) does, but never waits for more than the line's end.
///
/// ```
/// let mut lines = dyad::pgn::Lines::new(&b"one\r\n\r\nAndr\xe9\r\n"[..]).map(Result::unwrap);
/// assert_eq!(lines.nth(2), Some((3, "André".to_string())));
/// assert_eq!(lines.next(), None);
/// ```
pub struct Lines<R> {
    pub(super) source: Source<R>,
}

impl<R: Read> Lines<R> {
    /// Reads `input`, which needs no buffer.
    pub fn new(input: R) -> Lines<R> {
        let mut source = Source::new(input);
        source.decoder.looks_ahead = false;
        Lines { source }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.source.line;
        let text = Some(self.source.rest()).filter(|text| text.len() <= MAX_TEXT).map(str::to_string);
        let has_more = self.source.next_line();
        self.source.take_failure().map(Err).or(match text {
            Some(text) if text.is_empty() && !has_more => None,
            Some(text) => Some(Ok((line, text))),
            None => Some(Err(ReadError { line, problem: Problem::TooLong("line") })),
        })
    }
}
