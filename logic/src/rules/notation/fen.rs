//! Whole positions as text: FEN, with three-check's counters, and Octad's OFEN.

use super::{castling_field, placement};
use crate::models::{Color, Piece, Square};
use crate::rules::variants::{AnyPosition, Chess, Octad, Position, Setup, SetupError, ThreeCheck, Variant};

/// Why a text is no position.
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
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

fn bad_field(text: &str, wanted: &'static str) -> FenError {
    FenError::Field { text: text.chars().take(20).collect(), wanted }
}

/// A FEN's fields, read but not yet held to a variant's rules.
struct Fields<'a> {
    setup: Setup,
    castling: &'a str,
    checks_left: [u8; 2],
}

/// Any field after the side to move may be missing: GUIs leave out counters, and xboard even rights.
fn read_fields(text: &str, variant: Variant) -> Result<Fields<'_>, FenError> {
    let mut words = text.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let board = placement::read(words.next().ok_or(FenError::Empty)?, variant.size())?;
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
        if variant == Variant::ThreeCheck && word.contains('+') {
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
    Ok(Fields { setup, castling, checks_left })
}

/// `3+3` counts the checks left, and `+0+0` those given.
fn read_checks(word: &str) -> Option<[u8; 2]> {
    let left = match *word.as_bytes() {
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [white - b'0', black - b'0'],
        [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [b'3' - white, b'3' - black],
        _ => return None,
    };
    (left != [0, 0]).then_some(left)
}

fn read_chess(Fields { mut setup, castling, .. }: Fields, is_chess960: bool) -> Result<Chess, FenError> {
    setup.castling_rights = castling_field::read_chess(castling, &setup.board)
        .ok_or_else(|| bad_field(castling, "a set of castling rights"))?;
    let chess = Chess::from_setup(setup.clone(), is_chess960)?;
    // File letters that standard chess cannot honour, but Chess960 can, are no accident.
    if castling_field::names_files(castling) {
        let shuffled = Chess::from_setup(setup, true)?;
        if shuffled.castling_rights() != chess.castling_rights() {
            return Ok(shuffled);
        }
    }
    Ok(chess)
}

impl Chess {
    /// Reads a standard FEN. One whose castling rights name other files than a and h gives Chess960.
    pub fn from_fen(text: &str) -> Result<Chess, FenError> {
        read_chess(read_fields(text, Variant::Chess)?, false)
    }
}

impl Octad {
    /// The first position.
    pub fn start() -> Octad {
        Octad::from_ofen(Variant::Octad.start_fen()).expect("the first position is valid")
    }

    /// Reads an OFEN.
    pub fn from_ofen(text: &str) -> Result<Octad, FenError> {
        let Fields { mut setup, castling, .. } = read_fields(text, Variant::Octad)?;
        setup.castling_rights = castling_field::read_octad(castling).ok_or_else(|| {
            bad_field(castling, "a set of castling rights (letters of NCFncf, in that order)")
        })?;
        Ok(Octad::from_setup(setup)?)
    }
}

impl AnyPosition {
    /// A variant's first position.
    pub fn start(variant: Variant) -> AnyPosition {
        AnyPosition::from_fen(variant, variant.start_fen()).expect("the first position is valid")
    }

    /// Reads a FEN, X-FEN, Shredder FEN or OFEN, dropping the rights that the board contradicts.
    ///
    /// ```
    /// use logic::variants::{AnyPosition, Variant};
    /// let position = AnyPosition::from_fen(Variant::Chess, "4k3/8/8/8/8/8/8/4K2R w KQkq e6").unwrap();
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// ```
    pub fn from_fen(variant: Variant, text: &str) -> Result<AnyPosition, FenError> {
        if variant == Variant::Octad {
            return Ok(Octad::from_ofen(text)?.into());
        }
        let fields = read_fields(text, variant)?;
        let checks_left = fields.checks_left;
        let chess = read_chess(fields, variant == Variant::Chess960)?;
        Ok(if variant == Variant::ThreeCheck {
            ThreeCheck::new(chess, checks_left).into()
        } else {
            chess.into()
        })
    }

    /// Writes the position as X-FEN, which is plain FEN for standard chess, or as OFEN.
    pub fn fen(&self) -> String {
        let checks = match self {
            AnyPosition::ThreeCheck(position) => {
                format!(" {}+{}", position.checks_left(Color::White), position.checks_left(Color::Black))
            }
            _ => String::new(),
        };
        format!(
            "{} {} {} {}{checks} {} {}",
            placement::write(self.variant().size(), |square| self
                .board()
                .piece_on(square)
                .map(Piece::letter)),
            self.side_to_move().pick('w', 'b'),
            castling_field::write(self),
            self.en_passant().map_or("-".to_string(), |square| square.to_string()),
            self.halfmove_clock(),
            self.move_number(),
        )
    }
}
