//! A position as someone describes it, before the rules have checked it.

use super::Position;
use crate::generators::{KingSafety, attacks};
use crate::models::{Bitboard, Board, Color, Kind, Pockets, Square};
use crate::state::{Record, State};
use crate::update::zobrist;

/// The parts of a position, unchecked. Each variant's `from_setup` turns them into a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Where the pieces stand.
    pub board: Board,
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The pieces that may castle with their king. Rights that the board contradicts are dropped.
    pub castling_rights: Bitboard,
    /// The square that a pawn has just skipped. It is dropped if the board contradicts it.
    pub en_passant: Option<Square>,
    /// Plies since the last progress.
    pub halfmove_clock: u16,
    /// The number of the next move, from 1.
    pub move_number: u32,
    /// Castling rights that only Chess960 has are meant, and make the position one of Chess960.
    pub may_be_chess960: bool,
    /// In three-check, the checks that White and Black still need.
    pub checks_left: [u8; 2],
    /// In crazyhouse, the pieces in hand.
    pub pockets: Pockets,
    /// In crazyhouse, the pieces that were once pawns.
    pub promoted: Bitboard,
}

/// Why a [`Setup`] is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king, or several.
    #[error("{0} has {1} kings")]
    Kings(Color, u32),
    /// A pawn is on a rank where it cannot stand.
    #[error("a pawn cannot stand on {0}")]
    MisplacedPawn(Square),
    /// A piece is outside the variant's board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The side that has just moved is in check.
    #[error("{0} is in check but not on move")]
    WaitingSideInCheck(Color),
    /// A king is never captured, so no pocket holds one.
    #[error("{0} has a king in its pocket")]
    KingInPocket(Color),
    /// The board and the pockets hold more pieces than there are squares.
    #[error("the board and the pockets hold more than the 64 pieces that the game has room for")]
    TooManyPieces,
    /// A square is marked as promoted, but holds nothing that a pawn can become.
    #[error("{0} is marked as promoted, but holds no queen, rook, bishop or knight")]
    NotPromotable(Square),
}

impl Setup {
    /// A board with no rights and fresh counters.
    pub fn new(board: Board, side_to_move: Color) -> Setup {
        Setup {
            board,
            side_to_move,
            castling_rights: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
            may_be_chess960: true,
            checks_left: [3; 2],
            pockets: Pockets::default(),
            promoted: Bitboard::EMPTY,
        }
    }

    /// The parts of an existing position, without its history.
    pub fn of(position: &impl Position) -> Setup {
        Setup {
            board: position.board().clone(),
            side_to_move: position.side_to_move(),
            castling_rights: position.castling_rights(),
            en_passant: position.en_passant(),
            halfmove_clock: position.halfmove_clock(),
            move_number: position.move_number().try_into().unwrap_or(u32::MAX),
            may_be_chess960: true,
            checks_left: position.checks_to_win().unwrap_or([3; 2]),
            pockets: position.pockets().copied().unwrap_or_default(),
            promoted: position.promoted(),
        }
    }

    /// The checks that every variant makes. `misplaced_pawns` are those on ranks that it forbids.
    pub(super) fn check(&self, area: Bitboard, misplaced_pawns: Bitboard) -> Result<(), SetupError> {
        let (board, us) = (&self.board, self.side_to_move);
        if let Some(square) = (board.occupied() & !area).first() {
            return Err(SetupError::OffBoard(square));
        }
        for side in Color::ALL {
            match board.pieces(side, Kind::King).len() {
                1 => {}
                kings => return Err(SetupError::Kings(side, kings)),
            }
        }
        if let Some(square) = misplaced_pawns.first() {
            return Err(SetupError::MisplacedPawn(square));
        }
        if attacks::attackers(board, board.king(!us), us, board.occupied()).any() {
            return Err(SetupError::WaitingSideInCheck(!us));
        }
        Ok(())
    }

    /// True if an enemy pawn can just have skipped `square`, given the rank that its double steps skip.
    pub(super) fn was_just_skipped(&self, square: Square, skipped_rank: Bitboard) -> bool {
        let forward = self.side_to_move.forward();
        let vacated = square.bitboard() | square.offset(forward).bitboard();
        skipped_rank.contains(square)
            && (self.board.occupied() & vacated).is_empty()
            && self.board.pieces(!self.side_to_move, Kind::Pawn).contains(square.offset(-forward))
    }

    pub(super) fn into_record(self) -> Record {
        let mut state = State {
            key: 0,
            safety: KingSafety::of(&self.board, self.side_to_move),
            castling_rights: self.castling_rights,
            en_passant: self.en_passant,
            side_to_move: self.side_to_move,
            halfmove_clock: self.halfmove_clock,
            repeatable_plies: 0,
        };
        state.key = zobrist::key(&self.board, &state);
        let first_ply = 2 * (self.move_number.max(1) as usize - 1) + self.side_to_move.index();
        Record { board: self.board, state, history: Vec::new(), first_ply }
    }
}
