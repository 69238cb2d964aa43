//! Octad's three castlings. The king steps once towards its partner, which takes the king's square.

use crate::generators::{Masks, MoveSink, Wanted, attacks};
use crate::models::{Bitboard, Board, Color, Kind, Move, MoveKind, Square};
use crate::variants::{CastlingName, CastlingRules};

pub(super) const RULES: CastlingRules = CastlingRules {
    all_rights: "NCFncf",
    field_form: "a set of castling rights (letters of NCFncf, in that order)",
    read_rights: |field, _| read_rights(field),
    write_rights: |rights, _| {
        RIGHTS.iter().filter(|(_, partner)| rights.contains(*partner)).map(|(letter, _)| letter).collect()
    },
    destinations,
    name: |_, partner| NAMES[RIGHTS.iter().position(|right| right.1 == partner).unwrap_or(2) % 3],
    help: "Castle with O (the knight), O-O (the close pawn) or O-O-O (the far pawn).\n",
};

/// Each right's letter in OFEN, and where its partner starts. Black's army is White's rotated by 180 degrees.
const RIGHTS: [(char, Square); 6] = [
    ('N', Square::new(0, 0)),
    ('C', Square::new(2, 0)),
    ('F', Square::new(3, 0)),
    ('n', Square::new(3, 3)),
    ('c', Square::new(1, 3)),
    ('f', Square::new(0, 3)),
];
/// In the order of a side's [`RIGHTS`]: with the knight, the pawn beside the king, and the pawn in the corner.
const NAMES: [CastlingName; 3] = [
    CastlingName { san: "O", word: "near" },
    CastlingName { san: "O-O", word: "centre" },
    CastlingName { san: "O-O-O", word: "far" },
];

fn read_rights(field: &str) -> Option<Bitboard> {
    let mut remaining = RIGHTS.into_iter();
    let letters = if field == "-" { "" } else { field };
    letters.chars().map(|letter| remaining.find(|right| right.0 == letter).map(|right| right.1)).collect()
}

/// The partners that are at home together with their king.
pub(super) fn possible_rights(board: &Board) -> Bitboard {
    let mut rights = Bitboard::EMPTY;
    for (side, partners) in Color::ALL.into_iter().zip(RIGHTS.chunks(3)) {
        if board.king(side) == side.pick(Square::new(1, 0), Square::new(2, 3)) {
            for (&(_, square), kind) in partners.iter().zip([Kind::Knight, Kind::Pawn, Kind::Pawn]) {
                rights |= board.pieces(side, kind) & square.bitboard();
            }
        }
    }
    rights
}

#[inline]
pub(super) fn destinations(king: Square, partner: Square) -> (Square, Square) {
    (king.offset(if partner > king { 1 } else { -1 }), king)
}

#[inline(always)]
pub(super) fn generate(masks: &Masks, rights: Bitboard, sink: &mut impl MoveSink) {
    if masks.wanted == Wanted::Noisy || masks.safety.checkers.any() {
        return;
    }
    for partner in rights & masks.board.color(masks.us) {
        let (king_to, _) = destinations(masks.king, partner);
        let occupied = masks.occupied ^ partner.bitboard();
        if !occupied.contains(king_to)
            && attacks::attackers(masks.board, king_to, !masks.us, occupied).is_empty()
        {
            sink.single(Move::new(masks.king, partner, MoveKind::Castle));
        }
    }
}
