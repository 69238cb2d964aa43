//! The names of the games, and the facts about each that need no position.

use crate::models::Bitboard;
use std::{fmt, str::FromStr};

/// One of the games that Dyad plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Standard chess.
    #[default]
    Chess,
    /// Chess from a shuffled back rank.
    Chess960,
    /// Chess in which the third check also wins.
    ThreeCheck,
    /// Chess on a 4x4 board, with three kinds of castling.
    Octad,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Variant] = &[Variant::Chess, Variant::Chess960, Variant::ThreeCheck, Variant::Octad];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Chess => "chess",
            Variant::Chess960 => "chess960",
            Variant::ThreeCheck => "3check",
            Variant::Octad => "octad",
        }
    }

    /// The number of files, which is also the number of ranks.
    #[inline]
    pub const fn size(self) -> u8 {
        if matches!(self, Variant::Octad) { 4 } else { 8 }
    }

    /// The squares in play. A small board lies in the a1 corner of the big one.
    #[inline]
    pub const fn area(self) -> Bitboard {
        if matches!(self, Variant::Octad) { Bitboard(0x0F0F_0F0F) } else { Bitboard::FULL }
    }

    /// After how many moves a side without progress the game is drawn.
    #[inline]
    pub const fn move_rule(self) -> u8 {
        if matches!(self, Variant::Octad) { 25 } else { 50 }
    }

    /// The first position, as FEN or OFEN. For Chess960 it is the standard array.
    pub const fn start_fen(self) -> &'static str {
        match self {
            Variant::Chess | Variant::Chess960 => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            Variant::ThreeCheck => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1",
            Variant::Octad => "ppkn/4/4/NKPP w NCFncf - 0 1",
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that belongs to none of our variants.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant {0:?}; the variants are chess, chess960, 3check and octad")]
pub struct UnknownVariant(pub String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Takes the names that GUIs and PGN tags use, whatever their case, spaces and hyphens.
    fn from_str(name: &str) -> Result<Variant, UnknownVariant> {
        let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
        match letters.to_lowercase().as_str() {
            "chess" | "normal" | "standard" | "classical" | "fromposition" => Ok(Variant::Chess),
            "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom" => Ok(Variant::Chess960),
            "3check" | "threecheck" => Ok(Variant::ThreeCheck),
            "octad" => Ok(Variant::Octad),
            _ => Err(UnknownVariant(name.to_string())),
        }
    }
}
