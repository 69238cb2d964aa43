//! `go perft`: prints logic's counts as they come. The next command waits for the total, unless it asks to stop.

use crate::Error;
use crate::front_end::FrontEnd;
use crate::reader::Line;
use crossbeam_channel::{Receiver, at, never, select_biased};
use logic::link::{Command, LogicGone, Out, Query};
use std::time::{Duration, Instant};

/// A `quit` that comes sooner was piped in with the command, by someone who wants the counts first.
const TYPING_TIME: Duration = Duration::from_millis(500);

/// Returns the line that is to be handled next, if it has read one.
pub(super) fn run(
    front_end: &mut dyn FrontEnd,
    depth: u32,
    mut lines: Receiver<Line>,
) -> Result<Option<Line>, Error> {
    _ = front_end.link().command(Command::Perft(depth))?;
    let (out_channel, started, mut next) = (front_end.link().out_channel().clone(), Instant::now(), None);
    let (owes_move, mut time_to_stop) = (front_end.pending_move().is_some(), never());
    loop {
        select_biased! {
            recv(out_channel) -> out => match out.map_err(|_| LogicGone)? {
                Out::MoveCount(text, nodes) => front_end.say(&format!("{text}: {nodes}"))?,
                Out::TotalCount(nodes) => {
                    ["", &format!("Nodes searched: {nodes}"), ""].iter().try_for_each(|line| front_end.say(line))?;
                    return Ok(next);
                }
                _ => {}
            },
            recv(time_to_stop) -> _ => return stop(front_end).map(|()| next),
            recv(lines) -> line => {
                next = line.ok();
                let is_typed = next.as_ref().is_some_and(|line| line.received > started + TYPING_TIME);
                match next.as_ref().and_then(|line| line.text.as_deref().ok()).map(str::trim) {
                    // It also asks for the move, and a short count that was piped in ahead of it is finished first.
                    Some("stop" | "?") if owes_move => (lines, time_to_stop) = (never(), at(started + TYPING_TIME)),
                    Some("stop" | "?") => return stop(front_end).map(|()| None),
                    Some("quit") if is_typed => return stop(front_end).map(|()| next),
                    Some("") => next = None,
                    _ => lines = never(),
                }
            }
        }
    }
}

/// No total is printed, so that nobody takes a part for the whole.
fn stop(front_end: &mut dyn FrontEnd) -> Result<(), Error> {
    front_end.link().ask(Query::Progress)?;
    front_end.say("Stopped")
}
