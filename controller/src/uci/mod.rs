//! The Universal Chess Interface. The engine is in force mode except between a `go` and its `bestmove`.

mod parse;
mod print;
#[cfg(feature = "tune")]
mod tuning;

use crate::Error;
use crate::connection::{Connection, Protocol};
use crate::front_end::FrontEnd;
use crate::options::Change;
use logic::evaluator::WinRateModel;
use logic::link::{Command, Flags, Go, Notation, Out, Proposal, Query, RequestError};
use logic::notation::MoveFormat;
use logic::search::Limits;
use logic::variants::Variant;
pub(crate) use parse::can_begin_with;
use parse::{GoArgs, Input};
use std::ops::ControlFlow;
use std::time::Instant;

pub(crate) struct Uci<'a> {
    gui: Connection<'a>,
    /// The `go` that still needs its `bestmove`.
    search: Option<(GoArgs, Go)>,
    variant: Variant,
    is_chess960: bool,
    shows_wdl: bool,
    is_in_analyse_mode: bool,
    is_opponent_human: bool,
}

impl<'a> Uci<'a> {
    pub fn new(mut gui: Connection<'a>) -> Uci<'a> {
        gui.protocol = Protocol::Uci;
        gui.link.set_flag(Flags::FORCE, true);
        let (search, variant, is_chess960, shows_wdl, is_in_analyse_mode, is_opponent_human) =
            Default::default();
        Uci { gui, search, variant, is_chess960, shows_wdl, is_in_analyse_mode, is_opponent_human }
    }

    fn execute(&mut self, input: Input, received: Instant) -> Result<(), Error> {
        match input {
            Input::Ignored | Input::Quit => Ok(()),
            Input::Uci => self.handshake(),
            Input::IsReady => self.is_ready(),
            Input::SetOption(name, value) => match self.gui.options.read(name, value) {
                Ok(change) => self.change(change),
                Err(error) => self.gui.error(error, &format!("{name} {value}")),
            },
            Input::NewGame => {
                self.stop()?;
                self.gui.link.set_flag(Flags::NEW, true);
                self.set_position(None, Vec::new())
            }
            Input::Position { fen, moves } => self.set_position(fen, moves),
            Input::Go(go) => {
                self.stop()?;
                if let Some(word) = &go.skipped {
                    self.gui.error("go skips a word that is unknown or lacks its number", word)?;
                }
                self.start(*go, received)
            }
            Input::Stop => self.stop(),
            Input::PonderHit => match self.search.take_if(|(go, _)| go.ponders) {
                Some((mut go, _)) => {
                    go.ponders = false;
                    self.start(go, received)
                }
                None => Ok(()),
            },
        }
    }

    fn handshake(&mut self) -> Result<(), Error> {
        self.gui.print(format!("id name {}", self.gui.link.player().name))?;
        self.gui.print("id author the Dyad project")?;
        self.gui
            .print_all(self.gui.options.announced_in(Protocol::Uci).map(print::option).collect::<Vec<_>>())?;
        #[cfg(feature = "tune")]
        self.gui.print_all(tuning::options())?;
        self.gui.print("uciok")
    }

    /// Every request is complete before the next line is read, so only the player's tables may not be ready.
    fn is_ready(&mut self) -> Result<(), Error> {
        if self.search.is_none() {
            self.gui.link.ask(Query::Ready)?;
        }
        self.gui.print("readyok")
    }

    fn change(&mut self, change: Change) -> Result<(), Error> {
        match change {
            Change::Player(setting) => return self.gui.send(Command::Set(setting)),
            Change::Variant(variant) if variant != self.variant => {
                self.variant = variant;
                self.set_position(None, Vec::new())?;
            }
            Change::Chess960(is_chess960) => {
                self.is_chess960 = is_chess960;
                let format = if is_chess960 { MoveFormat::KingTakesRook } else { MoveFormat::Coordinates };
                self.gui.send(Command::SetNotation(Notation { moves: format, pv: format }))?;
            }
            Change::AnalyseMode(is_on) => self.is_in_analyse_mode = is_on,
            Change::Opponent(is_human) => self.is_opponent_human = is_human,
            Change::ShowWdl(shows_wdl) => self.shows_wdl = shows_wdl,
            Change::Variant(_) | Change::Nothing => {}
        }
        Ok(())
    }

    fn set_position(&mut self, fen: Option<String>, moves: Vec<String>) -> Result<(), Error> {
        self.stop()?;
        let is_shuffled = self.is_chess960 && self.variant == Variant::Chess;
        let variant = if is_shuffled { Variant::Chess960 } else { self.variant };
        let reply = self.gui.link.command(Command::SetGame { variant, fen, moves })?;
        // After an illegal move in the list, the last position stands.
        if !matches!(reply, Err(RequestError::ListedMove { .. })) {
            self.gui.has_position = reply.is_ok();
        }
        reply.map_or_else(|error| self.gui.warn(format!("position refused: {error}")), |_| Ok(()))
    }

    fn can_move(&self) -> bool {
        self.gui.link.status().can_move && self.gui.has_position
    }

    fn start(&mut self, go: GoArgs, received: Instant) -> Result<(), Error> {
        let side = self.gui.link.flags().side_to_move();
        let mut command = go.to_command(side, received);
        command.limits.is_analysis |= self.is_in_analyse_mode;
        self.search = Some((go, command.clone()));
        if self.can_move() {
            self.gui.link.take_side(side);
            return self.gui.send(Command::Go(command));
        }
        match self.gui.link.status().outcome {
            _ if !self.gui.has_position => self.gui.warn("there is no valid position to search")?,
            Some(outcome) if outcome.winner.is_some() => self.gui.print("info depth 0 score mate 0")?,
            _ => self.gui.print("info depth 0 score cp 0")?,
        }
        if command.waits { Ok(()) } else { self.stop() }
    }

    /// Ends the search, if there is one, with its `bestmove`.
    fn stop(&mut self) -> Result<(), Error> {
        let can_move = self.can_move();
        let Some((_, command)) = &mut self.search else { return Ok(()) };
        if !can_move {
            self.search = None;
            return self.gui.print("bestmove (none)");
        }
        command.waits = false;
        self.gui.send(Command::MoveNow)?;
        self.await_move(None)
    }

    /// The move is only printed. The GUI's next `position` says whether it was played.
    fn best_move(&mut self, proposal: &Proposal) -> Result<(), Error> {
        self.gui.link.set_flag(Flags::FORCE, true);
        self.search = None;
        if proposal.score.is_none() {
            // Match runners want a score with every move, even one from the book.
            self.gui.print(format!("info depth 0 score cp 0 pv {}", proposal.text))?;
        }
        self.gui.print(print::best_move(proposal))
    }
}

impl<'a> FrontEnd<'a> for Uci<'a> {
    fn gui(&mut self) -> &mut Connection<'a> {
        &mut self.gui
    }

    fn handle_line(&mut self, text: &str, received: Instant) -> Result<ControlFlow<()>, Error> {
        #[cfg(feature = "tune")]
        if let Some(lines) = tuning::answer(text) {
            return self.gui.print_all(lines).map(ControlFlow::Continue);
        }
        match parse::parse(text) {
            Ok(Input::Quit) => return Ok(ControlFlow::Break(())),
            Ok(input) => self.execute(input, received)?,
            Err(problem) => self.gui.error(problem, text)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn handle_out(&mut self, out: Out) -> Result<(), Error> {
        match out {
            Out::Info(report) => {
                let wdl = self.shows_wdl.then(|| WinRateModel::self_play(self.variant));
                self.gui.print_all(
                    (1..).zip(&report.lines).map(|(rank, line)| print::info(&report, rank, line, wdl)),
                )
            }
            Out::Move(proposal) => self.best_move(&proposal),
            Out::Warning(text) => self.gui.warn(text),
            Out::Reply(..) | Out::AnalysisDone(_) | Out::PerftMove(..) | Out::PerftTotal(_) => Ok(()),
        }
    }

    fn pending_move(&self) -> Option<&Limits> {
        self.search.as_ref().filter(|(_, command)| !command.waits).map(|(_, command)| &command.limits)
    }

    fn is_opponent_human(&self) -> bool {
        self.is_opponent_human
    }

    fn end_of_input(&mut self) -> Result<(), Error> {
        self.stop()
    }
}
