//! The commands that only ask. None of them disturbs a search.

use super::{Cecp, print};
use crate::Error;
use logic::link::{Answer, Query};
use logic::models::Square;

impl Cecp<'_> {
    /// Logic's answer is about the last good position, so after a refused one there is none.
    fn ask(&mut self, query: Query) -> Result<Option<Answer>, Error> {
        Ok(if self.is_position_refused { None } else { self.link.ask(query)? })
    }

    pub(super) fn show_progress(&mut self) -> Result<(), Error> {
        match self.ask(Query::Progress)? {
            Some(Answer::Progress(progress, current)) if self.is_analysing => {
                self.output.say(print::progress(&progress, current.as_deref()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn show_hint(&mut self) -> Result<(), Error> {
        match self.ask(Query::Hint)? {
            Some(Answer::Hint(Some(text))) => self.output.say(format!("Hint: {text}")),
            _ => Ok(()),
        }
    }

    pub(super) fn show_book(&mut self) -> Result<(), Error> {
        let moves = if let Some(Answer::Book(moves)) = self.ask(Query::Book)? { moves } else { Vec::new() };
        self.say_all(print::book(&moves))
    }

    pub(super) fn show_targets(&mut self, square: Option<Square>, query: Query) -> Result<(), Error> {
        let answer = self.ask(query)?;
        let targets = if let Some(Answer::Targets(targets)) = answer { targets } else { Vec::new() };
        let line = self.mouse.lift(square, targets, self.link.status().variant.size());
        self.output.say(line)
    }
}
