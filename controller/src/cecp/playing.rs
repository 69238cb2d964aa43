//! Taking turns: who plays which side, each side's moves, and the end of the game.

use super::{Cecp, print, trigger_words};
use crate::Error;
use crate::connection::echo;
use logic::link::{Answer, ClaimRisk, Command, Flags, Go, Proposal, Query};
use logic::models::Color;
use std::time::Instant;

impl Cecp<'_> {
    pub(super) fn force(&mut self) -> Result<(), Error> {
        self.apply_pending_side()?;
        let was_forced = self.gui.link.set_flag(Flags::FORCE, true);
        if was_forced { Ok(()) } else { self.send_background() }
    }

    pub(super) fn go(&mut self, received: Instant) -> Result<(), Error> {
        self.apply_pending_side()?;
        if !self.gui.has_position {
            return self.gui.error("no valid position", "go");
        }
        self.set_analysing(false)?;
        self.pause(false)?;
        if self.gui.link.flags().engine_to_move() {
            return Ok(());
        }
        if !self.gui.link.status().can_move {
            return self.end_game();
        }
        self.gui.link.take_side(self.gui.link.flags().side_to_move());
        self.begin_turn(true, received)
    }

    pub(super) fn play_other(&mut self) -> Result<(), Error> {
        self.apply_pending_side()?;
        self.set_analysing(false)?;
        self.gui.link.take_side(!self.gui.link.flags().side_to_move());
        self.send_background()
    }

    /// xboard sends `black`, `white`, `go` for a plain `go`. Switching the side to move twice would lose its history.
    pub(super) fn set_pending_side(&mut self, side: Color) -> Result<(), Error> {
        self.pending_side = None;
        self.force()?;
        self.pending_side = Some(side);
        Ok(())
    }

    /// Puts the pending side on move, and gives the engine the other.
    pub(super) fn apply_pending_side(&mut self) -> Result<(), Error> {
        let Some(side) = self.pending_side.take() else { return Ok(()) };
        match self.gui.link.command(Command::SetSideToMove(side))? {
            Ok(_) if self.is_analysing => Ok(()),
            Ok(_) => self.play_other(),
            Err(error) => self.gui.warn(format!("Illegal position: {error}")),
        }
    }

    pub(super) fn user_move(&mut self, text: &str, received: Instant) -> Result<(), Error> {
        self.apply_pending_side()?;
        if !self.gui.has_position {
            return self.reject_move("", text);
        }
        if self.gui.link.flags().engine_to_move() {
            return self.reject_move(" (it is the engine's turn)", text);
        }
        let is_playing = !self.gui.link.flags().contains(Flags::FORCE);
        self.is_draw_offered = false;
        if is_playing {
            // Logic starts to think as soon as the move is on its board.
            self.begin_turn(false, received)?;
        }
        match self.gui.link.play(text)? {
            Ok(_) if is_playing && self.is_claim_risky() => self.gui.print("offer draw"),
            Ok(_) if is_playing && self.gui.link.status().is_over() => self.end_game(),
            Ok(_) => Ok(()),
            Err(error) => self.reject_move(&format!(" ({error})"), text),
        }
    }

    /// The one place where a proposal becomes a move: it goes on the board if and only if it is printed.
    pub(super) fn engine_move(&mut self, proposal: &Proposal) -> Result<(), Error> {
        let resigns = self.gui.link.flags().contains(Flags::RESIGN);
        let is_draw_offered = std::mem::take(&mut self.is_draw_offered);
        if resigns && !is_draw_offered {
            self.gui.print("resign")?;
            return self.force();
        }
        self.clocks.charge(proposal.spent, self.gui.link.status().plies);
        if let Err(error) = self.gui.link.play(&proposal.text)? {
            return self.force().and(self.gui.warn(error));
        }
        let outcome = self.gui.link.status().outcome;
        let claims = outcome.is_some_and(|outcome| outcome.is_claim());
        // A claim that the move earns must come before it, or the opponent may reply first.
        if claims || is_draw_offered && (resigns || self.accepts_draw()?) {
            self.gui.print("offer draw")?;
        }
        self.gui.print_all(print::played(&proposal.text))?;
        if outcome.is_some() && !self.is_claim_risky() { self.end_game() } else { self.send_background() }
    }

    /// If a move is to come, the answer comes with it. python-chess offers in force mode, just before `go`.
    pub(super) fn consider_draw(&mut self) -> Result<(), Error> {
        let flags = self.gui.link.flags();
        self.is_draw_offered = flags.contains(Flags::FORCE) || flags.engine_to_move();
        if !self.is_draw_offered && self.accepts_draw()? { self.gui.print("offer draw") } else { Ok(()) }
    }

    fn accepts_draw(&mut self) -> Result<bool, Error> {
        Ok(self.ask(Query::Draw)? == Answer::Draw(true))
    }

    /// In a match, XBoard forfeits a claim that it disputes. `offer draw` is a claim too, and a safe one.
    fn is_claim_risky(&self) -> bool {
        self.gui
            .link
            .status()
            .claim_risk
            .is_some_and(|risk| risk != ClaimRisk::SetUp || self.opponent.is_computer)
    }

    /// Sends the limits. Unless the turn begins with `go`, the opponent's move is still to be played.
    fn begin_turn(&mut self, is_by_go: bool, started: Instant) -> Result<(), Error> {
        self.ponder_lines.begin_turn(is_by_go);
        self.opponent.begin_turn(is_by_go);
        self.limits = self.clocks.limits(self.gui.link.status().plies + usize::from(!is_by_go), started);
        self.gui.send(Command::Go(Go::new(self.limits.clone())))
    }

    pub(super) fn end_game(&mut self) -> Result<(), Error> {
        self.force()?;
        match self.gui.link.status().outcome {
            Some(outcome) => self.gui.print(print::result(outcome)),
            None => self.gui.warn("The game is too long to go on"),
        }
    }

    fn reject_move(&mut self, reason: &str, text: &str) -> Result<(), Error> {
        self.gui.print(format!("Illegal move{reason}: {}", trigger_words::escape(&echo(text))))
    }
}
