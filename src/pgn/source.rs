//! A file's text, a line at a time, in bounded memory however long a line is.

use super::decode::{Decoder, Decoding};
use super::{Encoding, MAX_TEXT, Problem, ReadError};
use std::io::{self, Read};

/// Enough to see the whole of the longest tag, and to tell that a longer one is too long.
const VIEW: usize = MAX_TEXT + 16;

/// A file's whole text as the readers see it, with `\n` for every line end. Without `encoding`, it is guessed.
pub fn read_text(
    input: impl Read,
    encoding: Option<&'static Encoding>,
) -> Result<(String, Decoding), ReadError> {
    let mut source = Source::new(input);
    source.decoder.set_encoding(encoding);
    while source.has_more {
        source.refill();
    }
    source.take_failure().map_or(Ok((source.text, source.decoder.decoding)), Err)
}

pub(super) struct Source<R> {
    pub decoder: Decoder<R>,
    has_more: bool,
    /// Decoded text whose line ends have not been normalized yet.
    pending: String,
    text: String,
    /// How many bytes have been dropped from the front of `text`.
    dropped: u64,
    /// The index in `text` up to which it has been read.
    at: usize,
    /// The index of the next line feed in `text`, if that has arrived.
    line_end: Option<usize>,
    failure: Option<io::Error>,
    pub line: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source {
            decoder: Decoder::new(input),
            has_more: true,
            pending: String::new(),
            text: String::new(),
            dropped: 0,
            at: 0,
            line_end: None,
            failure: None,
            line: 1,
        }
    }

    /// How many bytes of text have been read.
    pub fn offset(&self) -> u64 {
        self.dropped + self.at as u64
    }

    /// The next `{` or `}`, on any line, if one comes within [`MAX_TEXT`] bytes.
    pub fn next_brace(&mut self) -> Option<char> {
        let mut searched = 0;
        loop {
            let brace = self.text[self.at + searched..].chars().find(|ch| matches!(ch, '{' | '}'));
            searched = self.text.len() - self.at;
            if brace.is_some() || !self.has_more || searched >= VIEW {
                return brace;
            }
            self.refill();
        }
    }

    /// The rest of the line without its end, or, of a longer one, more than [`MAX_TEXT`] bytes.
    #[inline(always)]
    pub fn rest(&mut self) -> &str {
        if self.line_end.is_none() {
            self.complete_line();
        }
        &self.text[self.at..self.line_end.unwrap_or(self.text.len())]
    }

    /// Moves past the first `bytes` of [`Source::rest`].
    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Moves past the first `bytes` of [`Source::rest`], and returns them.
    pub fn take(&mut self, bytes: usize) -> &str {
        self.at += bytes;
        &self.text[self.at - bytes..self.at]
    }

    /// Moves up to the first character that is `wanted`, or else to the end of the line.
    pub fn skip_until(&mut self, wanted: impl Fn(char) -> bool) {
        loop {
            let rest = self.rest();
            match (rest.find(&wanted), rest.len()) {
                (Some(bytes), _) => return self.advance(bytes),
                (None, 0) => return,
                (None, bytes) => self.advance(bytes),
            }
        }
    }

    /// Moves to the start of the next line, if there is one.
    pub fn next_line(&mut self) -> bool {
        if self.line_end.is_none() {
            self.skip_until(|_| false);
        }
        let Some(end) = self.line_end else { return false };
        self.at = end + 1;
        self.line_end = self.text[self.at..].find('\n').map(|offset| self.at + offset);
        self.line += 1;
        true
    }

    /// Why the input ended early, if it did. It is reported once.
    pub fn take_failure(&mut self) -> Option<ReadError> {
        self.failure.take().map(|error| ReadError { line: self.line, problem: Problem::Io(error) })
    }

    #[cold]
    fn complete_line(&mut self) {
        while self.line_end.is_none() && self.has_more && self.text.len() - self.at < VIEW {
            self.refill();
        }
    }

    fn refill(&mut self) {
        let read = std::mem::take(&mut self.at);
        self.text.drain(..read);
        self.dropped += read as u64;
        let known = self.text.len();
        match self.decoder.read(&mut self.pending) {
            Ok(has_more) => {
                self.has_more = has_more;
                self.normalize_pending();
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                (self.has_more, self.failure, self.line_end) = (false, Some(error), None);
                return self.text.clear();
            }
        }
        let new_end = || self.text[known..].find('\n').map(|offset| known + offset);
        self.line_end = self.line_end.map(|end| end - read).or_else(new_end);
    }

    fn normalize_pending(&mut self) {
        // A line feed may still follow the last carriage returns.
        let is_open = |&byte: &u8| self.has_more && matches!(byte, b'\r' | 0);
        let open = self.pending.bytes().rev().take(4).take_while(is_open).count();
        let rest = self.pending.split_off(self.pending.len() - open);
        let mut text = std::mem::replace(&mut self.pending, rest);
        // Some programs pad lines with NULs, concatenated files have byte order marks inside, and a file that
        // was converted to CRLF twice has two returns.
        for (found, plain) in [("\0", ""), ("\u{feff}", ""), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")] {
            if text.contains(found) {
                text = text.replace(found, plain);
            }
        }
        self.text.push_str(&text);
    }
}

/// True for all that separates words. Web pages and old programs leave invisible characters behind.
#[inline]
pub(super) fn is_space(ch: char) -> bool {
    ch <= ' ' || ch > '~' && (ch.is_whitespace() || ch.is_control() || ch == '\u{200b}')
}
