//! The Universal Chess Interface. The engine is in force mode except between a `go` and its `bestmove`.

mod parse;
mod print;
#[cfg(feature = "tune")]
mod tuning;

use crate::Error;
use crate::front_end::{self, FrontEnd};
use crate::options::{Change, Options};
use crate::output::{Output, echo};
use logic::link::{Command, Flags, Go, Link, Notation, Proposal, Query, Refusal};
use logic::notation::MoveFormat;
use logic::search::{Limits, Report};
use logic::variants::Variant;
pub(crate) use parse::can_begin_with;
use parse::{GoArgs, Input};
use std::ops::ControlFlow;
use std::time::Instant;

pub(crate) struct Uci<'a> {
    link: Link,
    output: Output<'a>,
    options: Options,
    /// The `go` that is still owed its `bestmove`.
    search: Option<(GoArgs, Go)>,
    variant: Variant,
    is_chess960: bool,
    shows_wdl: bool,
    is_in_analyse_mode: bool,
    /// The GUI's board is one that we refused, so no move can be right.
    is_position_refused: bool,
}

impl<'a> Uci<'a> {
    pub fn new(mut link: Link, output: Output<'a>) -> Result<Uci<'a>, Error> {
        link.set_flag(Flags::FORCE, true);
        let mut uci = Uci {
            options: Options::of(link.profile()),
            link,
            output,
            search: None,
            variant: Variant::Chess,
            is_chess960: false,
            shows_wdl: false,
            is_in_analyse_mode: false,
            is_position_refused: false,
        };
        uci.send_notation().map(|()| uci)
    }

    fn execute(&mut self, input: Input, received: Instant) -> Result<(), Error> {
        match input {
            Input::Ignored | Input::Quit => Ok(()),
            Input::Uci => self.introduce(),
            Input::IsReady => self.get_ready(),
            Input::SetOption(name, value) => match self.options.read(name, value) {
                Ok(change) => self.change(change),
                Err(error) => self.error(format!("{error}: {}", echo(&format!("{name} {value}")))),
            },
            Input::NewGame => {
                self.stop()?;
                self.link.set_flag(Flags::NEW, true);
                self.set_position(None, Vec::new())
            }
            Input::Position { fen, moves } => self.set_position(fen, moves),
            Input::Go(go) => {
                self.stop()?;
                if let Some(word) = &go.skipped {
                    self.error(format!(
                        "go skips a word that is unknown or lacks its number: {}",
                        echo(word)
                    ))?;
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

    fn introduce(&mut self) -> Result<(), Error> {
        self.output.say(format!("id name {}", self.link.profile().name))?;
        self.output.say("id author the Dyad project")?;
        self.options.0.iter().try_for_each(|entry| self.output.say(print::option(entry)))?;
        #[cfg(feature = "tune")]
        tuning::options().try_for_each(|line| self.output.say(line))?;
        self.output.say("uciok")
    }

    /// Every request is complete before the next line is read, so only the player's memory may not be ready.
    fn get_ready(&mut self) -> Result<(), Error> {
        if self.search.is_none() {
            self.link.ask(Query::Ready)?;
        }
        self.output.say("readyok")
    }

    fn error(&mut self, problem: impl std::fmt::Display) -> Result<(), Error> {
        self.output.say(format!("info string error: {problem}"))
    }

    fn send(&mut self, command: Command) -> Result<(), Error> {
        self.link.command(command)?.map_or_else(|refusal| self.error(refusal), |_| Ok(()))
    }

    fn change(&mut self, change: Change) -> Result<(), Error> {
        match change {
            Change::Player(setting) => return self.send(Command::Set(setting)),
            Change::Variant(variant) if variant != self.variant => {
                self.variant = variant;
                self.set_position(None, Vec::new())?;
            }
            Change::Chess960(is_chess960) => {
                self.is_chess960 = is_chess960;
                self.send_notation()?;
            }
            Change::AnalyseMode(is_on) => self.is_in_analyse_mode = is_on,
            Change::ShowWdl(shows_wdl) => self.shows_wdl = shows_wdl,
            Change::Variant(_) | Change::Nothing => {}
        }
        Ok(())
    }

    fn send_notation(&mut self) -> Result<(), Error> {
        let format = if self.is_chess960 { MoveFormat::KingTakesRook } else { MoveFormat::Coordinates };
        self.send(Command::SetNotation(Notation { moves: format, pv: format }))
    }

    fn set_position(&mut self, fen: Option<String>, moves: Vec<String>) -> Result<(), Error> {
        self.stop()?;
        let is_shuffled = self.is_chess960 && self.variant == Variant::Chess;
        let variant = if is_shuffled { Variant::Chess960 } else { self.variant };
        let reply = self.link.command(Command::SetGame { variant, fen, moves })?;
        self.is_position_refused = match reply {
            Ok(_) => false,
            Err(Refusal::ListedMove { .. }) => self.is_position_refused,
            Err(_) => true,
        };
        reply.map_or_else(|refusal| self.error(format!("position refused: {refusal}")), |_| Ok(()))
    }

    fn can_move(&self) -> bool {
        self.link.status().can_move && !self.is_position_refused
    }

    fn start(&mut self, go: GoArgs, received: Instant) -> Result<(), Error> {
        let side = self.link.flags().side_to_move();
        let mut command = go.to_command(side, received);
        command.limits.is_analysis |= self.is_in_analyse_mode;
        self.search = Some((go, command.clone()));
        if self.can_move() {
            self.link.take_side(side);
            return self.send(Command::Go(command));
        }
        match self.link.status().outcome {
            _ if self.is_position_refused => self.error("there is no valid position to search")?,
            Some(outcome) if outcome.winner.is_some() => self.output.say("info depth 0 score mate 0")?,
            _ => self.output.say("info depth 0 score cp 0")?,
        }
        if command.waits { Ok(()) } else { self.stop() }
    }

    /// Pays the `bestmove` that is owed, if one is.
    fn stop(&mut self) -> Result<(), Error> {
        let can_move = self.can_move();
        let Some((_, command)) = &mut self.search else { return Ok(()) };
        if !can_move {
            self.search = None;
            return self.output.say("bestmove (none)");
        }
        command.waits = false;
        self.send(Command::MoveNow)?;
        front_end::await_move(self, None)
    }
}

impl FrontEnd for Uci<'_> {
    fn link(&mut self) -> &mut Link {
        &mut self.link
    }

    fn handle_line(&mut self, text: &str, received: Instant) -> Result<ControlFlow<()>, Error> {
        #[cfg(feature = "tune")]
        if let Some(lines) = tuning::answer(text) {
            return lines.iter().try_for_each(|line| self.output.say(line)).map(ControlFlow::Continue);
        }
        match parse::parse(text) {
            Ok(Input::Quit) => return Ok(ControlFlow::Break(())),
            Ok(input) => self.execute(input, received)?,
            Err(problem) => self.refuse_line(problem, text)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn refuse_line(&mut self, problem: &str, line: &str) -> Result<(), Error> {
        self.error(format!("{problem}: {}", echo(line)))
    }

    fn say(&mut self, line: &str) -> Result<(), Error> {
        self.output.say(line)
    }

    fn warn(&mut self, text: &str) -> Result<(), Error> {
        self.error(text)
    }

    fn has_position(&self) -> bool {
        !self.is_position_refused
    }

    fn show(&mut self, report: &Report<String>) -> Result<(), Error> {
        (1..).zip(&report.lines).try_for_each(|(rank, variation)| {
            self.output.say(print::info(report, rank, variation, self.shows_wdl))
        })
    }

    /// The move is only printed. The GUI's next `position` says whether it was played.
    fn accept(&mut self, proposal: Proposal) -> Result<(), Error> {
        self.link.set_flag(Flags::FORCE, true);
        self.search = None;
        if proposal.score.is_none() {
            // Match runners want a score with every move, even one from the book.
            self.output.say(format!("info depth 0 score cp 0 pv {}", proposal.text))?;
        }
        self.output.say(print::best_move(&proposal))
    }

    fn pending_move(&self) -> Option<&Limits> {
        self.search.as_ref().filter(|(_, command)| !command.waits).map(|(_, command)| &command.limits)
    }

    fn end_of_input(&mut self) -> Result<(), Error> {
        self.stop()
    }
}
