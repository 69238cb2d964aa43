//! A table's material signature: the pieces besides the kings, and each pawn's rank. Only zeroing moves change it.

use logic::models::{Color, Kind, Piece};
use logic::octad_book::board::{PackedBoard, set_bits};

/// A side's piece classes: pawns on its first, second and third rank, then knight, bishop, rook and queen.
const CLASSES: u8 = 7;
const PAWN_CLASSES: u8 = 3;
/// The first of Black's slots.
const BLACK: u8 = 8;

/// A four-bit count for each class, White's in the low half. White is the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signature(u64);

fn slots() -> impl Iterator<Item = u8> {
    (0..CLASSES).chain(BLACK..BLACK + CLASSES)
}

/// The piece that a slot counts, and the squares where it can stand.
fn describe(slot: u8) -> (Piece, u16) {
    let (class, color) = (slot % BLACK, Color::ALL[usize::from(slot / BLACK)]);
    match class.checked_sub(PAWN_CLASSES) {
        Some(piece) => (Piece::new(color, Kind::ALL[usize::from(piece) + 1]), u16::MAX),
        None => (Piece::new(color, Kind::Pawn), 15 << (4 * color.pick(class, 3 - class))),
    }
}

impl Signature {
    #[inline]
    pub fn of(board: PackedBoard) -> Signature {
        board.pieces().fold(Signature(0), |material, (square, piece)| {
            let (first, rank) = piece.color().pick((0, square / 4), (BLACK, 3 - square / 4));
            material.plus(
                first + if piece.kind() == Kind::Pawn { rank } else { piece.kind() as u8 + PAWN_CLASSES - 1 },
            )
        })
    }

    /// Every signature with this number of pieces, kings included, in a fixed order.
    pub fn all(pieces: u32) -> Vec<Signature> {
        (2..pieces).fold(vec![Signature(0)], |fewer, _| {
            let mut more: Vec<_> =
                fewer.iter().flat_map(|smaller| slots().map(|slot| smaller.plus(slot))).collect();
            more.sort_unstable();
            more.dedup();
            more
        })
    }

    #[inline]
    fn plus(self, slot: u8) -> Signature {
        Signature(self.0 + (1 << (4 * slot)))
    }

    /// Each piece's slot.
    fn piece_slots(self) -> impl Iterator<Item = u8> {
        slots().flat_map(move |slot| std::iter::repeat_n(slot, (self.0 >> (4 * slot)) as usize & 15))
    }

    /// The same pieces with the other side to move.
    pub fn swap_sides(self) -> Signature {
        Signature(self.0.rotate_left(32))
    }

    /// How many single steps would promote all the pawns. Every pawn move lowers it.
    pub fn pawn_steps(self) -> u8 {
        self.piece_slots().map(|slot| PAWN_CLASSES.saturating_sub(slot % BLACK)).sum()
    }

    /// Its canonical boards, in ascending order.
    pub fn boards(self) -> Vec<PackedBoard> {
        let mut boards = vec![PackedBoard::default()];
        for (piece, squares) in self.piece_slots().map(describe) {
            let add = |&smaller: &PackedBoard| {
                set_bits(squares & !smaller.occupied()).map(move |square| smaller.with(square, piece))
            };
            boards = boards.iter().flat_map(add).collect();
        }
        boards.retain(|&board| board.canonical().0 == board);
        boards.sort_unstable();
        boards.dedup();
        boards.shrink_to_fit();
        boards
    }
}
