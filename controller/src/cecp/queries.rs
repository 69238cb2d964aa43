//! Thinking output, and the commands that only ask for information.

use super::{Cecp, print};
use crate::Error;
use logic::link::{Answer, Query};
use logic::models::Square;
use logic::search::Report;

impl Cecp<'_> {
    /// Logic would answer about the last valid position, so after an invalid one there is no answer.
    pub(super) fn ask(&mut self, query: Query) -> Result<Answer, Error> {
        Ok(if self.gui.has_position { self.gui.link.ask(query)? } else { Answer::None })
    }

    pub(super) fn show_thinking(&mut self, report: &Report<String>) -> Result<(), Error> {
        let is_safe =
            self.gui.link.flags().engine_to_move() || self.ponder_lines.are_shown_after(report.elapsed);
        if !(self.is_analysing || self.posts && is_safe) {
            return Ok(());
        }
        // The best line comes last, because GUIs take the last one for the engine's opinion.
        self.gui.print_all(report.lines.iter().rev().map(|line| print::thinking(report, line)))
    }

    /// CECP cannot signal the end of an analysis, and python-chess waits for a line that reaches its limit.
    pub(super) fn show_end_of_analysis(&mut self, report: &Report<String>) -> Result<(), Error> {
        let pv = match (report.lines.first(), self.gui.link.status().outcome) {
            (Some(best), _) => print::ScoredPv::of(best),
            (None, Some(outcome)) => {
                let pv = print::ScoredPv::game_over(outcome, self.gui.link.flags().side_to_move());
                self.gui.print(pv.line(0, 0, 0))?;
                pv
            }
            (None, None) => return Ok(()),
        };
        if self.gui_ends_analysis { Ok(()) } else { self.gui.print(pv.beyond_any_limit(report)) }
    }

    pub(super) fn show_progress(&mut self) -> Result<(), Error> {
        match self.ask(Query::Progress)? {
            Answer::Progress(progress, current) if self.is_analysing => {
                self.gui.print(print::progress(&progress, current.as_deref()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn show_hint(&mut self) -> Result<(), Error> {
        let Answer::Hint(text) = self.ask(Query::Hint)? else { return Ok(()) };
        self.gui.print(format!("Hint: {text}"))
    }

    pub(super) fn show_book(&mut self) -> Result<(), Error> {
        let moves = if let Answer::Book(moves) = self.ask(Query::Book)? { moves } else { Vec::new() };
        self.gui.print_all(print::book(&moves))
    }

    pub(super) fn show_targets(&mut self, square: Option<Square>, query: Query) -> Result<(), Error> {
        let targets = if let Answer::Targets(targets) = self.ask(query)? { targets } else { Vec::new() };
        self.gui.print(self.mouse.lift(square, targets, self.gui.link.status().variant.size()))
    }
}
