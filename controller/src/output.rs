//! Writing to the GUI: whole lines, flushed, short enough for any buffer.

use crate::Error;
use std::fmt::Display;
use std::io::Write;

/// In bytes, without the line's end.
const MAX_LINE_BYTES: usize = 990;
/// In characters. Of the user's own text, no more than this is said back.
const MAX_ECHO_CHARS: usize = 200;
/// The moves of a variation that always fit into a line.
pub(crate) const MAX_PV_MOVES: usize = 80;

pub(crate) struct Output<'a>(pub &'a mut dyn Write);

impl Output<'_> {
    pub fn say(&mut self, text: impl Display) -> Result<(), Error> {
        // A line break in a file's name, say, must not start a command of its own.
        let mut line = text.to_string().replace(|letter: char| letter.is_control() && letter != '\t', "?");
        line.truncate(line.floor_char_boundary(MAX_LINE_BYTES));
        log::info!("< {line}");
        line.push('\n');
        self.0.write_all(line.as_bytes()).and_then(|()| self.0.flush()).map_err(Error::Output)
    }
}

/// The start of a text, with single spaces.
pub(crate) fn echo(text: &str) -> String {
    let start: String = text.trim().chars().take(MAX_ECHO_CHARS).collect();
    start.split_whitespace().collect::<Vec<_>>().join(" ")
}
