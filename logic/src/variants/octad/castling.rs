//! Octad's three castlings. The king steps once towards its partner, which takes the king's square.

use crate::generators::{Masks, MoveSink, Wanted, attacks};
use crate::models::{Bitboard, Board, Color, Kind, Move, MoveKind, Square};
use crate::variants::{CastlingName, CastlingRules};

pub(super) const RULES: CastlingRules = CastlingRules {
    all_rights: "NCFncf",
    field_form: "a set of castling rights (letters of NCFncf, in that order)",
    read_rights: |field, _| read_rights(field),
    write_rights: |rights, _| {
        lettered_rights().filter(|right| rights.contains(right.1)).map(|right| right.0).collect()
    },
    arrivals,
    name: |king, partner| {
        let castling = OctadCastling::of(Move::new(king, partner, MoveKind::Castle));
        NAMES[castling.unwrap_or(OctadCastling::Far) as usize]
    },
    help: "Castle with O (the knight), O-O (the close pawn) or O-O-O (the far pawn).\n",
};
const NAMES: [CastlingName; 3] = [
    CastlingName { san: "O", word: "near" },
    CastlingName { san: "O-O", word: "centre" },
    CastlingName { san: "O-O-O", word: "far" },
];

/// One of Octad's castlings, named for how far away the partner stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OctadCastling {
    /// With the knight: `O`.
    Near,
    /// With the pawn beside the king: `O-O`.
    Centre,
    /// With the pawn in the corner: `O-O-O`.
    Far,
}

impl OctadCastling {
    /// All three, in the order in which OFEN lists their rights.
    pub const ALL: [OctadCastling; 3] = [OctadCastling::Near, OctadCastling::Centre, OctadCastling::Far];

    /// Which castling an Octad move is, if any.
    pub fn of(mv: Move) -> Option<OctadCastling> {
        let has_partner = |kind: &OctadCastling| Color::ALL.iter().any(|&side| kind.partner(side) == mv.to());
        OctadCastling::ALL.into_iter().find(has_partner).filter(|_| mv.is_castle())
    }

    /// Where the partner starts.
    pub fn partner(self, side: Color) -> Square {
        home(side, [0, 2, 3][self as usize])
    }

    /// The letter of the right in OFEN.
    pub fn letter(self, side: Color) -> char {
        side.pick(['N', 'C', 'F'], ['n', 'c', 'f'])[self as usize]
    }

    /// The move in SAN.
    pub fn san(self) -> &'static str {
        NAMES[self as usize].san
    }
}

/// A back-rank square by its file as White sees it. Black's army is White's after a half turn.
fn home(side: Color, file: u8) -> Square {
    side.pick(Square::new(file, 0), Square::new(3 - file, 3))
}

/// Each right's letter and partner, in OFEN's order.
fn lettered_rights() -> impl Iterator<Item = (char, Square)> {
    Color::ALL
        .into_iter()
        .flat_map(|side| OctadCastling::ALL.map(|kind| (kind.letter(side), kind.partner(side))))
}

fn read_rights(field: &str) -> Option<Bitboard> {
    let mut remaining = lettered_rights();
    let letters = if field == "-" { "" } else { field };
    letters.chars().map(|letter| remaining.find(|right| right.0 == letter).map(|right| right.1)).collect()
}

/// The partners that are at home together with their king.
pub(super) fn possible_rights(board: &Board) -> Bitboard {
    let mut rights = Bitboard::EMPTY;
    for side in Color::ALL.into_iter().filter(|&side| board.king(side) == home(side, 1)) {
        for castling in OctadCastling::ALL {
            let kind = if castling == OctadCastling::Near { Kind::Knight } else { Kind::Pawn };
            rights |= board.pieces(side, kind) & castling.partner(side).bitboard();
        }
    }
    rights
}

#[inline]
pub(super) fn arrivals(king: Square, partner: Square) -> (Square, Square) {
    (king.offset(if partner > king { 1 } else { -1 }), king)
}

#[inline(always)]
pub(super) fn generate(masks: &Masks, rights: Bitboard, sink: &mut impl MoveSink) {
    if masks.wanted == Wanted::Noisy || masks.safety.checkers.any() {
        return;
    }
    for partner in rights & masks.board.color(masks.us) {
        let (king_to, _) = arrivals(masks.king, partner);
        let occupied = masks.occupied ^ partner.bitboard();
        if !occupied.contains(king_to)
            && attacks::attackers(masks.board, king_to, !masks.us, occupied).is_empty()
        {
            sink.single(Move::new(masks.king, partner, MoveKind::Castle));
        }
    }
}
