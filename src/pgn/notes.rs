//! A move's comments and variations in their order, and the commands that programs put into comments.

use super::Line;
use super::Node;

/// What follows a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// A comment, with any commands such as `[%clk 0:05:00]`.
    Comment(String),
    /// A line that could have been played instead of the move.
    Variation(Line),
}

impl Note {
    /// The text, if this is a comment.
    pub fn comment(&self) -> Option<&str> {
        if let Note::Comment(text) = self { Some(text) } else { None }
    }

    /// The line, if this is a variation.
    pub fn variation(&self) -> Option<&Line> {
        if let Note::Variation(line) = self { Some(line) } else { None }
    }

    pub(super) fn variation_mut(&mut self) -> Option<&mut Line> {
        if let Note::Variation(line) = self { Some(line) } else { None }
    }
}

impl Node {
    /// The comments after the move.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(Note::comment)
    }

    /// The alternatives to the move.
    pub fn variations(&self) -> impl Iterator<Item = &Line> {
        self.notes.iter().filter_map(Note::variation)
    }

    /// Adds a comment after all other notes.
    pub fn add_comment(&mut self, text: String) {
        // Most moves have one note at most, and a first push would allocate room for four.
        self.notes.reserve_exact(usize::from(self.notes.is_empty()));
        self.notes.push(Note::Comment(text));
    }
}

/// A comment without the commands that are meant for programs.
///
/// ```
/// assert_eq!(dyad::pgn::prose("[%clk 0:05:00] Too [%eval 0.3] slow."), "Too slow.");
/// ```
pub fn prose(mut comment: &str) -> String {
    let mut prose = String::new();
    while let Some((before, rest)) = comment.split_once("[%")
        && let Some((_, after)) = rest.split_once(']')
    {
        prose += before;
        comment = after;
    }
    (prose + comment).split_whitespace().collect::<Vec<_>>().join(" ")
}
