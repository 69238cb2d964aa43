//! The commands that change the position by other means than a move.

use super::edit::Editor;
use super::{Cecp, octad};
use crate::Error;
use logic::link::{Command, Flags, RequestError};
use logic::models::{Color, Pockets};
use logic::variants::Variant;

impl Cecp<'_> {
    pub(super) fn new_game(&mut self) -> Result<(), Error> {
        self.gui.link.set_flag(Flags::NEW, true);
        self.gui.link.take_side(Color::Black);
        self.gui.link.set_flag(Flags::FORCE, self.is_analysing);
        self.clocks.new_game();
        (self.editor, self.opponent) = Default::default();
        self.adopt_position(true)?;
        self.pause(false)?;
        self.set_random(false)
    }

    pub(super) fn set_variant(&mut self, variant: Variant, line: &str) -> Result<(), Error> {
        if !self.gui.link.player().variants.contains(&variant) {
            return self.gui.error("unknown variant", line);
        }
        let was_forced = self.gui.link.set_flag(Flags::FORCE, true);
        self.replace_position(Command::SetGame { variant, fen: None, moves: Vec::new() }, was_forced)?;
        if variant == Variant::Octad { self.gui.print_all(octad::RULES) } else { Ok(()) }
    }

    pub(super) fn set_board(&mut self, fen: &str) -> Result<(), Error> {
        let variant = self.gui.link.status().variant;
        let fen = if variant == Variant::Octad { octad::position(fen) } else { Some(fen.to_string()) };
        if fen.is_none() {
            return Ok(());
        }
        self.apply_pending_side()?;
        let was_forced = self.gui.link.set_flag(Flags::FORCE, true);
        self.replace_position(Command::SetGame { variant, fen, moves: Vec::new() }, was_forced)
    }

    pub(super) fn begin_edit(&mut self) -> Result<(), Error> {
        self.apply_pending_side()?;
        self.editor = Some(Editor::new(self.gui.link.set_flag(Flags::FORCE, true)));
        self.gui.has_position = false;
        self.send_background()
    }

    /// Takes one line of the `edit` sub-mode.
    pub(super) fn edit(&mut self, word: &str) -> Result<(), Error> {
        if let Some(editor) = self.editor.take_if(|_| word == ".") {
            let was_forced = editor.was_forced;
            return self.replace_position(editor.command(), was_forced);
        }
        let is_valid = word.is_empty() || self.editor.as_mut().is_some_and(|editor| editor.apply(word));
        if is_valid {
            Ok(())
        } else {
            self.gui.error("not an edit command, and a dot leaves edit mode", word)
        }
    }

    /// In crazyhouse it mostly repeats what we know. If not, the game goes on from the changed position.
    pub(super) fn set_holdings(&mut self, pockets: Pockets, line: &str) -> Result<(), Error> {
        if !self.gui.has_position {
            return self.gui.error("no valid position", line);
        }
        match self.gui.link.command(Command::SetPockets(pockets))? {
            Ok(_) if self.gui.link.flags().engine_to_move() && !self.gui.link.status().can_move => {
                self.end_game()
            }
            Ok(_) => Ok(()),
            Err(error) => self.gui.error(error, line),
        }
    }

    pub(super) fn undo(&mut self, plies: usize, line: &str) -> Result<(), Error> {
        self.apply_pending_side()?;
        // Checked first, because force mode must not interrupt a search for nothing.
        if !self.gui.has_position || plies > self.gui.link.status().plies {
            return self.gui.error(RequestError::Undo, line);
        }
        let was_forced = self.gui.link.set_flag(Flags::FORCE, true);
        self.gui.send(Command::Undo(plies))?;
        self.is_draw_offered = false;
        self.restore_force(was_forced);
        self.send_background()
    }

    /// Force mode is on, so that the new position starts no search.
    fn replace_position(&mut self, command: Command, was_forced: bool) -> Result<(), Error> {
        let error = self.gui.link.command(command)?.err();
        match &error {
            Some(error) => self.gui.warn(format!("Illegal position: {error}"))?,
            None => self.clocks.new_position(),
        }
        self.restore_force(was_forced);
        self.adopt_position(error.is_none())
    }

    fn adopt_position(&mut self, is_valid: bool) -> Result<(), Error> {
        (self.gui.has_position, self.pending_side, self.is_draw_offered) = (is_valid, None, false);
        self.send_background()
    }

    /// The engine keeps its colour. But only `go` or a move may start a search, so on its turn it waits.
    fn restore_force(&mut self, was_forced: bool) {
        let would_think = (self.gui.link.flags() - Flags::FORCE).engine_to_move();
        self.gui.link.set_flag(Flags::FORCE, was_forced || would_think);
    }
}
