//! The XBoard protocol (CECP), versions 1 and 2. This file dispatches the commands.

mod clocks;
mod edit;
mod highlight;
mod holdings;
pub mod octad;
mod opponent;
mod parse;
mod playing;
mod ponder_lines;
mod position;
mod print;
mod queries;
pub mod trigger_words;

use crate::Error;
use crate::connection::{Connection, echo};
use crate::front_end::FrontEnd;
use crate::options::{Change, OptionError};
use clocks::Clocks;
use logic::link::{Background, Command, Notation, Out, Query};
use logic::models::Color;
use logic::notation::MoveFormat;
use logic::search::Limits;
use logic::settings::Setting;
use opponent::Opponent;
use parse::Input;
pub(crate) use parse::can_begin_with;
use ponder_lines::PonderLines;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::Instant;

pub(crate) struct Cecp<'a> {
    gui: Connection<'a>,
    clocks: Clocks,
    /// Those of the engine's latest turn.
    limits: Limits,
    /// The answers to pings that came while the engine was thinking.
    held_pongs: Vec<String>,
    editor: Option<edit::Editor>,
    mouse: highlight::Mouse,
    /// The side that `white` or `black` has put on move, until a command needs the board to agree.
    pending_side: Option<Color>,
    opponent: Opponent,
    /// MultiPV for games, and for analysis.
    multi_pv: [u32; 2],
    /// An offer that the engine's next move will answer.
    is_draw_offered: bool,
    /// The GUI has accepted our `analyze` feature, so it has an analysis mode that it ends by itself.
    gui_ends_analysis: bool,
    /// The GUI has accepted `myname`, so it is told when the name changes.
    gui_shows_name: bool,
    ponder_lines: PonderLines,
    posts: bool,
    ponders: bool,
    is_analysing: bool,
    is_paused: bool,
    is_random: bool,
}

impl<'a> Cecp<'a> {
    pub fn new(mut gui: Connection<'a>) -> Result<Cecp<'a>, Error> {
        gui.send(Command::SetNotation(Notation { moves: MoveFormat::Legs, pv: MoveFormat::San }))?;
        let multi_pv = gui.link.player().settings.as_ref().map_or(1, |settings| settings.multi_pv);
        Ok(Cecp {
            gui,
            clocks: Clocks::default(),
            limits: Limits::default(),
            held_pongs: Vec::new(),
            editor: None,
            mouse: highlight::Mouse::default(),
            pending_side: None,
            opponent: Opponent::default(),
            multi_pv: [multi_pv; 2],
            is_draw_offered: false,
            gui_ends_analysis: false,
            gui_shows_name: false,
            ponder_lines: PonderLines::default(),
            posts: false,
            ponders: false,
            is_analysing: false,
            is_paused: false,
            is_random: false,
        })
    }

    fn execute(&mut self, input: Input, line: &str, received: Instant) -> Result<(), Error> {
        let ply = self.gui.link.status().plies;
        match input {
            Input::Ignored | Input::Quit | Input::Protover(..2) => {}
            Input::Protover(_) => {
                self.gui.print_all(print::features(self.gui.link.player(), &self.gui.options))?
            }
            Input::Accepted("analyze") => self.gui_ends_analysis = true,
            Input::Accepted("myname") => self.gui_shows_name = true,
            Input::Accepted(_) => {}
            Input::Computer => self.opponent.is_computer = true,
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
            Input::OnMove(side) => self.set_pending_side(side)?,
            Input::MoveNow if self.gui.link.flags().engine_to_move() => self.gui.send(Command::MoveNow)?,
            Input::MoveNow => {}
            Input::Pause(is_paused) => self.pause(is_paused)?,

            Input::TimeControl(control) => self.clocks.set_control(control, ply),
            Input::Depth(plies) => self.clocks.depth = Some(plies).filter(|&plies| plies > 0),
            Input::NodesPerSecond(rate) => self.clocks.nodes_per_second = NonZeroU64::new(rate),
            Input::Time(remaining) => self.clocks.set_remaining(remaining, ply),

            Input::Ponder(ponders) => self.set_pondering(ponders)?,
            Input::Analyse(analyses) => self.set_analysing(analyses)?,
            Input::Post(posts) => self.posts = posts,
            Input::Exclude(text, is_excluded) => {
                if let Err(error) =
                    self.gui.link.command(Command::Exclude(text.map(String::from), is_excluded))?
                {
                    self.gui.error(error, line)?;
                }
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

    /// Every request is complete before the next line is read, so only a pending move can delay a pong.
    fn release_pongs(&mut self) -> Result<(), Error> {
        if self.held_pongs.is_empty() || self.pending_move().is_some() {
            return Ok(());
        }
        self.gui.link.ask(Query::Ready)?;
        self.ponder_lines.note_pong();
        let pongs = std::mem::take(&mut self.held_pongs);
        self.gui.print_all(pongs)
    }

    fn pause(&mut self, is_paused: bool) -> Result<(), Error> {
        let changes = std::mem::replace(&mut self.is_paused, is_paused) != is_paused;
        if changes { self.gui.send(Command::Pause(is_paused)) } else { Ok(()) }
    }

    fn set_pondering(&mut self, ponders: bool) -> Result<(), Error> {
        self.ponders = ponders;
        // A running search or analysis is not disturbed. Logic is told when it ends.
        if self.is_analysing || self.gui.link.flags().engine_to_move() {
            Ok(())
        } else {
            self.send_background()
        }
    }

    fn set_analysing(&mut self, analyses: bool) -> Result<(), Error> {
        if analyses {
            self.force()?;
        }
        if std::mem::replace(&mut self.is_analysing, analyses) == analyses {
            return Ok(());
        }
        if self.multi_pv[0] != self.multi_pv[1] {
            self.gui.send(Command::Set(Setting::MultiPv(self.multi_pv[usize::from(analyses)])))?;
        }
        self.send_background()
    }

    fn send_background(&mut self) -> Result<(), Error> {
        self.gui.send(Command::Background(match (self.is_analysing, self.ponders) {
            _ if !self.gui.has_position => Background::Off,
            (true, _) => Background::Analyse,
            (false, true) => Background::Ponder,
            (false, false) => Background::Off,
        }))
    }

    fn set_random(&mut self, is_random: bool) -> Result<(), Error> {
        let changes = std::mem::replace(&mut self.is_random, is_random) != is_random;
        if changes { self.gui.send(Command::Set(Setting::Random(is_random))) } else { Ok(()) }
    }

    fn set_option(&mut self, name: &str, value: &str, line: &str) -> Result<(), Error> {
        match self.gui.options.read(name, value) {
            Ok(Change::Player(setting)) => self.set(setting),
            Ok(_) => self.gui.error(OptionError::Unknown, line),
            Err(error) => self.gui.error(error, line),
        }
    }

    fn set(&mut self, setting: Setting) -> Result<(), Error> {
        if let Setting::MultiPv(lines) = setting {
            // XBoard's analysis window adds lines, and leaves them on. They would weaken the next game.
            self.multi_pv = [if self.is_analysing { self.multi_pv[0].min(lines) } else { lines }, lines];
        }
        let old_name = print::name(self.gui.link.player());
        self.gui.send(Command::Set(setting))?;
        let name = print::name(self.gui.link.player());
        if self.gui_shows_name && name != old_name {
            self.gui.print(format!("feature {name}"))
        } else {
            Ok(())
        }
    }
}

impl<'a> FrontEnd<'a> for Cecp<'a> {
    fn gui(&mut self) -> &mut Connection<'a> {
        &mut self.gui
    }

    fn handle_line(&mut self, text: &str, received: Instant) -> Result<ControlFlow<()>, Error> {
        match parse::parse(text) {
            Ok(Input::Quit) => return Ok(ControlFlow::Break(())),
            Ok(input @ (Input::Ping(_) | Input::New)) => self.execute(input, text, received)?,
            _ if self.editor.is_some() => self.edit(text.trim())?,
            Ok(input) => self.execute(input, text, received)?,
            Err(problem) => self.gui.error(problem, text)?,
        }
        self.release_pongs().map(ControlFlow::Continue)
    }

    fn handle_out(&mut self, out: Out) -> Result<(), Error> {
        match out {
            Out::Info(report) => self.show_thinking(&report),
            Out::AnalysisDone(report) => self.show_end_of_analysis(&report),
            Out::Move(proposal) => self.engine_move(&proposal).and_then(|()| self.release_pongs()),
            Out::Warning(text) => self.gui.warn(text),
            Out::Reply(..) | Out::PerftMove(..) | Out::PerftTotal(_) => Ok(()),
        }
    }

    fn pending_move(&self) -> Option<&Limits> {
        (self.gui.link.flags().engine_to_move() && !self.is_paused).then_some(&self.limits)
    }

    fn is_opponent_human(&self) -> bool {
        self.clocks.is_real && self.opponent.is_human()
    }
}
