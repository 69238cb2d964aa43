//! Reads a game's moves in one language, and notices when they are written in another.

use super::error::excerpt;
use super::language::Initials;
use super::{Language, Problem, words};
use logic::models::Move;
use logic::notation::{MoveError, read_move};
use logic::variants::{AnyPosition, Position};

pub(super) struct MoveParser {
    language: Language,
    initials: Initials,
    /// Whether `P` has stood for a pawn where it could not be a knight.
    has_named_pawn: bool,
    /// The languages in which the rejected word is a legal move.
    candidates: Vec<Language>,
}

impl MoveParser {
    pub fn new(language: Language) -> MoveParser {
        MoveParser { language, initials: Initials::default(), has_named_pawn: false, candidates: Vec::new() }
    }

    pub fn read(&mut self, position: &AnyPosition, word: &str) -> Result<Move, Problem> {
        self.initials.add(word);
        let read = read_in(self.language, position, word);
        // In English `Pf6` is a pawn's move, and in Dutch a knight's.
        let may_be_knight = word.starts_with('P') && !word.contains('@') && self.language.is_english();
        if let (Ok(mv), false) = (read, may_be_knight && !self.has_named_pawn) {
            return Ok(mv);
        }
        let differs = |&other: &Language| read_in(other, position, word).is_ok_and(|mv| Ok(mv) != read);
        self.candidates = Language::ALL.iter().copied().filter(differs).collect();
        let text = excerpt(word);
        let turn = format!("{}'s move {}", position.side_to_move(), position.move_number());
        match (read, self.likely_language()) {
            (Ok(_), Some(language)) => Err(Problem::Language { text, language }),
            (Ok(mv), None) => {
                self.has_named_pawn = true;
                self.candidates.clear();
                Ok(mv)
            }
            (Err(MoveError::NotAMove), _) => Err(Problem::StrayText(text)),
            (Err(reason), _) => Err(Problem::Move { text, turn, reason }),
        }
    }

    /// Collects evidence from a word after the game's first error.
    pub fn observe(&mut self, word: &str) {
        if !self.candidates.is_empty() && words::is_move_shaped(word) {
            self.initials.add(word);
        }
    }

    /// Attributes a rejected move to another language, if one fits the whole game.
    pub fn diagnose(&self, problem: Problem) -> Problem {
        match (problem, self.likely_language()) {
            (Problem::StrayText(text) | Problem::Move { text, .. }, Some(language)) => {
                Problem::Language { text, language }
            }
            (problem, _) => problem,
        }
    }

    fn likely_language(&self) -> Option<Language> {
        // A game that agrees with its language on several letters has only an illegal move.
        if self.language.has_all(self.initials) && self.initials.has_several_pieces() {
            return None;
        }
        self.candidates.iter().copied().find(|language| language.has_all(self.initials))
    }
}

fn read_in(language: Language, position: &AnyPosition, word: &str) -> Result<Move, MoveError> {
    if language.is_english() && word.is_ascii() {
        return read_move(position, word);
    }
    let word = words::without_selectors(word);
    let english = if language.is_english() { Some(word) } else { language.translate(&word) };
    read_move(position, &english.ok_or(MoveError::NotAMove)?)
}
