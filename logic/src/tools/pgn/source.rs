//! A file's text, a line at a time, in bounded memory however long a line is.

use super::decoder::Decoder;
use super::{MAX_TEXT, Problem, ReadError};
use std::io::{self, Read};

const CHUNK: usize = 1 << 16;
/// Enough to see the whole of the longest tag, and to tell that a longer one is too long.
const VIEW: usize = MAX_TEXT + 16;

pub(super) struct Source<R> {
    /// `None` once it has ended or failed.
    input: Option<R>,
    chunk: Vec<u8>,
    decoder: Decoder,
    text: String,
    /// The place in `text` up to which it has been read.
    at: usize,
    /// The place of the next line feed in `text`, if that has arrived.
    line_end: Option<usize>,
    failure: Option<io::Error>,
    pub line: usize,
    pub bytes_read: u64,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source {
            input: Some(input),
            chunk: vec![0; CHUNK],
            decoder: Decoder::default(),
            text: String::new(),
            at: 0,
            line_end: None,
            failure: None,
            line: 1,
            bytes_read: 0,
        }
    }

    /// The rest of the line without its end, or, of a longer one, more than [`MAX_TEXT`] bytes.
    pub fn rest(&mut self) -> &str {
        while self.line_end.is_none() && self.input.is_some() && self.text.len() - self.at < VIEW {
            self.refill();
        }
        &self.text[self.at..self.line_end.unwrap_or(self.text.len())]
    }

    /// Moves past so many bytes of [`Source::rest`].
    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Moves past so many bytes of [`Source::rest`], and returns them.
    pub fn take(&mut self, bytes: usize) -> &str {
        self.at += bytes;
        &self.text[self.at - bytes..self.at]
    }

    /// Moves up to the first letter that is `wanted`, or else to the end of the line.
    pub fn skip_until(&mut self, wanted: impl Fn(char) -> bool) {
        loop {
            let rest = self.rest();
            match rest.find(&wanted).unwrap_or(rest.len()) {
                0 => return,
                bytes => self.advance(bytes),
            }
        }
    }

    /// Moves to the start of the next line, if there is one.
    pub fn next_line(&mut self) -> bool {
        self.skip_until(|_| false);
        let Some(end) = self.line_end else { return false };
        self.at = end + 1;
        self.line_end = self.text[self.at..].find('\n').map(|offset| self.at + offset);
        self.line += 1;
        true
    }

    /// Why the input ended early, if it did. It is told once.
    pub fn take_failure(&mut self) -> Option<ReadError> {
        self.failure.take().map(|error| ReadError { line: self.line, problem: Problem::Io(error) })
    }

    fn refill(&mut self) {
        let Some(input) = &mut self.input else { return };
        self.text.drain(..std::mem::take(&mut self.at));
        let known = self.text.len();
        let read = input.read(&mut self.chunk);
        match read.and_then(|bytes| self.decoder.decode(&self.chunk[..bytes], &mut self.text).map(|()| bytes))
        {
            Ok(0) => self.input = None,
            Ok(bytes) => self.bytes_read += bytes as u64,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => (self.input, self.failure) = (None, Some(error)),
        }
        self.line_end = self.text[known..].find('\n').map(|offset| known + offset);
    }
}

/// True for all that separates words. Web pages and old programs leave invisible letters behind.
pub(super) fn is_space(letter: char) -> bool {
    letter <= ' ' || letter > '~' && (letter.is_whitespace() || letter.is_control() || letter == '\u{200b}')
}
