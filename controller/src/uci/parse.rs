//! Parses a line of UCI.

use crate::words::{self, split_word};
use logic::link::Go;
use logic::models::Color;
use logic::notation::looks_like_move;
use logic::search::{Clock, Limits};
use std::time::{Duration, Instant};

const MILLISECOND: Duration = Duration::from_millis(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input<'a> {
    /// A command that needs no action.
    Ignored,
    Uci,
    IsReady,
    SetOption(&'a str, &'a str),
    NewGame,
    Position {
        fen: Option<String>,
        moves: Vec<String>,
    },
    Go(Box<GoArgs>),
    Stop,
    PonderHit,
    Quit,
}

/// The words after `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GoArgs {
    /// All but the clock, which depends on the side to move.
    command: Go,
    remaining: [Option<Duration>; 2],
    increment: [Duration; 2],
    moves_to_go: Option<u32>,
    pub is_infinite: bool,
    pub ponders: bool,
    /// The first word that could not be parsed. The search runs anyway.
    pub skipped: Option<String>,
}

/// True for a first line that only a UCI GUI would send. Scripts often leave `uci` out.
pub(crate) fn can_begin_with(line: &str) -> bool {
    match split_word(line) {
        ("go", limits) => !limits.is_empty(),
        (word, _) => matches!(word, "uci" | "isready" | "setoption" | "ucinewgame" | "position" | "debug"),
    }
}

/// Unknown words before the command are skipped, as the specification asks.
pub(super) fn parse(mut line: &str) -> Result<Input<'_>, &'static str> {
    if words::is_comment(line) {
        return Ok(Input::Ignored);
    }
    loop {
        let (word, rest) = split_word(line);
        return Ok(match word {
            "" => return Err("unknown command"),
            "debug" | "register" => Input::Ignored,
            "uci" => Input::Uci,
            "isready" => Input::IsReady,
            "setoption" => set_option(rest).ok_or("setoption needs a name")?,
            "ucinewgame" => Input::NewGame,
            "position" => position(rest).ok_or("position needs startpos or fen, and then moves")?,
            "go" => Input::Go(Box::new(go(rest))),
            "stop" => Input::Stop,
            "ponderhit" => Input::PonderHit,
            "quit" => Input::Quit,
            _ => {
                line = rest;
                continue;
            }
        });
    }
}

fn set_option(text: &str) -> Option<Input<'_>> {
    let ("name", named) = split_word(text) else { return None };
    // The value keeps its own spaces, since it may be a path.
    let mut rest = named;
    loop {
        match split_word(rest) {
            ("value" | "", value) => {
                return Some(Input::SetOption(&named[..named.len() - rest.len()], value));
            }
            (_, after) => rest = after,
        }
    }
}

fn position(text: &str) -> Option<Input<'_>> {
    let mut tokens = text.split_whitespace();
    let kind = tokens.next()?;
    let fields: Vec<&str> = tokens.by_ref().take_while(|&word| word != "moves").collect();
    let fen = match kind {
        "startpos" if fields.is_empty() => None,
        "fen" => Some(fields.join(" ")),
        _ => return None,
    };
    Some(Input::Position { fen, moves: tokens.map(String::from).collect() })
}

fn go(text: &str) -> GoArgs {
    let (mut go, mut tokens) = (GoArgs::default(), text.split_whitespace().peekable());
    while let Some(word) = tokens.next() {
        match word {
            "infinite" => go.is_infinite = true,
            "ponder" => go.ponders = true,
            "searchmoves" if tokens.peek().is_some_and(|word| looks_like_move(word)) => {
                let moves = std::iter::from_fn(|| tokens.next_if(|word| looks_like_move(word)));
                go.command.search_moves.extend(moves.map(String::from));
            }
            _ if tokens.next_if(|value| go.set_limit(word, value).is_some()).is_some() => {}
            _ => _ = go.skipped.get_or_insert_with(|| word.to_string()),
        }
    }
    go
}

impl GoArgs {
    fn set_limit(&mut self, name: &str, value: &str) -> Option<()> {
        let (time, limits) = (words::time(value, MILLISECOND), &mut self.command.limits);
        let side = usize::from(name.starts_with('b'));
        match name {
            "wtime" | "btime" => self.remaining[side] = Some(time?),
            "winc" | "binc" => self.increment[side] = time?,
            "movestogo" => self.moves_to_go = Some(words::small_count(value)?).filter(|&moves| moves > 0),
            "movetime" => limits.move_time = Some(time?),
            "depth" => limits.depth = Some(words::small_count(value)?),
            "nodes" => limits.nodes = Some(words::count(value)?),
            "mate" => limits.mate = Some(words::small_count(value)?),
            _ => return None,
        }
        Some(())
    }

    /// What logic should do for `side`. No clock runs for a search that waits for `stop` or `ponderhit`.
    pub fn to_command(&self, side: Color, started: Instant) -> Go {
        let mut command = self.command.clone();
        command.waits = self.is_infinite || self.ponders;
        let limits: &mut Limits = &mut command.limits;
        limits.started = Some(started);
        limits.is_analysis = self.is_infinite || limits.mate.is_some();
        // Given only the other side's clock, a prompt move is better than an endless search.
        let remaining = self.remaining[side.index()].or(self.remaining[(!side).index()]);
        let (increment, moves_to_go) = (self.increment[side.index()], self.moves_to_go);
        limits.clock = remaining.map(|remaining| Clock { remaining, increment, moves_to_go });
        if command.waits {
            (limits.clock, limits.move_time) = (None, None);
        }
        command
    }
}
