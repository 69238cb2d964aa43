//! The hash table's key. It holds the whole position and the depth, so collisions are impossible.

use logic::models::{Color, Kind, Pockets};
use logic::variants::{AnyPosition, Position};

/// Everything that the count depends on.
pub(super) struct PerftKey {
    pub words: [u64; PerftKey::WORDS],
    pub depth: u8,
    /// Only selects the bucket.
    pub hash: u64,
}

impl PerftKey {
    pub const WORDS: usize = 6;

    pub fn new(position: &AnyPosition, depth: u8) -> PerftKey {
        let board = position.board();
        let [pawns, knights, bishops, rooks, queens, kings] = Kind::ALL.map(|kind| board.kind(kind).0);
        let [white_checks, black_checks] = position.checks_to_win().unwrap_or_default();
        let in_hand = if position.variant().has_drops() { pockets_and_promoted(position) } else { 0 };
        let en_passant = position.en_passant().map_or(u8::MAX, |square| square.index() as u8);
        let (variant, side) = (position.variant() as u8, position.side_to_move() as u8);
        let words = [
            // Each piece type has its own combination of bits in these three bitboards.
            knights | rooks | queens,
            bishops | queens | kings,
            pawns | knights | kings,
            board.color(Color::White).0,
            // The pockets go in the bits that crazyhouse leaves unused: the middle ranks here, and the top bytes below.
            position.castling_rights().0 | (in_hand as u64) << 16 >> 8,
            u64::from_le_bytes([depth, variant, side, en_passant, white_checks, black_checks, 0, 0])
                | ((in_hand >> 48) as u64) << 32,
        ];
        PerftKey { words, depth, hash: position.key() ^ u64::from(depth).wrapping_mul(0x9E37_79B9_7F4A_7C15) }
    }
}

/// A bit for each piece, set if it is promoted, and then each count in hand in unary. With at most 62 pieces
/// besides the kings and ten counts, that is 72 bits.
fn pockets_and_promoted(position: &AnyPosition) -> u128 {
    let board = position.board();
    let mut bits = 0;
    for square in board.occupied() & !board.kind(Kind::King) {
        bits = bits << 1 | u128::from(position.promoted().contains(square));
    }
    for piece in Pockets::pieces() {
        bits = (bits << 1 | 1) << position.pocket(piece.color(), piece.kind());
    }
    bits
}
