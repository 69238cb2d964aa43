//! Moves and scores as people read them.

use crate::pgn::Record;
use logic::evaluator::WinRateModel;
use logic::models::{Color, Move, Score, Square};
use logic::notation::{MoveFormat, write_line, write_move};
use logic::variants::{AnyPosition, Position};

pub fn san(position: &AnyPosition, mv: Move) -> String {
    write_move(&mut position.clone(), mv, MoveFormat::San)
}

/// The number and side of the move that comes `plies` after `position`.
pub fn turn(position: &AnyPosition, plies: usize) -> (usize, Color) {
    let ply = position.side_to_move().index() + plies;
    (position.move_number() + ply / 2, Color::ALL[ply % 2])
}

/// Numbered moves: `12... Nf6 13. e5 Nd5`.
pub fn line(position: &AnyPosition, moves: &[Move]) -> String {
    numbered(position, moves).collect::<Vec<_>>().join(" ")
}

/// The moves of [`line()`], one at a time.
pub fn numbered(position: &AnyPosition, moves: &[Move]) -> impl Iterator<Item = String> {
    let texts = write_line(&mut position.clone(), moves, MoveFormat::San).into_iter().enumerate();
    texts.map(|(plies, text)| match turn(position, plies) {
        (number, Color::White) => format!("{number}. {text}"),
        (number, Color::Black) if plies == 0 => format!("{number}... {text}"),
        _ => text,
    })
}

/// Where a move's arrow ends. A king that castles by a step or less points at its partner instead.
pub fn pointed_at(position: &AnyPosition, mv: Move) -> Square {
    Some(position.destination(mv)).filter(|&to| mv.from().distance(to) > 1).unwrap_or(mv.to())
}

/// A tag's value, unless it only says that it is unknown.
pub fn known_tag<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record.tag(name).filter(|value| value.contains(|letter| !matches!(letter, '?' | '.' | '-' | ' ')))
}

/// `Morphy – Anderssen`, if either is known.
pub fn players(record: &Record) -> Option<String> {
    let (white, black) = (known_tag(record, "White"), known_tag(record, "Black"));
    white.or(black).map(|_| format!("{} – {}", white.unwrap_or("?"), black.unwrap_or("?")))
}

/// Turns the score of the side to move into White's.
pub fn for_white(score: Score, side: Color) -> Score {
    side.pick(score, -score)
}

/// The expected score of the game for an evaluation, from 0 to 1.
pub fn winning_chances(score: Score) -> f64 {
    WinRateModel::HUMAN.win_rate(score)
}
