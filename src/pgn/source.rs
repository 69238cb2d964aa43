//! A file's text, a line at a time, in bounded memory however long a line is.

use super::{MAX_TEXT, Problem, ReadError};
use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

const CHUNK: usize = 1 << 16;
/// Enough to see the whole of the longest tag, and to tell that a longer one is too long.
const VIEW: usize = MAX_TEXT + 16;
/// How compressed files begin. Game collections often come in them.
const ARCHIVES: [&[u8]; 10] = [
    b"\x1f\x8b",         // gzip
    b"\x1f\x9d",         // compress
    b"PK\x03\x04",       // zip
    b"\x28\xb5\x2f\xfd", // Zstandard
    b"P*M\x18",          // Zstandard, multithreaded
    b"BZh",              // bzip2
    b"7z\xbc\xaf",       // 7z
    b"\xfd7zX",          // xz
    b"\x04\x22M\x18",    // LZ4
    b"Rar!",             // RAR
];

pub(super) struct Source<R> {
    /// `None` once it has ended or failed.
    input: Option<DecodeReaderBytes<R, Vec<u8>>>,
    chunk: Vec<u8>,
    /// The file's first four bytes, which may arrive one by one.
    head: Vec<u8>,
    /// Bytes that wait for the rest of their character or line end.
    pending: Vec<u8>,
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
            input: Some(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input)),
            chunk: vec![0; CHUNK],
            head: Vec::new(),
            pending: Vec::new(),
            text: String::new(),
            at: 0,
            line_end: None,
            failure: None,
            line: 1,
            bytes_read: 0,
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

    /// Moves up to the first letter that is `wanted`, or else to the end of the line.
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

    /// Why the input ended early, if it did. It is told once.
    pub fn take_failure(&mut self) -> Option<ReadError> {
        self.failure.take().map(|error| ReadError { line: self.line, problem: Problem::Io(error) })
    }

    #[cold]
    fn complete_line(&mut self) {
        while self.line_end.is_none() && self.input.is_some() && self.text.len() - self.at < VIEW {
            self.refill();
        }
    }

    fn refill(&mut self) {
        let Some(input) = &mut self.input else { return };
        self.text.drain(..std::mem::take(&mut self.at));
        let known = self.text.len();
        match input.read(&mut self.chunk) {
            Ok(bytes) => {
                self.head.extend(self.chunk[..bytes].iter().take(4 - self.head.len()));
                if ARCHIVES.iter().any(|magic| self.head.starts_with(magic)) {
                    let error =
                        io::Error::new(io::ErrorKind::InvalidData, "the file is compressed; unpack it first");
                    (self.input, self.failure) = (None, Some(error));
                    return self.text.clear();
                }
                self.accept(bytes);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => (self.input, self.failure) = (None, Some(error)),
        }
        self.line_end = self.text[known..].find('\n').map(|offset| known + offset);
    }

    /// Adds the chunk's first `bytes` to the text. None mean the end of the input.
    fn accept(&mut self, bytes: usize) {
        self.bytes_read += bytes as u64;
        self.pending.extend_from_slice(&self.chunk[..bytes]);
        // Some programs pad their lines with NULs.
        if self.pending.contains(&0) {
            self.pending.retain(|&byte| byte != 0);
        }
        let is_cut = |byte: &u8| bytes > 0 && (!byte.is_ascii() || *byte == b'\r');
        let tail = self.pending.iter().rev().take(4).take_while(|byte| is_cut(byte)).count();
        let is_start = |&place: &usize| self.pending[place] & 0xc0 != 0x80;
        let ready =
            (self.pending.len() - tail..self.pending.len()).find(is_start).unwrap_or(self.pending.len());
        let mut text = String::with_capacity(ready);
        // PGN's standard prescribes Latin-1, most files are UTF-8, and collections mix the two.
        for part in self.pending.drain(..ready).as_slice().utf8_chunks() {
            text.extend([part.valid(), &WINDOWS_1252.decode_without_bom_handling(part.invalid()).0]);
        }
        // A file converted to CRLF twice has two returns, and joined files have byte order marks inside.
        for (found, plain) in [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", "")] {
            if text.contains(found) {
                text = text.replace(found, plain);
            }
        }
        self.text.push_str(&text);
        self.input.take_if(|_| bytes == 0);
    }
}

/// True for all that separates words. Web pages and old programs leave invisible letters behind.
#[inline]
pub(super) fn is_space(letter: char) -> bool {
    letter <= ' ' || letter > '~' && (letter.is_whitespace() || letter.is_control() || letter == '\u{200b}')
}
