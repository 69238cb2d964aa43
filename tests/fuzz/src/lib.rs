//! What the fuzz targets demand of whatever a parser accepts.

mod conversation;

pub use conversation::converse;

use logic::notation::{MoveFormat, read_move, write_move};
use logic::variants::{AnyPosition, Position, Variant};

const FORMATS: [MoveFormat; 5] = [
    MoveFormat::Coordinates,
    MoveFormat::KingTakesRook,
    MoveFormat::Legs,
    MoveFormat::San,
    MoveFormat::LongAlgebraic,
];

/// Reads a position. A refusal must have words, and a position must be sound.
pub fn read_position(variant: Variant, text: &str) {
    match AnyPosition::from_fen(variant, text) {
        Ok(position) => check_position(&position),
        Err(error) => assert_ne!(error.to_string(), ""),
    }
}

/// The position survives being written and read. So does a move of it, and the position after that.
pub fn check_position(position: &AnyPosition) {
    check_fen(position);
    let mut next = position.clone();
    // The position picks its own move, so that a fault can be replayed.
    let Some(mv) = fastrand::Rng::with_seed(position.key()).choice(position.legal_moves()) else { return };
    for format in FORMATS {
        let text = write_move(&mut next, mv, format);
        assert_eq!(read_move(position, &text), Ok(mv), "{text} in {}", position.fen());
    }
    next.make(mv);
    check_fen(&next);
    next.unmake();
    assert_eq!(&next, position);
}

fn check_fen(position: &AnyPosition) {
    let fen = position.fen();
    let again =
        AnyPosition::from_fen(position.variant(), &fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    assert_eq!((again.fen(), again.key()), (fen, position.key()));
}
