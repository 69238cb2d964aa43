//! Turns one engine's part of an `xboard -debug` log into sessions.
//!
//! The commands stay as they were. Of the engine's lines, only moves and pongs become steps: any legal move
//! passes, and `! assume` keeps the game on the log's course, since engines rarely play one game twice.

use super::file::VERSION;
use super::pattern::escape;
use super::step::Script;
use super::tracker::Tracker;
use super::xboard::coordinates;
use crate::pgn::Lines;
use crate::remote::cecp::Output;
use crate::remote::excerpt;
use anyhow::ensure;
use std::io::Read;

/// If the engine has taken longer than this many seconds, the session gets a time limit of its own.
const SLOW: u64 = 10;
const MOVE: &str = "< move <legal>";

enum Event {
    Sent(String),
    Received(String),
    Interrupted,
}

/// The conversation with one process.
struct Recorder {
    script: Script,
    tracker: Tracker,
    is_forced: bool,
    /// When the engine was asked for the move that it owes, in milliseconds.
    asked_at: Option<u64>,
    longest_think_time: u64,
    /// The engine's move crossed a `force`, and xboard takes it back.
    skips_undo: bool,
    /// The engine has broken the rules, so the rest of the log shows nothing.
    has_failed: bool,
}

pub fn from_log(input: impl Read, is_second: bool) -> anyhow::Result<String> {
    let which = if is_second { "second" } else { "first" };
    let mut recorders: Vec<Recorder> = Vec::new();
    for (time, event) in events(input, which)? {
        if matches!(&event, Event::Sent(command) if command == "xboard") {
            recorders.push(Recorder::new());
        }
        if let Some(recorder) = recorders.last_mut().filter(|recorder| !recorder.has_failed) {
            recorder.add(time, event);
        }
    }
    ensure!(
        !recorders.is_empty(),
        "it has no line that sends `xboard` to the {which} engine; make a log with `xboard -debug`"
    );
    let mut text = format!("! version {VERSION}\n! as xboard\n");
    for (mut recorder, number) in recorders.into_iter().zip(1..) {
        text += &format!("\n= the {which} engine, process {number}\n");
        if recorder.longest_think_time > 1000 * SLOW {
            text += &format!("! timeout {}\n", 3 * recorder.longest_think_time / 1000);
        }
        recorder.demand_owed_move();
        text += &recorder.script.text();
    }
    Ok(text)
}

/// The log's lines to and from one engine, each with its time.
fn events(input: impl Read, which: &str) -> anyhow::Result<Vec<(u64, Event)>> {
    let (sent, received) = (format!(" >{which:6}:"), format!(" <{which:6}:"));
    let (mut events, mut time, mut is_sending) = (Vec::new(), 0, false);
    for line in Lines::new(input) {
        let (_, line) = line?;
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        time = line[..line.len() - rest.len()].parse().unwrap_or(time);
        let event = if let Some(text) = rest.strip_prefix(&sent) {
            // `usermove` and its move are two writes, so the second has a prefix in the middle of the line.
            let parts = text.rsplit_once(&sent).map(|(first, second)| {
                format!("{} {}", first.trim_end_matches(|c: char| c.is_ascii_digit()).trim(), second.trim())
            });
            Some(Event::Sent(parts.unwrap_or(text.trim().to_string())))
        } else if let Some(text) = rest.strip_prefix(&received) {
            Some(Event::Received(text.trim().to_string()))
        } else if is_sending && is_command(&line) {
            Some(Event::Sent(line.trim().to_string()))
        } else {
            (line.trim() == format!("Interrupting {which}")).then_some(Event::Interrupted)
        };
        is_sending = matches!(event, Some(Event::Sent(_)));
        events.extend(event.map(|event| (time, event)));
    }
    Ok(events)
}

/// Only the first line of a write has a prefix. The others have to be told from xboard's own notes.
fn is_command(line: &str) -> bool {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["new" | "random" | "force" | "go" | "post" | "nopost" | "hard" | "easy" | "computer"] => true,
        ["white" | "black" | "undo" | "remove" | "analyze" | "edit"] | ["option" | "variant", _, ..] => true,
        ["protover" | "level" | "st" | "sd" | "nps" | "time" | "otim" | "memory" | "cores", number, ..] => {
            number.starts_with(|c: char| c.is_ascii_digit())
        }
        _ => false,
    }
}

impl Recorder {
    fn new() -> Recorder {
        let (script, tracker) = (Script::default(), Tracker::new(false));
        let (is_forced, skips_undo, has_failed) = (false, false, false);
        Recorder { script, tracker, is_forced, asked_at: None, longest_think_time: 0, skips_undo, has_failed }
    }

    fn add(&mut self, time: u64, event: Event) {
        match event {
            Event::Sent(command) => self.sent(time, &command),
            Event::Received(line) => self.received(time, &line),
            Event::Interrupted if self.asked_at.is_none() => self.script.push("! interrupt"),
            Event::Interrupted => {}
        }
    }

    fn sent(&mut self, time: u64, command: &str) {
        let command = command.trim_start_matches("usermove").trim();
        let word = command.split(' ').next().unwrap_or_default();
        match word {
            // The runner does these itself.
            "xboard" | "protover" | "accepted" | "rejected" | "quit" | "" => return,
            "undo" if std::mem::take(&mut self.skips_undo) => return,
            "new" | "force" | "result" | "analyze" | "setboard" | "edit" | "undo" | "remove" => {
                if self.demand_owed_move() && word != "new" {
                    self.script.push("! assume nothing");
                }
                self.is_forced =
                    word != "new" && (self.is_forced || matches!(word, "force" | "result" | "analyze"));
            }
            "go" | "playother" => self.is_forced = false,
            _ => {}
        }
        let plies = |tracker: &Tracker| tracker.game.as_ref().map_or(0, |game| game.moves().len());
        let before = plies(&self.tracker);
        self.tracker.sent(command);
        let is_move = plies(&self.tracker) > before
            || self.tracker.game.is_err() && logic::notation::looks_like_move(command);
        if (word == "go" || is_move && !self.is_forced) && !self.tracker.is_over() {
            self.asked_at = Some(time);
        }
        let text = if word == "result" { command.replace(';', "\\;") } else { escape(command) };
        self.script.push(&format!("> {text}"));
    }

    fn received(&mut self, time: u64, line: &str) {
        match (Output::parse(line), self.asked_at) {
            (Output::Pong(number), _) => self.script.push(&format!("< pong {}", escape(number))),
            (Output::Move(leg), _) if leg.ends_with(',') => self.tracker.received(line),
            (Output::Move(_), None) if self.is_forced => self.skips_undo = true,
            (Output::Move(text), Some(asked_at)) => {
                self.longest_think_time = self.longest_think_time.max(time.saturating_sub(asked_at));
                self.moved(line, text);
            }
            (Output::Move(_), None) => self.fail("! silent", line),
            (Output::Resign, Some(_)) => {
                self.asked_at = None;
                self.script.push(&format!("{MOVE}|resign"));
                self.script.push("! assume nothing");
            }
            _ => {}
        }
    }

    fn moved(&mut self, line: &str, text: &str) {
        self.asked_at = None;
        let Some(before) = self.tracker.position().cloned() else {
            // The rules of this variant are not known, so the engine has to repeat itself.
            return self.script.push(&format!("< move {}", escape(text)));
        };
        self.tracker.received(line);
        let played = self.tracker.game.as_ref().ok().and_then(|game| game.moves().last().copied());
        let Some(mv) = played else { return self.fail(MOVE, line) };
        self.script.push(MOVE);
        self.script.push(&format!("! assume {}", coordinates(&before, mv)));
    }

    fn fail(&mut self, step: &str, line: &str) {
        self.script.push(&format!("# In the log, the engine sends \"{}\" here.", excerpt(line)));
        self.script.push(step);
        self.has_failed = true;
    }

    /// The log goes on without a move: the engine has crashed, hung or been stopped. The session waits for it.
    fn demand_owed_move(&mut self) -> bool {
        let is_owed = self.asked_at.take().is_some();
        if is_owed {
            self.script.push("# In the log, this move never comes.");
            self.script.push(MOVE);
        }
        is_owed
    }
}
