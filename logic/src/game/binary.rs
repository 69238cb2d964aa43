//! Boards and positions as bytes, and a hash of those bytes.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 1, 1 | The version (1), and the board's size (4 or 8) |
//! | 8 or 32 | Four bits a square from a1 on, the low half first: 0, or 1 + [`Piece::index`]. A board ends here. |
//! | 1, 1 | The variant's place in `VARIANTS`, and the side to move |
//! | 1, 1 | White's and Black's castling rights, a bit for each partner's file |
//! | 1 | The en passant square, or 255 |
//! | 1, 1 | The checks that White and Black still need in three-check, or zeros |
//! | 5, 5, 8 | Only with drops: White's and Black's pockets from pawn to queen, and the promoted pieces' bitboard |
//! | 2, 4 | The halfmove clock and the move number, little-endian |

use super::Layout;
use crate::models::{Bitboard, Board, Color, Piece, Pockets, Square};
use crate::variants::{AnyPosition, Position, Setup, SetupError, Variant};
use bytemuck::Contiguous;

const VERSION: u8 = 1;
/// A variant's code is its place here, so new ones go at the end.
const VARIANTS: [Variant; 5] =
    [Variant::Chess, Variant::Chess960, Variant::ThreeCheck, Variant::Octad, Variant::Crazyhouse];
const NO_SQUARE: u8 = 0xFF;
/// The halfmove clock and the move number, which come last.
const COUNTER_BYTES: usize = 6;

/// Why bytes are not a valid board or position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BinaryError {
    /// They were written in another version of the format.
    #[error("the bytes are in format version {0}, and only version {VERSION} can be read")]
    Version(u8),
    /// There are too few or too many.
    #[error("there are too few or too many bytes")]
    Length,
    /// A field holds a value that is never written.
    #[error("the bytes hold no valid {0}")]
    Field(&'static str),
    /// The rules do not allow the position.
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

fn squares(size: u8) -> impl Iterator<Item = Square> {
    (0..size * size).map(move |number| Square::new(number % size, number / size))
}

impl Layout {
    /// The binary form: 10 bytes for Octad and 34 for chess.
    pub fn to_bytes(&self) -> Vec<u8> {
        let code = |square| self.board.piece_on(square).map_or(0, |piece| piece.index() as u8 + 1);
        let codes: Vec<u8> = squares(self.size).map(code).collect();
        [VERSION, self.size].into_iter().chain(codes.chunks(2).map(|pair| pair[0] | pair[1] << 4)).collect()
    }

    /// Reads what [`Layout::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Layout, BinaryError> {
        match read_layout(bytes)? {
            (layout, []) => Ok(layout),
            _ => Err(BinaryError::Length),
        }
    }
}

/// Reads a board, and returns it with the bytes that follow it.
fn read_layout(bytes: &[u8]) -> Result<(Layout, &[u8]), BinaryError> {
    let (size, rest) = match *bytes {
        [VERSION, size @ (4 | 8), ref rest @ ..] => (size, rest),
        [VERSION] | [] => return Err(BinaryError::Length),
        [VERSION, ..] => return Err(BinaryError::Field("board size")),
        [version, ..] => return Err(BinaryError::Version(version)),
    };
    let (pairs, rest) = rest.split_at_checked(usize::from(size * size / 2)).ok_or(BinaryError::Length)?;
    let codes = pairs.iter().flat_map(|pair| [pair & 15, pair >> 4]);
    let mut board = Board::EMPTY;
    for (square, code) in squares(size).zip(codes).filter(|&(_, code)| code != 0) {
        board.set(square, Some(Piece::from_integer(code - 1).ok_or(BinaryError::Field("piece"))?));
    }
    Ok((Layout { board, size }, rest))
}

/// Takes the next `N` bytes off the front.
fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], BinaryError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(BinaryError::Length)?;
    *bytes = rest;
    Ok(*taken)
}

impl AnyPosition {
    /// The binary form, which holds all that the FEN does: 23 bytes for Octad, 47 for chess and 65 for crazyhouse.
    ///
    /// ```
    /// use logic::variants::{AnyPosition, Variant};
    /// let start = AnyPosition::start(Variant::Octad);
    /// assert_eq!(AnyPosition::from_bytes(&start.to_bytes()), Ok(start));
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let (setup, variant) = (Setup::of(self), self.variant());
        let rights = setup.castling_rights.0.to_le_bytes();
        let mut bytes = self.layout().to_bytes();
        bytes.push(VARIANTS.iter().take_while(|&&earlier| earlier != variant).count() as u8);
        bytes.push(setup.side_to_move.index() as u8);
        bytes.extend([rights[0], rights[usize::from(variant.size()) - 1]]);
        bytes.push(setup.en_passant.map_or(NO_SQUARE, |square| square.index() as u8));
        bytes.extend(self.checks_to_win().unwrap_or([0, 0]));
        if let Some(pockets) = self.pockets() {
            bytes.extend(Pockets::pieces().map(|piece| pockets.count(piece)));
            bytes.extend(self.promoted().0.to_le_bytes());
        }
        bytes.extend(setup.halfmove_clock.to_le_bytes());
        bytes.extend(setup.move_number.to_le_bytes());
        bytes
    }

    /// Reads what [`AnyPosition::to_bytes`] wrote, and refuses any other bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<AnyPosition, BinaryError> {
        let (layout, mut rest) = read_layout(bytes)?;
        let [variant, side, white_rights, black_rights, skipped, checks_left @ ..] = take::<7>(&mut rest)?;
        let variant = VARIANTS.get(usize::from(variant)).filter(|variant| variant.size() == layout.size);
        let variant = variant.ok_or(BinaryError::Field("variant"))?;
        let (mut pockets, mut promoted) = (Pockets::default(), Bitboard::EMPTY);
        if variant.has_drops() {
            Pockets::pieces()
                .zip(take::<10>(&mut rest)?)
                .for_each(|(piece, count)| pockets.set(piece, count));
            promoted = Bitboard(u64::from_le_bytes(take(&mut rest)?));
        }
        let counters: [u8; COUNTER_BYTES] = rest.try_into().map_err(|_| BinaryError::Length)?;
        let [clock_low, clock_high, move_number @ ..] = counters;
        let setup = Setup {
            side_to_move: *Color::ALL.get(usize::from(side)).ok_or(BinaryError::Field("side to move"))?,
            castling_rights: Bitboard(
                u64::from(white_rights) | u64::from(black_rights) << (8 * (layout.size - 1)),
            ),
            en_passant: (skipped != NO_SQUARE).then(|| Square::from_index(skipped.into())),
            halfmove_clock: u16::from_le_bytes([clock_low, clock_high]),
            move_number: u32::from_le_bytes(move_number),
            checks_left,
            pockets,
            promoted,
            may_be_chess960: true,
            board: layout.board,
        };
        if variant.counts_checks() && checks_left == [0, 0] {
            return Err(BinaryError::Field("count of checks"));
        }
        let position = (variant.description().assemble)(setup)?;
        // A setup silently drops impossible rights, but here they can only mean corruption.
        (position.to_bytes() == bytes).then_some(position).ok_or(BinaryError::Field("rights or counters"))
    }

    /// A hash of the position without its clocks, for use as a database key. It changes only with the
    /// version of the binary form, and is not meant to withstand forgery.
    ///
    /// ```
    /// use logic::variants::{AnyPosition, Variant};
    /// let hash = |text| AnyPosition::from_fen(Variant::Octad, text).unwrap().hash128();
    /// assert_eq!(hash("3k/4/4/KR2 w - - 0 1"), hash("3k/4/4/KR2 w - - 12 30"));
    /// assert_ne!(hash("3k/4/4/KR2 w - - 0 1"), hash("3k/4/4/KR2 b - - 0 1"));
    /// ```
    pub fn hash128(&self) -> u128 {
        /// The golden ratio's bits, made odd so that multiplying loses nothing.
        const MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
        let bytes = self.to_bytes();
        bytes[..bytes.len() - COUNTER_BYTES].iter().fold(0, |hash, &byte| {
            let product = (hash ^ u128::from(byte)).wrapping_mul(MULTIPLIER);
            product ^ product >> 64
        })
    }
}
