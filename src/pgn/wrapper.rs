//! Word wrapping for movetext.

/// PGN's export format keeps lines under 80 characters.
const WIDTH: usize = 79;

pub(super) struct Wrapper {
    text: String,
    line_start: usize,
    /// The place of the last space at which the line may be broken.
    last_space: Option<usize>,
}

impl Wrapper {
    pub fn with_capacity(bytes: usize) -> Wrapper {
        Wrapper { text: String::with_capacity(bytes), line_start: 0, last_space: None }
    }

    /// Begins a word.
    #[inline]
    pub fn space(&mut self) {
        if !self.text.is_empty() {
            self.break_if_full();
            self.last_space = Some(self.text.len());
            self.text.push(' ');
        }
    }

    /// Adds to the word that has been begun.
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn push_number(&mut self, number: usize) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.text.push(char::from(b'0' + (number % 10) as u8));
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
