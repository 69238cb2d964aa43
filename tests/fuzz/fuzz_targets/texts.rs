//! The program's smaller parsers, which all get each input: typed moves, time controls, command lines, what other
//! engines say, a match's openings and the file that it resumes from, and the course's moves.

#![no_main]
#![allow(dead_code, unused_imports)]

// The program is no library, so its files are compiled in here.
#[path = "../../../src/calendar.rs"]
mod calendar;
#[path = "../../../src/contest/mod.rs"]
mod contest;
#[path = "../../../src/cli/engines.rs"]
mod engines;
#[path = "../../../src/human/mod.rs"]
mod human;
#[path = "../../../src/remote/mod.rs"]
mod remote;

use contest::{Entrant, Format, Protocol, Schedule, openings::Selection};
use dyad::pgn::Language;
use logic::variants::{AnyPosition, Position, Variant};
use remote::cecp::{Features, Output};
use remote::{Launch, Limits, Pace, TimeControl};

fn read_line(line: &str, position: &AnyPosition) {
    assert!(human::typed::read(position, line).ok().is_none_or(|mv| position.is_legal(mv)));
    assert!(course::models::Move::parse(line).is_none_or(|mv| mv.to_string() == line));
    assert!(line.parse::<TimeControl>().ok().is_none_or(|control| !control.first_allowance().is_zero()));
    assert!(engines::split_as_on_windows(line).is_none_or(|words| words.concat().len() <= line.len()));
    if let Output::Feature(text) = Output::parse(line) {
        assert!(Features::default().declare(text).len() <= text.matches('=').count());
    }
}

fn entrant(name: &str) -> Entrant {
    let launch = Launch { words: vec![], folder: None, keeps_transcript: false, halt: Default::default() };
    let (variant, patience) = (Variant::Chess, Default::default());
    let limits = Limits { variant, pace: Pace::Untimed, depth: None, nodes: None, ponder: false, patience };
    Entrant { name: name.into(), launch, protocol: Protocol::Uci, limits, options: vec![] }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let position = AnyPosition::numbered_start(Variant::Chess, 0);
    text.lines().for_each(|line| read_line(line, &position));

    let (entrants, schedule) = (["A", "B", "C"].map(entrant), Schedule::new(Format::RoundRobin, 3, 2));
    if let Ok(progress) = contest::resume::read(text.as_bytes(), &entrants, &schedule, None, drop) {
        assert!(
            progress.games.len() <= schedule.games()
                && progress.games.iter().all(|game| game.half_points <= 2)
        );
    }

    let (variant, language) = (Variant::Chess, Language::ENGLISH);
    let explain = ToString::to_string;
    let selection = Selection {
        variant,
        language,
        explain,
        count: 2,
        plies: Some(4),
        seed: Some(1),
        all_read_fen: false,
    };
    if let Ok(chosen) = selection.read(text.as_bytes(), false) {
        assert!(chosen.games.iter().all(|game| game.position().outcome().is_none()));
    }
});
