//! Slider attacks by walking outwards until something is in the way. The build script shares this file.

use crate::models::{Bitboard, Square};

/// Four directions, each as (files, ranks) per step.
pub(crate) type Steps = [(i8, i8); 4];

pub(crate) const DIAGONAL: Steps = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
pub(crate) const STRAIGHT: Steps = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A bishop's attacks.
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    attacks(from, occupied, DIAGONAL)
}

/// A rook's attacks.
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    attacks(from, occupied, STRAIGHT)
}

/// The squares in one direction, up to and including the first occupied one.
pub(crate) const fn ray(from: Square, occupied: Bitboard, (files, ranks): (i8, i8)) -> Bitboard {
    let (mut reached, mut next) = (0, from.step(files, ranks));
    while let Some(square) = next {
        reached |= square.bitboard().0;
        next = if occupied.contains(square) { None } else { square.step(files, ranks) };
    }
    Bitboard(reached)
}

pub(crate) const fn attacks(from: Square, occupied: Bitboard, [a, b, c, d]: Steps) -> Bitboard {
    Bitboard(
        ray(from, occupied, a).0
            | ray(from, occupied, b).0
            | ray(from, occupied, c).0
            | ray(from, occupied, d).0,
    )
}

/// The squares where a piece changes the attacks. One on a ray's last square hides nothing.
#[allow(dead_code)] // For the build script and the tests.
pub(crate) fn relevant_blockers(from: Square, steps: Steps) -> Bitboard {
    let inner_squares = |step: (i8, i8)| {
        ray(from, Bitboard::EMPTY, step)
            .into_iter()
            .filter(move |square| square.step(step.0, step.1).is_some())
    };
    steps.into_iter().flat_map(inner_squares).collect()
}
