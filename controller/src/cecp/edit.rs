//! The `edit` sub-mode, in which a GUI of version 1 sets up a position piece by piece.

use logic::link::{Command, Edits};
use logic::models::{Color, Kind, Piece, Square};

pub(super) struct Editor {
    edits: Edits,
    /// Whether force mode was on before the edit began.
    pub was_forced: bool,
    color: Color,
}

impl Editor {
    pub fn new(was_forced: bool) -> Editor {
        Editor { edits: Edits::default(), was_forced, color: Color::White }
    }

    /// Applies `#`, `c`, `Pa4`, `xa4`, a promoted `Qa4+` or `P@2` in hand, and returns false for anything else.
    pub fn apply(&mut self, word: &str) -> bool {
        match word {
            "#" => self.edits = Edits { clears: true, ..Edits::default() },
            "c" => self.color = !self.color,
            _ => return self.hold(word).or_else(|| self.place(word)).is_some(),
        }
        true
    }

    pub fn command(self) -> Command {
        Command::Edit(self.edits)
    }

    fn piece(&self, letter: &str) -> Option<Piece> {
        Some(Piece::new(self.color, Kind::from_letter(letter.parse::<char>().ok()?.to_ascii_uppercase())?))
    }

    fn hold(&mut self, word: &str) -> Option<()> {
        let (letter, count) = word.split_once('@')?;
        let (piece, count) = (self.piece(letter)?, count.parse().ok()?);
        self.edits.held.retain(|&(other, _)| other != piece);
        self.edits.held.push((piece, count));
        Some(())
    }

    fn place(&mut self, word: &str) -> Option<()> {
        let unmarked = word.strip_suffix(['+', '~']);
        let (letter, square) = unmarked.unwrap_or(word).split_at_checked(1)?;
        let square = Square::parse(square)?;
        let piece = if letter.eq_ignore_ascii_case("x") { None } else { Some(self.piece(letter)?) };
        self.edits.squares.insert(square, piece);
        self.edits.promoted.remove(&square);
        self.edits.promoted.extend(unmarked.map(|_| square));
        Some(())
    }
}
