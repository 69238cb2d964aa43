//! The program's smaller parsers, which all get each input: typed moves, time controls, command lines, what other
//! engines say, a match's openings and the file that it resumes from, and the course's moves.

#![no_main]

// The command line's modules are private, so this one is compiled in here.
#[allow(dead_code)]
#[path = "../../../src/cli/engines.rs"]
mod engines;

use dyad::contest::openings::{BookFormat, Selection};
use dyad::contest::{Conditions, Entrant, Format, Protocol, Schedule, resume};
use dyad::human;
use dyad::remote::cecp::{Features, Output};
use dyad::remote::{Launch, Limits, Pace, TimeControl};
use logic::variants::{AnyPosition, Position, Variant};

fn read_line(line: &str, position: &AnyPosition) {
    assert!(human::typed::read(position, line).ok().is_none_or(|mv| position.is_legal(mv)));
    assert!(course::models::Move::parse(line).is_none_or(|mv| mv.to_string() == line));
    assert!(line.parse::<TimeControl>().ok().is_none_or(|control| !control.initial_time().is_zero()));
    assert!(engines::split_as_on_windows(line).is_none_or(|words| words.concat().len() <= line.len()));
    if let Output::Feature(text) = Output::parse(line) {
        assert!(Features::default().declare(text).len() <= text.matches('=').count());
    }
}

fn entrant(name: &str) -> Entrant {
    let launch = Launch { words: vec![], folder: None, keeps_transcript: false, halt: Default::default() };
    let (variant, timeout) = (Variant::Chess, Default::default());
    let limits = Limits { variant, pace: Pace::Untimed, depth: None, nodes: None, ponder: false, timeout };
    Entrant::new(name.into(), launch, Protocol::Uci, limits)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let position = AnyPosition::numbered_start(Variant::Chess, 0);
    text.lines().for_each(|line| read_line(line, &position));

    let (entrants, mut schedule) = (["A", "B", "C"].map(entrant), Schedule::new(Format::RoundRobin, 3, 2));
    let files = entrants.iter().map(|_| Default::default()).collect();
    let conditions = Conditions { files, openings: String::new(), referee: String::new() };
    if let Ok(progress) = resume::read(text.as_bytes(), &entrants, &conditions, &mut schedule, None, drop) {
        assert!(progress.scores().len() <= schedule.games());
        assert!(progress.scores().all(|game| game.half_points <= 2));
    }

    let (format, explain) = (BookFormat::default(), ToString::to_string);
    let selection =
        Selection { format, explain, count: 2, plies: Some(4), seed: Some(1), all_read_fen: false };
    if let Ok(chosen) = selection.read(text.as_bytes()) {
        assert!(chosen.games.iter().all(|game| game.position().outcome().is_none()));
    }
});
