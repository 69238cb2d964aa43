//! What both protocols share: the output to the GUI, the link to logic, and the options.

use crate::Error;
use crate::cecp::trigger_words;
use crate::options::Options;
use logic::link::{Command, Link};
use std::fmt::Display;
use std::io::Write;

/// Without the line break. It fits into every GUI's buffer.
const MAX_LINE_BYTES: usize = 990;
/// The longest input that an error message quotes.
const MAX_ECHO_CHARS: usize = 200;
/// A list of this many moves always fits into a line.
pub(crate) const MAX_MOVES_PER_LINE: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Protocol {
    Cecp,
    Uci,
}

pub(crate) struct Connection<'a> {
    pub link: Link,
    pub options: Options,
    /// It gives errors their form. Until the GUI has chosen, that is CECP's.
    pub protocol: Protocol,
    /// False while the GUI's position is one that logic does not have, so that no move can be right.
    pub has_position: bool,
    output: &'a mut dyn Write,
}

impl<'a> Connection<'a> {
    pub fn new(link: Link, output: &'a mut dyn Write) -> Connection<'a> {
        let options = Options::of(link.player());
        Connection { link, options, protocol: Protocol::Cecp, has_position: true, output }
    }

    /// Writes one whole line, and flushes it.
    pub fn print(&mut self, text: impl Display) -> Result<(), Error> {
        // A line break in a file name, say, must not start a command of its own.
        let mut line = text.to_string().replace(|letter: char| letter.is_control() && letter != '\t', "?");
        line.truncate(line.floor_char_boundary(MAX_LINE_BYTES));
        log::info!("< {line}");
        line.push('\n');
        self.output.write_all(line.as_bytes()).and_then(|()| self.output.flush()).map_err(Error::Output)
    }

    pub fn print_all(&mut self, lines: impl IntoIterator<Item = impl Display>) -> Result<(), Error> {
        lines.into_iter().try_for_each(|line| self.print(line))
    }

    /// Reports an error in the input `line`.
    pub fn error(&mut self, problem: impl Display, line: &str) -> Result<(), Error> {
        match self.protocol {
            Protocol::Cecp => self.print(trigger_words::error(&problem.to_string(), &echo(line))),
            Protocol::Uci => self.warn(format!("{problem}: {}", echo(line))),
        }
    }

    /// Reports a problem that the user should see, such as a missing file. xboard does not show `Error` lines.
    pub fn warn(&mut self, problem: impl Display) -> Result<(), Error> {
        match self.protocol {
            Protocol::Cecp => self.print(format!("tellusererror {problem}")),
            Protocol::Uci => self.print(format!("info string error: {problem}")),
        }
    }

    /// Sends logic a command, and warns if it fails.
    pub fn send(&mut self, command: Command) -> Result<(), Error> {
        self.link.command(command)?.map_or_else(|error| self.warn(error), |_| Ok(()))
    }
}

/// The start of a text, with single spaces.
pub(crate) fn echo(text: &str) -> String {
    let start: String = text.trim().chars().take(MAX_ECHO_CHARS).collect();
    start.split_whitespace().collect::<Vec<_>>().join(" ")
}
