//! The commands that change the position by other means than a move.

use super::edit::Editor;
use super::{Cecp, octad};
use crate::Error;
use logic::link::{Command, Flags, Refusal};
use logic::models::{Color, Pockets};
use logic::variants::Variant;

impl Cecp<'_> {
    pub(super) fn new_game(&mut self) -> Result<(), Error> {
        self.link.set_flag(Flags::NEW, true);
        self.link.take_side(Color::Black);
        self.link.set_flag(Flags::FORCE, self.is_analysing);
        self.clocks.new_game();
        self.editor = None;
        self.adopt_position(false)?;
        self.pause(false)?;
        self.set_random(false)
    }

    pub(super) fn set_variant(&mut self, variant: Variant, line: &str) -> Result<(), Error> {
        if !self.link.profile().variants.contains(&variant) {
            return self.error("unknown variant", line);
        }
        let was_forced = self.link.set_flag(Flags::FORCE, true);
        self.replace_position(Command::SetGame { variant, fen: None, moves: Vec::new() }, was_forced)?;
        if variant == Variant::Octad { self.say_all(octad::RULES) } else { Ok(()) }
    }

    pub(super) fn set_board(&mut self, fen: &str) -> Result<(), Error> {
        let variant = self.link.status().variant;
        let fen = if variant == Variant::Octad { octad::position(fen) } else { Some(fen.to_string()) };
        if fen.is_none() {
            return Ok(());
        }
        self.settle_side()?;
        let was_forced = self.link.set_flag(Flags::FORCE, true);
        self.replace_position(Command::SetGame { variant, fen, moves: Vec::new() }, was_forced)
    }

    pub(super) fn begin_edit(&mut self) -> Result<(), Error> {
        self.settle_side()?;
        self.editor = Some(Editor::new(self.link.set_flag(Flags::FORCE, true)));
        self.send_background()
    }

    /// Takes one line of the `edit` sub-mode.
    pub(super) fn edit(&mut self, word: &str) -> Result<(), Error> {
        if let Some(editor) = self.editor.take_if(|_| word == ".") {
            let was_forced = editor.was_forced;
            return self.replace_position(editor.command(), was_forced);
        }
        let is_taken = word.is_empty() || self.editor.as_mut().is_some_and(|editor| editor.take(word));
        if is_taken { Ok(()) } else { self.error("not an edit command, and a dot leaves edit mode", word) }
    }

    /// In crazyhouse it mostly repeats what we know. If not, the game goes on from the changed position.
    pub(super) fn set_holdings(&mut self, pockets: Pockets, line: &str) -> Result<(), Error> {
        if self.is_position_refused {
            return self.error("no valid position", line);
        }
        match self.link.command(Command::SetPockets(pockets))? {
            Ok(status) if self.link.flags().engine_to_move() && !status.can_move => self.end_game(),
            Ok(_) => Ok(()),
            Err(refusal) => self.error(&refusal.to_string(), line),
        }
    }

    pub(super) fn undo(&mut self, plies: usize, line: &str) -> Result<(), Error> {
        self.settle_side()?;
        // Asked first, because force mode must not interrupt a search for nothing.
        if self.is_position_refused || plies > self.link.status().plies {
            return self.error(&Refusal::Undo.to_string(), line);
        }
        let was_forced = self.link.set_flag(Flags::FORCE, true);
        self.send(Command::Undo(plies))?;
        (self.score, self.is_draw_offered) = (None, false);
        self.lift_force(was_forced);
        self.send_background()
    }

    /// Force mode is on, so that the new position starts no search.
    fn replace_position(&mut self, command: Command, was_forced: bool) -> Result<(), Error> {
        let refusal = self.link.command(command)?.err();
        match &refusal {
            Some(refusal) => self.output.say(format!("tellusererror Illegal position: {refusal}"))?,
            None => self.clocks.new_position(),
        }
        self.lift_force(was_forced);
        self.adopt_position(refusal.is_some())
    }

    fn adopt_position(&mut self, is_refused: bool) -> Result<(), Error> {
        (self.is_position_refused, self.promised_side, self.score) = (is_refused, None, None);
        self.is_draw_offered = false;
        self.send_background()
    }

    /// The engine keeps its colour. But only `go` or a move may set it thinking, so on its turn it waits.
    fn lift_force(&mut self, was_forced: bool) {
        let would_think = (self.link.flags() - Flags::FORCE).engine_to_move();
        self.link.set_flag(Flags::FORCE, was_forced || would_think);
    }
}
