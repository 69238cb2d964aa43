//! The names of the variants, and the facts about each that need no position.

use super::{CastlingName, Description, chess, crazyhouse, octad, three_check};
use crate::models::{Bitboard, Move};
use std::str::FromStr;

/// One of the variants that Dyad plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", self.name())]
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
    /// Chess in which captured pieces change sides, and can be dropped back onto the board.
    Crazyhouse,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Variant] =
        &[Variant::Chess, Variant::Chess960, Variant::ThreeCheck, Variant::Octad, Variant::Crazyhouse];

    /// Returned by value, so that the compiler folds each field into a constant for a known variant.
    #[inline(always)]
    pub(crate) const fn description(self) -> Description {
        match self {
            Variant::Chess => chess::CHESS,
            Variant::Chess960 => chess::CHESS960,
            Variant::ThreeCheck => three_check::THREE_CHECK,
            Variant::Octad => octad::OCTAD,
            Variant::Crazyhouse => crazyhouse::CRAZYHOUSE,
        }
    }

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        self.description().name
    }

    /// The name for people, such as "Three-check".
    pub const fn title(self) -> &'static str {
        self.description().title
    }

    /// The value of PGN's `Variant` tag. Standard chess has none.
    pub fn pgn_tag(self) -> Option<&'static str> {
        (self != Variant::Chess).then(|| self.title())
    }

    /// The name in CECP's `variant` command.
    pub const fn cecp_name(self) -> &'static str {
        self.description().cecp_name
    }

    /// The number of files, which is also the number of ranks.
    #[inline(always)]
    pub const fn size(self) -> u8 {
        self.description().size
    }

    /// The squares in play. A small board lies in the a1 corner of the big one.
    #[inline(always)]
    pub const fn area(self) -> Bitboard {
        let missing = 8 - self.size();
        Bitboard(((0xFF >> missing) * Bitboard::file(0).0) >> (8 * missing))
    }

    /// The N of the N-move rule: the moves by each side without progress that draw the game.
    #[inline(always)]
    pub const fn move_rule(self) -> u8 {
        self.description().move_rule
    }

    /// The start position, as FEN or OFEN. For Chess960 it is the standard array.
    pub const fn start_fen(self) -> &'static str {
        self.description().start_fen
    }

    /// True if each game has a random start position, and castling is written as king takes rook.
    pub const fn is_shuffled(self) -> bool {
        self.description().is_shuffled
    }

    /// True if a number of checks wins the game.
    #[inline(always)]
    pub const fn counts_checks(self) -> bool {
        self.description().counts_checks
    }

    /// True if captured pieces change sides, and can be dropped back onto the board.
    #[inline(always)]
    pub const fn has_drops(self) -> bool {
        self.description().has_drops
    }

    /// True if having to move is often a disadvantage, which makes null move pruning unsound.
    #[inline(always)]
    pub const fn is_zugzwang_common(self) -> bool {
        self.description().is_zugzwang_common
    }

    /// FEN's castling field with every right. Reading it keeps those whose pieces are at home.
    pub const fn all_castling_rights(self) -> &'static str {
        self.description().castling.all_rights
    }

    /// What `mv` is called, if it castles.
    pub fn castling_name(self, mv: Move) -> Option<CastlingName> {
        mv.is_castle().then(|| (self.description().castling.name)(mv.from(), mv.to()))
    }

    /// A line that tells a chess player how to type this variant's castling. It is empty if they know.
    pub const fn castling_help(self) -> &'static str {
        self.description().castling.help
    }
}

/// A name that belongs to none of our variants.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant {0:?}; the variants are {names}", names = all_names())]
pub struct UnknownVariant(pub String);

fn all_names() -> String {
    let names: Vec<&str> = Variant::ALL.iter().map(|variant| variant.name()).collect();
    format!("{} and {}", names[..names.len() - 1].join(", "), names[names.len() - 1])
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Takes the names that GUIs and PGN tags use, whatever their case, spaces and hyphens.
    fn from_str(name: &str) -> Result<Variant, UnknownVariant> {
        let letters = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let is_named = |variant: &Variant| {
            let Description { name, cecp_name, aliases, .. } = variant.description();
            [name, cecp_name].iter().chain(aliases).any(|&known| known == letters)
        };
        Variant::ALL.iter().copied().find(is_named).ok_or_else(|| UnknownVariant(name.to_string()))
    }
}
