//! A move's comments and variations in their order, and the commands that programs put into comments.

use super::source::is_space;
use super::{Line, Node};

pub(super) enum Note<'a> {
    Comment(&'a str),
    /// With its place among the node's variations.
    Variation(usize, &'a Line),
}

impl Node {
    /// Adds a comment after all the comments and variations that the move has.
    pub fn add_comment(&mut self, text: String) {
        if !self.variations.is_empty() {
            let unplaced = self.variations.len().saturating_sub(self.placeholders().count());
            self.comments.extend(std::iter::repeat_n(String::new(), unplaced));
        }
        self.comments.push(text);
    }

    /// Adds a variation after the others, and before a comment that leads on to the next move.
    pub fn add_variation(&mut self, line: Line) {
        if self.placeholders().count() == self.variations.len()
            && let Some(last) = self.placeholders().last()
        {
            self.comments.insert(last, String::new());
        }
        self.variations.push(line);
    }

    pub(super) fn remove_variation(&mut self, index: usize) -> Line {
        let placeholder = self.placeholders().nth(index);
        if let Some(place) = placeholder {
            self.comments.remove(place);
        }
        self.variations.remove(index)
    }

    pub(super) fn take_variations(&mut self) -> Vec<Line> {
        self.comments.retain(|comment| !comment.is_empty());
        std::mem::take(&mut self.variations)
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = Note<'_>> {
        let (mut comments, mut variations) = (self.comments.iter(), self.variations.iter().enumerate());
        std::iter::from_fn(move || {
            loop {
                let comment = comments.next();
                if let Some(text) = comment.filter(|text| !text.is_empty()) {
                    return Some(Note::Comment(text));
                }
                let variation = variations.next().map(|(index, line)| Note::Variation(index, line));
                if variation.is_some() || comment.is_none() {
                    return variation;
                }
            }
        })
    }

    /// The places in `comments` that stand for variations.
    fn placeholders(&self) -> impl Iterator<Item = usize> {
        (0..self.comments.len()).filter(|&place| self.comments[place].is_empty())
    }
}

/// A comment without the commands that are meant for programs.
///
/// ```
/// assert_eq!(dyad::pgn::prose("[%clk 0:05:00] Too [%eval 0.3] slow."), "Too slow.");
/// ```
pub fn prose(comment: &str) -> String {
    tidy(&split_commands(comment).0)
}

/// A comment's prose, and its commands.
pub(super) fn split_commands(mut comment: &str) -> (String, Vec<&str>) {
    let (mut prose, mut commands) = (String::new(), Vec::new());
    while let Some(start) = comment.find("[%")
        && let Some(length) = comment[start..].find(']')
    {
        prose += &comment[..start];
        commands.push(&comment[start..=start + length]);
        comment = &comment[start + length + 1..];
    }
    (prose + comment, commands)
}

/// The words, one space apart, as reading a comment leaves them.
pub(super) fn tidy(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
