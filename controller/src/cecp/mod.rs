//! The XBoard protocol (CECP), versions 1 and 2. This file hands each command to the one that does its job.

mod clocks;
mod edit;
mod highlight;
mod holdings;
pub mod octad;
mod parse;
mod playing;
mod ponder_lines;
mod position;
mod print;
mod questions;
pub mod trigger_words;

use crate::Error;
use crate::front_end::FrontEnd;
use crate::options::{Change, OptionError, Options};
use crate::output::{Output, echo};
use clocks::Clocks;
use logic::link::{Background, Command, Link, Notation, Proposal, Query};
use logic::models::{Color, Score};
use logic::notation::MoveFormat;
use logic::search::{Limits, Report};
use logic::settings::Setting;
use parse::Input;
pub(crate) use parse::can_begin_with;
use ponder_lines::PonderLines;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::Instant;

pub(crate) struct Cecp<'a> {
    link: Link,
    output: Output<'a>,
    options: Options,
    clocks: Clocks,
    /// Those of the engine's latest turn.
    limits: Limits,
    /// Pings that came while the engine owed a move.
    held_pongs: Vec<String>,
    editor: Option<edit::Editor>,
    mouse: highlight::Mouse,
    /// The side that `white` or `black` has put on move, until a command needs the board to agree.
    promised_side: Option<Color>,
    /// The GUI's board is one that we refused, so no move can be right.
    is_position_refused: bool,
    /// That of the engine's last move.
    score: Option<Score>,
    /// An offer that the engine's next move will answer.
    is_draw_offered: bool,
    /// The GUI has accepted our `analyze` feature, so it has an analysis mode that it ends by itself.
    gui_ends_analysis: bool,
    ponder_lines: PonderLines,
    posts: bool,
    ponders: bool,
    is_analysing: bool,
    is_paused: bool,
    is_random: bool,
}

impl<'a> Cecp<'a> {
    pub fn new(link: Link, output: Output<'a>) -> Result<Cecp<'a>, Error> {
        let mut cecp = Cecp {
            options: Options::of(link.profile()),
            link,
            output,
            clocks: Clocks::default(),
            limits: Limits::default(),
            held_pongs: Vec::new(),
            editor: None,
            mouse: highlight::Mouse::default(),
            promised_side: None,
            is_position_refused: false,
            score: None,
            is_draw_offered: false,
            gui_ends_analysis: false,
            ponder_lines: PonderLines::default(),
            posts: false,
            ponders: false,
            is_analysing: false,
            is_paused: false,
            is_random: false,
        };
        cecp.send(Command::SetNotation(Notation { moves: MoveFormat::Legs, pv: MoveFormat::San }))?;
        Ok(cecp)
    }

    /// Makes way for the other protocol.
    pub fn hand_over(self) -> (Link, Output<'a>) {
        (self.link, self.output)
    }

    fn execute(&mut self, input: Input, line: &str, received: Instant) -> Result<(), Error> {
        let ply = self.link.status().plies;
        match input {
            Input::Ignored | Input::Quit | Input::Protover(..2) => {}
            Input::Protover(_) => self.say_all(print::features(self.link.profile(), &self.options))?,
            Input::Accepted(feature) => self.gui_ends_analysis |= feature == "analyze",
            Input::Ping(number) => {
                self.held_pongs.push(trigger_words::escape(&echo(&format!("pong {number}"))))
            }

            Input::New => self.new_game()?,
            Input::Variant(variant) => self.set_variant(variant, line)?,
            Input::SetBoard(fen) => self.set_board(fen)?,
            Input::Edit => self.begin_edit()?,
            Input::Holding(pockets) => self.set_holdings(pockets, line)?,
            Input::Move(text) => self.user_move(text, received)?,
            Input::Undo(plies) => self.undo(plies, line)?,
            Input::Draw => self.consider_draw()?,

            Input::Force | Input::Result => self.force()?,
            Input::Go => self.go(received)?,
            Input::PlayOther => self.play_other()?,
            Input::OnMove(side) => self.promise_side(side)?,
            Input::MoveNow if self.link.flags().engine_to_move() => self.send(Command::MoveNow)?,
            Input::MoveNow => {}
            Input::Pause(is_paused) => self.pause(is_paused)?,

            Input::TimeControl(control) => self.clocks.set_control(control, ply),
            Input::Depth(plies) => self.clocks.depth = Some(plies).filter(|&plies| plies > 0),
            Input::NodesPerSecond(rate) => self.clocks.nodes_per_second = NonZeroU64::new(rate),
            Input::Time(remaining) => self.clocks.set_remaining(remaining, ply),

            Input::Ponder(ponders) => self.set_pondering(ponders)?,
            Input::Analyse(analyses) => self.set_analysing(analyses)?,
            Input::Post(posts) => self.posts = posts,
            Input::Exclude(text) => {
                self.restrict_root_moves(Command::Exclude(text.map(String::from)), line)?
            }
            Input::Include(text) => {
                self.restrict_root_moves(Command::Include(text.map(String::from)), line)?
            }
            Input::Progress => self.show_progress()?,
            Input::Hint => self.show_hint()?,
            Input::Book => self.show_book()?,
            Input::Lift(square) => self.show_targets(Some(square), Query::Targets(square))?,
            Input::LiftFromHoldings(piece) => self.show_targets(None, Query::Drops(piece))?,
            Input::Put(square) => self.mouse.put(square),

            Input::Random => self.set_random(!self.is_random)?,
            Input::Option(name, value) => self.set_option(name, value, line)?,
        }
        Ok(())
    }

    /// Sends a command that logic has no reason to refuse.
    fn send(&mut self, command: Command) -> Result<(), Error> {
        if let Err(refusal) = self.link.command(command)? {
            log::warn!("{refusal}");
        }
        Ok(())
    }

    fn say_all(&mut self, lines: impl IntoIterator<Item = impl std::fmt::Display>) -> Result<(), Error> {
        lines.into_iter().try_for_each(|line| self.output.say(line))
    }

    fn error(&mut self, kind: &str, line: &str) -> Result<(), Error> {
        self.output.say(trigger_words::error(kind, &echo(line)))
    }

    /// Every request is complete before the next line is read, so only an owed move can hold a pong back.
    fn release_pongs(&mut self) -> Result<(), Error> {
        if self.held_pongs.is_empty() || self.pending_move().is_some() {
            return Ok(());
        }
        self.link.ask(Query::Ready)?;
        self.ponder_lines.note_pong();
        let pongs = std::mem::take(&mut self.held_pongs);
        self.say_all(pongs)
    }

    fn pause(&mut self, is_paused: bool) -> Result<(), Error> {
        let changes = std::mem::replace(&mut self.is_paused, is_paused) != is_paused;
        if changes { self.send(Command::Pause(is_paused)) } else { Ok(()) }
    }

    fn set_pondering(&mut self, ponders: bool) -> Result<(), Error> {
        self.ponders = ponders;
        // A search for a move, or an analysis, goes on undisturbed. Its end brings the news to logic.
        if self.is_analysing || self.link.flags().engine_to_move() { Ok(()) } else { self.send_background() }
    }

    fn set_analysing(&mut self, analyses: bool) -> Result<(), Error> {
        if analyses {
            self.force()?;
        }
        let changes = std::mem::replace(&mut self.is_analysing, analyses) != analyses;
        if changes { self.send_background() } else { Ok(()) }
    }

    fn send_background(&mut self) -> Result<(), Error> {
        self.send(Command::Background(match (self.is_analysing, self.ponders) {
            _ if self.is_position_refused || self.editor.is_some() => Background::Off,
            (true, _) => Background::Analyse,
            (false, true) => Background::Ponder,
            (false, false) => Background::Off,
        }))
    }

    fn restrict_root_moves(&mut self, command: Command, line: &str) -> Result<(), Error> {
        self.link.command(command)?.map_or_else(|refusal| self.error(&refusal.to_string(), line), |_| Ok(()))
    }

    fn set_random(&mut self, is_random: bool) -> Result<(), Error> {
        let changes = std::mem::replace(&mut self.is_random, is_random) != is_random;
        if changes { self.send(Command::Set(Setting::Random(is_random))) } else { Ok(()) }
    }

    fn set_option(&mut self, name: &str, value: &str, line: &str) -> Result<(), Error> {
        match self.options.read(name, value) {
            Ok(Change::Player(setting)) => match self.link.command(Command::Set(setting))? {
                Ok(_) => Ok(()),
                Err(refusal) => self.warn(&refusal.to_string()),
            },
            Ok(_) => self.error(&OptionError::Unknown.to_string(), line),
            Err(error) => self.error(&error.to_string(), line),
        }
    }
}

impl FrontEnd for Cecp<'_> {
    fn link(&mut self) -> &mut Link {
        &mut self.link
    }

    fn handle_line(&mut self, text: &str, received: Instant) -> Result<ControlFlow<()>, Error> {
        match parse::parse(text) {
            Ok(Input::Quit) => return Ok(ControlFlow::Break(())),
            Ok(input @ (Input::Ping(_) | Input::New)) => self.execute(input, text, received)?,
            _ if self.editor.is_some() => self.edit(text.trim())?,
            Ok(input) => self.execute(input, text, received)?,
            Err(kind) => self.error(kind, text)?,
        }
        self.release_pongs().map(ControlFlow::Continue)
    }

    fn refuse_line(&mut self, problem: &str, line: &str) -> Result<(), Error> {
        self.error(problem, line)
    }

    fn say(&mut self, line: &str) -> Result<(), Error> {
        self.output.say(line)
    }

    /// xboard shows no `Error`, and the user should hear of a file or memory that is missing.
    fn warn(&mut self, text: &str) -> Result<(), Error> {
        self.output.say(format!("tellusererror {text}"))
    }

    fn has_position(&self) -> bool {
        !self.is_position_refused && self.editor.is_none()
    }

    fn show(&mut self, report: &Report<String>) -> Result<(), Error> {
        let is_safe = self.link.flags().engine_to_move() || self.ponder_lines.are_shown_after(report.elapsed);
        if !(self.is_analysing || self.posts && is_safe) {
            return Ok(());
        }
        // The best line comes last, because GUIs take the last one for the engine's opinion.
        self.say_all(report.lines.iter().rev().map(|variation| print::thinking(report, variation)))
    }

    /// CECP has no word for the end of an analysis, and python-chess waits for a line that reaches its limit.
    fn conclude_analysis(&mut self, report: &Report<String>) -> Result<(), Error> {
        let pv = match (report.lines.first(), self.link.status().outcome) {
            (Some(best), _) => print::ScoredPv::of(best),
            (None, Some(outcome)) => {
                let pv = print::ScoredPv::game_over(outcome, self.link.flags().side_to_move());
                self.output.say(pv.line(0, 0, 0))?;
                pv
            }
            (None, None) => return Ok(()),
        };
        if self.gui_ends_analysis { Ok(()) } else { self.output.say(pv.beyond_any_limit(report)) }
    }

    fn accept(&mut self, proposal: Proposal) -> Result<(), Error> {
        self.engine_move(&proposal)?;
        self.release_pongs()
    }

    fn pending_move(&self) -> Option<&Limits> {
        (self.link.flags().engine_to_move() && !self.is_paused).then_some(&self.limits)
    }

    fn end_of_input(&mut self) -> Result<(), Error> {
        Ok(())
    }
}
