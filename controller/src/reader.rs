//! Input as lines. A thread of its own reads them, so that commands arrive during a search.

use crossbeam_channel::{Receiver, bounded};
use std::io::{self, BufRead, BufReader, Read};
use std::time::Instant;

/// A flood of input waits in the pipe rather than in our memory.
const MAX_LINES_WAITING: usize = 32;

/// One line of input. `Line::from("go")` makes one.
#[derive(Clone, Debug)]
pub struct Line {
    /// The text, or what was wrong with it.
    pub(crate) text: Result<String, String>,
    /// The clock runs from here, however long the line is queued.
    pub(crate) received: Instant,
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Line {
        Line { text: Ok(text.into()), received: Instant::now() }
    }
}

/// A line past the limit of [`bounded_lines`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LongLine {
    /// As much as was stored.
    pub start: String,
}

/// The lines of a pipe, without trailing white space, until it ends or fails. Past `limit` bytes, the rest of
/// a line is skipped without being stored.
///
/// ```
/// let lines: Vec<_> = controller::bounded_lines(&b"new\r\nprotover 2\ngo"[..], 4).map(Result::ok).collect();
/// assert_eq!(lines, [Some("new".into()), None, Some("go".into())]);
/// ```
pub fn bounded_lines(input: impl Read, limit: usize) -> impl Iterator<Item = Result<String, LongLine>> {
    let mut input = BufReader::new(input);
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        input.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
        let is_long = *bytes.last()? != b'\n' && bytes.len() > limit;
        if is_long {
            input.skip_until(b'\n').ok()?;
        }
        // Cute Chess writes paths in Latin-1, and PowerShell starts with a byte order mark.
        let latin_1 = |_| bytes.iter().copied().map(char::from).collect();
        let text: String = str::from_utf8(&bytes).map_or_else(latin_1, String::from);
        let text = text.trim_start_matches('\u{feff}').trim_end().to_string();
        Some(if is_long { Err(LongLine { start: text }) } else { Ok(text) })
    })
}

/// Passes `texts` on from a new thread, each with its time of arrival.
pub(crate) fn spawn(
    mut texts: impl Iterator<Item = Result<String, String>> + Send + 'static,
) -> io::Result<Receiver<Line>> {
    let (sender, lines) = bounded(MAX_LINES_WAITING);
    let forward = move || texts.try_for_each(|text| sender.send(Line { text, received: Instant::now() }));
    std::thread::Builder::new().name("reader".into()).spawn(forward)?;
    Ok(lines)
}
