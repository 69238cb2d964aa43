//! What an existing file holds, judged by its start, so that no output is written over or into the wrong kind.

use crate::pgn::{EpdReader, Lines, Problem, ReadError, Reader};
use logic::variants::Variant;
use std::io::{self, Read};

/// How much of a file is searched for the start of a game.
const HEAD_BYTES: u64 = 1 << 16;
/// Programs, networks and Polyglot books all have a NUL within this many bytes.
const BINARY_BYTES: usize = 256;

/// `Display` completes "it ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Content {
    #[display("is blank")]
    Blank,
    #[display("holds games")]
    Games,
    #[display("holds positions")]
    Positions,
    /// What `match --log` writes.
    #[display("holds a log")]
    EngineLog,
    #[display("holds other text")]
    OtherText,
    #[display("is compressed")]
    Compressed,
    #[display("holds binary data")]
    Binary,
}

impl Content {
    pub fn of(file: impl Read) -> io::Result<Content> {
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        let mut lines = Vec::new();
        for line in Lines::new(&head[..]) {
            match line {
                Err(ReadError { problem: Problem::Io(_), .. }) => return Ok(Content::Compressed),
                line => lines.extend(line.ok().map(|line| line.1).filter(|text| !text.trim().is_empty())),
            }
        }
        let is_utf16 = head.starts_with(&[0xff, 0xfe]) || head.starts_with(&[0xfe, 0xff]);
        let has_nul = !is_utf16 && head.iter().take(BINARY_BYTES).any(|&byte| byte == 0);
        Ok(match &lines[..] {
            [headline, first, ..] if headline.starts_with("Game ") && first.starts_with("0.0000 ") => {
                Content::EngineLog
            }
            [first, ..] if starts_game(first) || first.starts_with("[Event") => Content::Games,
            _ if has_nul => Content::Binary,
            [] => Content::Blank,
            _ if lines.iter().any(|line| starts_game(line)) => Content::Games,
            _ if lines.iter().take(3).any(|line| is_position(line)) => Content::Positions,
            _ => Content::OtherText,
        })
    }
}

/// True if the line opens a game, with a tag or with the first move.
fn starts_game(line: &str) -> bool {
    let line = line.trim();
    let may_start_game = line.starts_with("1.") || line.starts_with('[') && line.contains("\"]");
    may_start_game && Reader::new(line.as_bytes(), Variant::Chess).next().is_some()
}

fn is_position(line: &str) -> bool {
    EpdReader::new(line.as_bytes(), Variant::Chess).next().is_some_and(|epd| epd.is_ok())
}
