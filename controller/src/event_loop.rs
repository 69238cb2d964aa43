//! The controller's loop: wait for a line from the GUI or a message from logic, and hand it to the front end.

use crate::cecp::{self, Cecp};
use crate::connection::{Connection, echo};
use crate::front_end::FrontEnd;
use crate::reader::Line;
use crate::uci::{self, Uci};
use crate::{Error, console, words};
use crossbeam_channel::{Receiver, at, never, select_biased};
use logic::link::{LogicGone, Out, Query, Timing};
use logic::player::Player;
use std::io::Write;
use std::time::{Duration, Instant};

/// How long a timed search may continue after the input has ended.
const GRACE: Duration = Duration::from_millis(900);

pub(crate) fn converse(
    player: impl Player,
    timing: Timing,
    lines: &Receiver<Line>,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let mut gui = Connection::new(logic::thread::start(player, timing).map_err(Error::Thread)?, output);
    let mut event_loop = EventLoop { lines, timing, next: None, move_due: None };
    // The first command of either protocol chooses it. A console command or a typo does not.
    while let Some(line) = event_loop.next.take().or_else(|| lines.recv().ok()) {
        let text = line.text.as_deref().ok().filter(|text| console::parse(text).is_none());
        if text.is_some_and(uci::can_begin_with) {
            return event_loop.run(Uci::new(gui), line);
        } else if text.is_some_and(cecp::can_begin_with) {
            return event_loop.run(Cecp::new(gui)?, line);
        } else if let Some(text) = event_loop.handle_common(&mut gui, line.text, false)?
            && !words::is_comment(&text)
        {
            gui.error("unknown command", &text)?;
        }
    }
    Ok(())
}

struct EventLoop<'a> {
    lines: &'a Receiver<Line>,
    timing: Timing,
    /// A line that has been read ahead.
    next: Option<Line>,
    /// When to ask again for a move that came too soon for a person.
    move_due: Option<Instant>,
}

impl EventLoop<'_> {
    fn run<'a>(mut self, mut front_end: impl FrontEnd<'a>, first: Line) -> Result<(), Error> {
        self.next = Some(first);
        while let Some(line) = self.next_line(&mut front_end)? {
            let is_thinking = front_end.pending_move().is_some();
            if let Some(text) = self.handle_common(front_end.gui(), line.text, is_thinking)?
                && front_end.handle_line(&text, line.received)?.is_break()
            {
                return Ok(());
            }
            if self.timing == Timing::Scripted {
                front_end.await_move(None)?;
                // Not even a query interrupts a scripted search, so the answer marks the end of an analysis.
                front_end.gui().link.ask(Query::Progress)?;
                front_end.flush_backlog()?;
            }
        }
        self.release_move(front_end.gui())?;
        // Someone who pipes in a fixed amount of work wants its result. A GUI that has died wants nothing.
        let is_fixed_work = front_end.pending_move().is_some_and(|limits| {
            limits.depth.or(limits.mate).is_some()
                || limits.nodes.is_some()
                || limits.nodes_per_second.is_some()
        });
        front_end.await_move((!is_fixed_work).then(|| Instant::now() + GRACE))?;
        front_end.end_of_input()
    }

    /// Prints logic's messages until there is a line, or the input has ended.
    fn next_line<'a>(&mut self, front_end: &mut impl FrontEnd<'a>) -> Result<Option<Line>, Error> {
        let out_channel = front_end.gui().link.out_channel().clone();
        while self.next.is_none() {
            front_end.flush_backlog()?;
            // A move that is ready goes first, or a flood of input could delay it while the clock runs.
            select_biased! {
                recv(out_channel) -> out => match out.map_err(|_| LogicGone)? {
                    Out::Move(proposal) if !proposal.delay.is_zero() && front_end.is_opponent_human() => {
                        self.move_due = Some(Instant::now() + proposal.delay);
                    }
                    out => front_end.handle_out(out)?,
                },
                recv(self.move_due.map_or(never(), at)) -> _ => self.release_move(front_end.gui())?,
                recv(self.lines) -> line => return Ok(line.ok()),
            }
        }
        Ok(self.next.take())
    }

    /// Any request makes logic propose its move again.
    fn release_move(&mut self, gui: &mut Connection) -> Result<(), Error> {
        if self.move_due.take().is_some() {
            gui.link.ask(Query::Progress)?;
        }
        Ok(())
    }

    /// Handles an unreadable line or a console command. Any other line is returned, for the front end.
    fn handle_common(
        &mut self,
        gui: &mut Connection,
        text: Result<String, String>,
        is_thinking: bool,
    ) -> Result<Option<String>, Error> {
        let text = match text {
            Ok(text) => text,
            Err(problem) => return gui.error(problem, "skipped").map(|()| None),
        };
        log::info!("> {}", echo(&text));
        match console::parse(&text) {
            None => return Ok(Some(text)),
            Some(Err(problem)) => gui.error(problem, &text)?,
            Some(Ok(console::Input::Help)) => gui.print_all(console::HELP.lines())?,
            Some(Ok(_)) if !gui.has_position => gui.error("no valid position", &text)?,
            Some(Ok(console::Input::Perft(depth))) => {
                let lines = if self.timing == Timing::RealTime { self.lines.clone() } else { never() };
                self.next = console::perft::run(gui, depth, lines, is_thinking)?;
            }
            Some(Ok(console::Input::Position(describe))) => console::print_position(gui, describe)?,
            Some(Ok(console::Input::Eval)) => console::print_evaluation(gui, &text)?,
        }
        Ok(None)
    }
}
