//! The constants that each variant fills in. [`Variant`](super::Variant) has a documented getter for most of them.

use super::{AnyPosition, Setup, SetupError};
use crate::models::{Bitboard, Board, Square};

/// All that shared code needs to know about a variant.
pub(crate) struct Description {
    pub name: &'static str,
    pub title: &'static str,
    pub cecp_name: &'static str,
    /// Further names that are read, in lower case and without punctuation.
    pub aliases: &'static [&'static str],
    pub start_fen: &'static str,
    pub size: u8,
    /// The rank on which White's pawns start, from 0.
    pub pawn_rank: u8,
    pub move_rule: u8,
    pub castling: &'static CastlingRules,
    pub is_shuffled: bool,
    /// Repetition and the move rule end a game only when a player claims them.
    pub draws_need_claim: bool,
    pub counts_checks: bool,
    pub has_drops: bool,
    /// XBoard does not know its castling and en passant, and needs them in two legs.
    pub has_two_leg_moves: bool,
    pub is_zugzwang_common: bool,
    /// Validates a setup under the variant's rules.
    pub assemble: fn(Setup) -> Result<AnyPosition, SetupError>,
}

/// How a variant castles, and how that is written.
pub(crate) struct CastlingRules {
    pub all_rights: &'static str,
    /// What the FEN field must be, for an error message.
    pub field_form: &'static str,
    /// The partners that a FEN field names, or `None` if it is malformed.
    pub read_rights: fn(&str, &Board) -> Option<Bitboard>,
    pub write_rights: fn(Bitboard, &Board) -> String,
    /// The destination squares of a king and its partner.
    pub destinations: fn(Square, Square) -> (Square, Square),
    /// The name of a king's castling with a partner.
    pub name: fn(Square, Square) -> CastlingName,
    pub help: &'static str,
}

/// What one way of castling is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CastlingName {
    /// `O`, `O-O` or `O-O-O`.
    pub san: &'static str,
    /// "short" or "long", or Octad's "near", "centre" or "far".
    pub word: &'static str,
}
