//! Whole positions as text: FEN, with three-check's counters and crazyhouse's pockets, and Octad's OFEN.

pub(crate) mod placement;

use super::chess::castling::write_shredder;
use super::crazyhouse;
use super::three_check::read_checks;
use super::{AnyPosition, Position, Setup, SetupError, Variant};
use crate::models::{Color, Piece, Square};

/// Why a FEN is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("the position is empty")]
    Empty,
    #[error("the board has {found} ranks instead of {wanted}")]
    RankCount { found: usize, wanted: u8 },
    #[error("rank {rank} does not have {wanted} squares")]
    RankLength { rank: u8, wanted: u8 },
    #[error("{0:?} is not a piece")]
    UnknownPiece(char),
    #[error("{text:?} is not {wanted}")]
    Field { text: String, wanted: &'static str },
    #[error("the position has pockets, and {0} has none")]
    Pockets(Variant),
    #[error("the pockets have no closing bracket")]
    UnclosedPockets,
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

fn bad_field(text: &str, wanted: &'static str) -> FenError {
    FenError::Field { text: text.chars().take(20).collect(), wanted }
}

/// Any field after the side to move may be missing: GUIs leave out counters, and xboard even rights.
pub(super) fn read(text: &str, variant: Variant) -> Result<Setup, FenError> {
    let mut words = text.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let first = words.next().ok_or(FenError::Empty)?;
    let (rows, in_hand) = match crazyhouse::fen::split(first) {
        Some(halves) if variant.has_drops() => halves,
        Some(_) if first.ends_with(']') => return Err(FenError::Pockets(variant)),
        None if variant.has_drops() && first.contains('[') => return Err(FenError::UnclosedPockets),
        _ => (first, ""),
    };
    let (board, promoted) = placement::read(rows, variant.size(), variant.has_drops())?;
    let pockets = crazyhouse::fen::read_pockets(in_hand).map_err(FenError::UnknownPiece)?;
    let side = match words.next() {
        None | Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(word) => return Err(bad_field(word, "a side to move (w or b)")),
    };
    let mut setup = Setup::new(board, side);
    let mut next_rights =
        || words.next_if(|word| !word.starts_with(|c: char| c.is_ascii_digit() || c == '+'));
    let castling = next_rights().unwrap_or("-");
    if let Some(word) = next_rights().filter(|&word| word != "-") {
        let square = Square::parse(&word.to_ascii_lowercase());
        setup.en_passant = Some(square.ok_or_else(|| bad_field(word, "an en passant square"))?);
    }
    let (mut checks_left, mut counters) = ([3, 3], 0);
    for word in words {
        if variant.counts_checks() && word.contains('+') {
            checks_left =
                read_checks(word).ok_or_else(|| bad_field(word, "a count of checks (3+3 or +0+0)"))?;
            continue;
        }
        match counters {
            0 => setup.halfmove_clock = word.parse().map_err(|_| bad_field(word, "a halfmove clock"))?,
            1 => setup.move_number = word.parse().map_err(|_| bad_field(word, "a move number"))?,
            _ => return Err(bad_field(word, "part of a position")),
        }
        counters += 1;
    }
    let rules = variant.description().castling;
    setup.castling_rights =
        (rules.read_rights)(castling, &setup.board).ok_or_else(|| bad_field(castling, rules.field_form))?;
    // File letters that standard chess cannot honour, but Chess960 can, are no accident.
    let may_be_chess960 = castling.contains(|letter: char| matches!(letter, 'a'..='h' | 'A'..='H'));
    Ok(Setup { may_be_chess960, checks_left, pockets, promoted, ..setup })
}

impl Variant {
    /// The variant that a FEN's form implies: Octad by its four ranks, three-check by its counters, and
    /// crazyhouse by its pockets.
    pub fn of_fen(fen: &str, otherwise: Variant) -> Variant {
        let first = fen.split_whitespace().next().unwrap_or_default();
        let ranks = first.split('/');
        // A slash after the last rank is a common slip in chess, and a row of digits is one rank too many.
        let in_ninth_row = crazyhouse::fen::split(first).is_some_and(|(_, letters)| {
            !letters.is_empty() && !letters.contains(|c: char| c.is_ascii_digit())
        });
        if ranks.clone().count() == 4 && ranks.clone().all(|rank| rank.len() <= 4 && rank != "8") {
            Variant::Octad
        } else if otherwise == Variant::Chess && (first.contains(['[', '~']) || in_ninth_row) {
            Variant::Crazyhouse
        } else if otherwise == Variant::Chess && fen.contains('+') {
            Variant::ThreeCheck
        } else {
            otherwise
        }
    }
}

impl AnyPosition {
    /// Reads a FEN, X-FEN, Shredder FEN or OFEN, dropping the rights that the board contradicts.
    ///
    /// ```
    /// use logic::variants::{AnyPosition, Variant};
    /// let position = AnyPosition::from_fen(Variant::Chess, "4k3/8/8/8/8/8/8/4K2R w KQkq e6").unwrap();
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// ```
    pub fn from_fen(variant: Variant, text: &str) -> Result<AnyPosition, FenError> {
        Ok((variant.description().assemble)(read(text, variant)?)?)
    }

    /// Writes the position as X-FEN, which is plain FEN for standard chess, or as OFEN.
    pub fn fen(&self) -> String {
        self.fen_with((self.variant().description().castling.write_rights)(
            self.castling_rights(),
            self.board(),
        ))
    }

    /// An unambiguous FEN. In Chess960 it is Shredder FEN, whose castling rights name the rooks' files.
    pub fn fen_for_engines(&self) -> String {
        if !self.variant().is_shuffled() {
            return self.fen();
        }
        self.fen_with(write_shredder(self.castling_rights()))
    }

    fn fen_with(&self, rights: String) -> String {
        let letter = |square| self.board().piece_on(square).map(Piece::letter);
        let rows = placement::write_promoted(self.variant().size(), letter, self.promoted());
        let pockets = self.pockets().map_or(String::new(), |pockets| format!("[{pockets}]"));
        let checks = self.checks_to_win().map_or(String::new(), |[white, black]| format!(" {white}+{black}"));
        format!(
            "{rows}{pockets} {} {} {}{checks} {} {}",
            self.side_to_move().pick('w', 'b'),
            if rights.is_empty() { "-" } else { &rights },
            self.en_passant().map_or("-".to_string(), |square| square.to_string()),
            self.halfmove_clock(),
            self.move_number(),
        )
    }
}
