//! Stage 2: the squares that pieces attack. A shift moves a whole set at once, be it one knight or two.

use super::pawn;
use crate::models::{Bitboard, Color, Kind, Position, Step, shift};

const STRAIGHT: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
const JUMPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The squares that `pieces` of one color and kind attack, whoever stands on them.
pub fn of(color: Color, kind: Kind, pieces: Bitboard, occupied: Bitboard) -> Bitboard {
    match kind {
        Kind::Pawn => pawn::attacks(color, pieces),
        Kind::Knight => leap(pieces, &JUMPS),
        Kind::Bishop => slide(pieces, &DIAGONAL, occupied),
        Kind::Rook => slide(pieces, &STRAIGHT, occupied),
        Kind::Queen => slide(pieces, &DIAGONAL, occupied) | slide(pieces, &STRAIGHT, occupied),
        Kind::King => leap(pieces, &DIAGONAL) | leap(pieces, &STRAIGHT),
    }
}

/// Takes each step once.
fn leap(pieces: Bitboard, steps: &[Step]) -> Bitboard {
    steps.iter().fold(0, |attacked, &step| attacked | shift(pieces, step))
}

/// Repeats each step up to the edge of the board, or up to and including the first piece.
fn slide(pieces: Bitboard, steps: &[Step], occupied: Bitboard) -> Bitboard {
    let mut attacked = 0;
    for &step in steps {
        let mut front = shift(pieces, step);
        while front != 0 {
            attacked |= front;
            front = shift(front & !occupied, step);
        }
    }
    attacked
}

/// Whether the `attacker` attacks any of the `squares`.
pub fn is_attacked(position: &Position, squares: Bitboard, attacker: Color) -> bool {
    // Attacks go both ways: if our knight on these squares would attack a knight, that knight attacks them.
    Kind::ALL.into_iter().any(|kind| {
        let sources = of(attacker.opponent(), kind, squares, position.occupied());
        sources & position.pieces(attacker, kind) != 0
    })
}

pub fn is_in_check(position: &Position, color: Color) -> bool {
    is_attacked(position, position.pieces(color, Kind::King), color.opponent())
}
