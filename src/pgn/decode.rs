//! Turns a file's bytes into text. chardetng guesses the encoding, and encoding_rs decodes it.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::io::{self, BufRead, BufReader, Read};

const BUFFER: usize = 1 << 16;
/// How far past the first non-ASCII byte the guess looks.
const LOOK_AHEAD: u64 = 1 << 20;
/// The detector is slow, so it gets only the lines that are not ASCII, up to this many bytes.
const MAX_SAMPLE: usize = 1 << 14;
/// The magic numbers of compressed files. Game collections often come in them.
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

/// What the user should be told about a file's encoding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decoding {
    /// The legacy encoding that was guessed.
    pub guessed: Option<&'static Encoding>,
    /// The encoding in which some bytes were invalid. They became U+FFFD.
    pub invalid_in: Option<&'static Encoding>,
}

impl Decoding {
    /// The warnings as text.
    pub fn warnings(self) -> impl Iterator<Item = String> {
        let guessed = self.guessed.map(|encoding| format!("read as {}", encoding.name()));
        let invalid =
            self.invalid_in.map(|encoding| format!("bytes that are not {} became U+FFFD", encoding.name()));
        guessed.into_iter().chain(invalid)
    }
}

pub(super) struct Decoder<R> {
    input: BufReader<R>,
    /// The first four bytes, which may arrive one by one.
    head: Vec<u8>,
    /// `None` while all has been ASCII, which needs no guess.
    decoder: Option<encoding_rs::Decoder>,
    /// False for interactive input, whose next lines do not exist yet.
    pub looks_ahead: bool,
    pub decoding: Decoding,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Decoder<R> {
        let input = BufReader::with_capacity(BUFFER, input);
        Decoder { input, head: Vec::new(), decoder: None, looks_ahead: true, decoding: Decoding::default() }
    }

    /// A byte order mark still overrides it.
    pub fn set_encoding(&mut self, encoding: Option<&'static Encoding>) {
        self.decoder = encoding.map(Encoding::new_decoder);
    }

    /// Appends the next piece of text. Returns false at the end of the input.
    pub fn read(&mut self, text: &mut String) -> io::Result<bool> {
        let mut bytes = self.input.fill_buf()?.to_vec();
        self.input.consume(bytes.len());
        let is_guess = self.decoder.is_none() && !bytes.is_ascii();
        if is_guess {
            self.decoder = Some(self.guess_ahead(&mut bytes)?.new_decoder());
        }
        self.head.extend(bytes.iter().take(4 - self.head.len()));
        if ARCHIVES.iter().any(|magic| self.head.starts_with(magic)) {
            return Err(io::Error::other("the file is compressed; unpack it first"));
        }
        let Some(decoder) = &mut self.decoder else {
            text.push_str(str::from_utf8(&bytes).expect("ASCII is UTF-8"));
            return Ok(!bytes.is_empty());
        };
        text.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("the buffer is small"));
        if let (.., true) = decoder.decode_to_string(&bytes, text, bytes.is_empty()) {
            self.decoding.invalid_in = Some(decoder.encoding());
        }
        if is_guess && ![UTF_8, UTF_16LE, UTF_16BE].contains(&decoder.encoding()) {
            self.decoding.guessed = Some(decoder.encoding());
        }
        Ok(!bytes.is_empty())
    }

    /// Extends `bytes` as far as the guess needs: one line shows UTF-8, but legacy encodings differ only in
    /// their statistics.
    fn guess_ahead(&mut self, bytes: &mut Vec<u8>) -> io::Result<&'static Encoding> {
        let mut ahead = (&mut self.input).take(LOOK_AHEAD);
        if !bytes[Encoding::ascii_valid_up_to(bytes)..].contains(&b'\n') {
            ahead.read_until(b'\n', bytes)?;
        }
        if self.looks_ahead && guess(bytes) != UTF_8 {
            ahead.read_to_end(bytes)?;
        }
        Ok(guess(bytes))
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_ascii());
    let mut detector = EncodingDetector::new();
    detector.feed(&lines.flatten().copied().take(MAX_SAMPLE).collect::<Vec<_>>(), false);
    detector.guess(None, true)
}
