//! Parses a line of CECP.

use super::clocks::TimeControl;
use super::holdings;
use crate::words::{self, split_word};
use logic::models::{Color, Piece, Pockets, Square};
use logic::notation::looks_like_move;
use logic::variants::Variant;
use std::path::Path;
use std::time::Duration;

/// xboard sends this folder to everyone who has not set one. They should not get an error with every game.
const PLACEHOLDER: &str = "/EGT/Syzygy";
const UNKNOWN: &str = "unknown command";
const CENTISECOND: Duration = Duration::from_millis(10);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input<'a> {
    /// A command that needs no action.
    Ignored,
    Protover(u64),
    Accepted(&'a str),
    Computer,
    Quit,
    Ping(&'a str),
    // The game.
    New,
    Variant(Variant),
    SetBoard(&'a str),
    Edit,
    Holding(Pockets),
    Move(&'a str),
    Undo(usize),
    Result,
    Draw,
    // Who plays.
    Force,
    Go,
    PlayOther,
    OnMove(Color),
    MoveNow,
    Pause(bool),
    // Limits.
    TimeControl(TimeControl),
    Depth(u32),
    NodesPerSecond(u64),
    Time(Duration),
    // Searching without moving.
    Ponder(bool),
    Analyse(bool),
    Post(bool),
    Progress,
    /// A move, or `None` for all, and whether it is excluded or included.
    Exclude(Option<&'a str>, bool),
    Hint,
    Book,
    Lift(Square),
    LiftFromHoldings(Piece),
    /// `None` is beside the board.
    Put(Option<Square>),
    // Settings.
    Random,
    Option(&'a str, &'a str),
}

/// True for a first line that is a command of CECP, even one with an invalid argument.
pub(crate) fn can_begin_with(line: &str) -> bool {
    !words::is_comment(line) && parse(line) != Err(UNKNOWN)
}

/// The error is what goes between the brackets of `Error (...)`.
pub(super) fn parse(line: &str) -> Result<Input<'_>, &'static str> {
    let (word, rest) = split_word(line);
    let whole_number = || words::count(rest).ok_or("needs a whole number");
    let time = |unit| words::time(rest, unit).ok_or("needs a number");
    let text = || Some(rest).filter(|rest| !rest.is_empty()).ok_or("too few parameters");
    Ok(match word {
        "" | "xboard" | "rejected" | "name" | "rating" | "ics" | "hover" => Input::Ignored,
        "protover" => Input::Protover(whole_number()?),
        "accepted" => Input::Accepted(rest),
        "computer" => Input::Computer,
        "quit" => Input::Quit,
        "ping" => Input::Ping(rest),
        "new" => Input::New,
        "variant" => Input::Variant(rest.parse().map_err(|_| "unknown variant")?),
        "setboard" => Input::SetBoard(rest),
        "edit" => Input::Edit,
        "holding" => Input::Holding(holdings::parse(rest).ok_or("needs each side's pieces in brackets")?),
        "usermove" => Input::Move(text()?),
        "undo" => Input::Undo(1),
        "remove" => Input::Undo(2),
        "result" => Input::Result,
        "draw" => Input::Draw,
        "force" => Input::Force,
        "go" => Input::Go,
        "playother" => Input::PlayOther,
        "white" => Input::OnMove(Color::White),
        "black" => Input::OnMove(Color::Black),
        "?" => Input::MoveNow,
        "pause" | "resume" => Input::Pause(word == "pause"),
        "level" => Input::TimeControl(level(rest).ok_or("needs moves, minutes and an increment")?),
        "st" => Input::TimeControl(TimeControl::PerMove(time(SECOND)?)),
        "sd" => Input::Depth(words::small_count(rest).ok_or("needs a whole number")?),
        "nps" => Input::NodesPerSecond(whole_number()?),
        "time" => Input::Time(time(CENTISECOND)?),
        "otim" => time(CENTISECOND).map(|_| Input::Ignored)?,
        "hard" | "easy" => Input::Ponder(word == "hard"),
        "analyze" | "exit" => Input::Analyse(word == "analyze"),
        "post" | "nopost" => Input::Post(word == "post"),
        "." => Input::Progress,
        "exclude" | "include" => {
            Input::Exclude(Some(text()?).filter(|&text| text != "all"), word == "exclude")
        }
        "hint" => Input::Hint,
        "bk" => Input::Book,
        "lift" => match holdings::piece_at(rest) {
            Some(piece) => Input::LiftFromHoldings(piece),
            None => Input::Lift(Square::parse(rest).ok_or("needs a square")?),
        },
        // xboard adds a comma while Ctrl is held.
        "put" => Input::Put(Square::parse(text()?.trim_end_matches(','))),
        "random" => Input::Random,
        "memory" => Input::Option("Hash", rest),
        "cores" => Input::Option("Threads", rest),
        "egtpath" => match split_word(rest) {
            ("syzygy", PLACEHOLDER) if !Path::new(PLACEHOLDER).exists() => Input::Ignored,
            ("syzygy", path) => Input::Option("SyzygyPath", path),
            _ => return Err("only syzygy tables are read"),
        },
        "option" => {
            let (name, value) = text()?.split_once('=').unwrap_or((rest, ""));
            Input::Option(name, value.trim())
        }
        "setscore" => return Err("not among the features"),
        _ if word.starts_with('#') => Input::Ignored,
        _ if rest.is_empty() && looks_like_move(word) => Input::Move(word),
        _ => return Err(UNKNOWN),
    })
}

fn level(text: &str) -> Option<TimeControl> {
    let &[moves, base, increment] = text.split_whitespace().take(4).collect::<Vec<_>>().as_slice() else {
        return None;
    };
    // Text after the base, such as the `+5` of `25+5`, is reserved for later periods.
    let base =
        base.split(|letter: char| !letter.is_ascii_digit() && letter != ':' && letter != '.').next()?;
    let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
    Some(TimeControl::Periods {
        moves: words::small_count(moves)?,
        base: words::time(minutes, MINUTE)? + words::time(seconds, SECOND)?,
        increment: words::time(increment, SECOND)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_read_in_all_their_forms() {
        let periods = |moves, seconds, milliseconds| {
            let (base, increment) = (Duration::from_secs(seconds), Duration::from_millis(milliseconds));
            Ok(Input::TimeControl(TimeControl::Periods { moves, base, increment }))
        };
        assert_eq!(parse("level 40 5 0"), periods(40, 300, 0));
        assert_eq!(parse(" level\t0  0:10 0.1\r"), periods(0, 10, 100));
        assert_eq!(parse("level 40 25+5 3.0"), periods(40, 1500, 3000));
        assert!(
            ["level", "level 40 5", "level 40 x 0", "level 40 -5 0"].iter().all(|line| parse(line).is_err())
        );
    }
}
