//! The controller's loop: wait for a line from the GUI or a message from logic, and hand it to the front end.

use crate::cecp::{self, Cecp};
use crate::front_end::{FrontEnd, await_move, forward, forward_buffered};
use crate::output::{Output, echo};
use crate::reader::Line;
use crate::uci::{self, Uci};
use crate::{Error, console};
use crossbeam_channel::{Receiver, never, select_biased};
use logic::link::{LogicGone, Query, Timing};
use logic::player::Player;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// How long a search against the clock may go on after the input has ended.
const GRACE: Duration = Duration::from_millis(900);

#[derive(PartialEq, Eq)]
enum Protocol {
    Cecp,
    Uci,
}

/// The protocol that a line gives away. A person's `help`, or a slip, leaves the choice open.
fn protocol_of(line: &Line) -> Option<Protocol> {
    match line.text.as_deref().ok()? {
        text if console::parse(text).is_some() => None,
        text if uci::can_begin_with(text) => Some(Protocol::Uci),
        text => cecp::can_begin_with(text).then_some(Protocol::Cecp),
    }
}

pub(crate) fn converse(
    player: impl Player,
    timing: Timing,
    lines: &Receiver<Line>,
    writer: &mut dyn Write,
) -> Result<(), Error> {
    let mut cecp = Cecp::new(logic::thread::start(player, timing).map_err(Error::Thread)?, Output(writer))?;
    let mut input = Input { lines, timing, read_ahead: None };
    let mut next = input.next_line(&mut cecp)?;
    while let Some(line) = next.take_if(|line| protocol_of(line).is_none()) {
        _ = input.handle(&mut cecp, line)?;
        next = input.next_line(&mut cecp)?;
    }
    let mut front_end: Box<dyn FrontEnd> = if next.as_ref().and_then(protocol_of) == Some(Protocol::Uci) {
        let (link, output) = cecp.hand_over();
        Box::new(Uci::new(link, output)?)
    } else {
        Box::new(cecp)
    };
    while let Some(line) = next {
        if input.handle(&mut *front_end, line)?.is_break() {
            return Ok(());
        }
        if timing == Timing::Scripted {
            wait_for_search(&mut *front_end)?;
        }
        next = input.next_line(&mut *front_end)?;
    }
    finish_search(&mut *front_end)?;
    front_end.end_of_input()
}

struct Input<'a> {
    lines: &'a Receiver<Line>,
    timing: Timing,
    /// A line that came during a perft, and has waited for its end.
    read_ahead: Option<Line>,
}

impl Input<'_> {
    /// Passes on what logic says until there is a line, or the input has ended.
    fn next_line(&mut self, front_end: &mut dyn FrontEnd) -> Result<Option<Line>, Error> {
        if self.read_ahead.is_some() {
            return Ok(self.read_ahead.take());
        }
        let out_channel = front_end.link().out_channel().clone();
        loop {
            forward_buffered(front_end)?;
            // A move that is ready goes first, or a flood of input could keep it waiting while the clock runs.
            select_biased! {
                recv(out_channel) -> out => forward(front_end, out.map_err(|_| LogicGone)?)?,
                recv(self.lines) -> line => return Ok(line.ok()),
            }
        }
    }

    fn handle(&mut self, front_end: &mut dyn FrontEnd, line: Line) -> Result<ControlFlow<()>, Error> {
        let text = match line.text {
            Ok(text) => text,
            Err(problem) => return front_end.refuse_line(&problem, "skipped").map(ControlFlow::Continue),
        };
        log::info!("> {}", echo(&text));
        match console::parse(&text) {
            None => return front_end.handle_line(&text, line.received),
            Some(Err(problem)) => front_end.refuse_line(problem, &text)?,
            Some(Ok(question)) => {
                let interruptions =
                    if self.timing == Timing::RealTime { self.lines.clone() } else { never() };
                self.read_ahead = console::answer(front_end, question, &text, interruptions)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn wait_for_search(front_end: &mut dyn FrontEnd) -> Result<(), Error> {
    await_move(front_end, None)?;
    // Under a script not even a query gets into a search, so the answer marks the end of an analysis.
    front_end.link().ask(Query::Progress)?;
    forward_buffered(front_end)
}

/// Someone who pipes in a fixed amount of work wants its result. A GUI that has died wants nothing.
fn finish_search(front_end: &mut dyn FrontEnd) -> Result<(), Error> {
    let is_counted = front_end.pending_move().is_some_and(|limits| {
        limits.depth.or(limits.mate).is_some() || limits.nodes.is_some() || limits.nodes_per_second.is_some()
    });
    await_move(front_end, (!is_counted).then(|| Instant::now() + GRACE))
}
