//! `go perft`: prints logic's counts as they come. The next command waits for the total, unless it asks to stop.

use crate::Error;
use crate::connection::Connection;
use crate::reader::Line;
use crossbeam_channel::{Receiver, at, never, select_biased};
use logic::link::{Command, LogicGone, Out, Query};
use std::time::{Duration, Instant};

/// A `quit` that comes sooner was piped in with the command, by someone who wants the counts first.
const TYPING_TIME: Duration = Duration::from_millis(500);

/// Returns the line that is to be handled next, if it has read one.
pub(crate) fn run(
    gui: &mut Connection,
    depth: u32,
    mut lines: Receiver<Line>,
    is_thinking: bool,
) -> Result<Option<Line>, Error> {
    gui.send(Command::Perft(depth))?;
    let (out_channel, started, mut next) = (gui.link.out_channel().clone(), Instant::now(), None);
    let mut time_to_stop = never();
    loop {
        select_biased! {
            recv(out_channel) -> out => match out.map_err(|_| LogicGone)? {
                Out::PerftMove(text, nodes) => gui.print(format!("{text}: {nodes}"))?,
                Out::PerftTotal(nodes) => {
                    gui.print_all(["", &format!("Nodes searched: {nodes}"), ""])?;
                    return Ok(next);
                }
                _ => {}
            },
            recv(time_to_stop) -> _ => return stop(gui).map(|()| next),
            recv(lines) -> line => {
                next = line.ok();
                let is_typed = next.as_ref().is_some_and(|line| line.received > started + TYPING_TIME);
                match next.as_ref().and_then(|line| line.text.as_deref().ok()).map(str::trim) {
                    // It also asks for the move, and a short count that was piped in ahead of it is finished first.
                    Some("stop" | "?") if is_thinking => (lines, time_to_stop) = (never(), at(started + TYPING_TIME)),
                    Some("stop" | "?") => return stop(gui).map(|()| None),
                    Some("quit") if is_typed => return stop(gui).map(|()| next),
                    Some("") => next = None,
                    _ => lines = never(),
                }
            }
        }
    }
}

/// No total is printed, since it would be incomplete.
fn stop(gui: &mut Connection) -> Result<(), Error> {
    gui.link.ask(Query::Progress)?;
    gui.print("Stopped")
}
