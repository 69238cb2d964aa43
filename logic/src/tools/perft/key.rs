//! What the hash table knows a count by: the whole position and the depth, so two counts cannot be confused.

use crate::models::{Color, Kind};
use crate::rules::variants::{AnyPosition, Position};

/// All that decides a count.
pub(super) struct Key {
    pub words: [u64; Key::WORDS],
    pub depth: u8,
    /// It decides only where the key is looked for.
    pub hash: u64,
}

impl Key {
    pub const WORDS: usize = 6;

    pub fn new(position: &AnyPosition, depth: u8) -> Key {
        let board = position.board();
        let [pawns, knights, bishops, rooks, queens, kings] = Kind::ALL.map(|kind| board.kind(kind).0);
        let [white_checks, black_checks] = match position {
            AnyPosition::ThreeCheck(position) => Color::ALL.map(|side| position.checks_left(side)),
            _ => [0; 2],
        };
        let en_passant = position.en_passant().map_or(u8::MAX, |square| square.index() as u8);
        let (variant, side) = (position.variant() as u8, position.side_to_move() as u8);
        let words = [
            // Each kind of piece is in a different choice of these three sets.
            knights | rooks | queens,
            bishops | queens | kings,
            pawns | knights | kings,
            board.color(Color::White).0,
            position.castling_rights().0,
            u64::from_le_bytes([depth, variant, side, en_passant, white_checks, black_checks, 0, 0]),
        ];
        Key { words, depth, hash: position.key() ^ u64::from(depth).wrapping_mul(0x9E37_79B9_7F4A_7C15) }
    }
}
