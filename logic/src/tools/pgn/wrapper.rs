//! Fills lines with the words of movetext.

use std::fmt::{self, Write};

/// PGN's export format keeps lines under 80 letters.
const WIDTH: usize = 79;

#[derive(Default)]
pub(super) struct Wrapper {
    text: String,
    line_start: usize,
    /// The place of the last space at which the line may be broken.
    last_space: Option<usize>,
}

impl Wrapper {
    /// Begins a word.
    pub fn space(&mut self) {
        if !self.text.is_empty() {
            self.break_if_full();
            self.last_space = Some(self.text.len());
            self.text.push(' ');
        }
    }

    /// Adds to the word that has been begun.
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn push_value(&mut self, value: impl fmt::Display) {
        write!(self.text, "{value}").expect("a string takes any text");
    }

    pub fn finish(mut self) -> String {
        self.break_if_full();
        self.text
    }

    fn break_if_full(&mut self) {
        if let Some(space) = self.last_space.take_if(|_| self.text.len() - self.line_start > WIDTH) {
            self.text.replace_range(space..=space, "\n");
            self.line_start = space + 1;
        }
    }
}
