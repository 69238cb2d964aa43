//! The shape of a move's text, read without looking at any position.

use crate::models::{Kind, Square};
use arrayvec::ArrayVec;

/// What a text says about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern<'a> {
    Pass,
    /// `O`, `O-O` or `O-O-O`.
    Castle(&'static str),
    /// Two coordinate moves with a comma between them.
    Legs(&'a str),
    PieceMove(PieceMove),
    /// `N@f3`, or `@e4` for a pawn.
    Drop(Kind, Square),
}

/// A piece's move to a square. What the text leaves out is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceMove {
    pub kind: Option<Kind>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub to: Square,
    pub promotion: Option<Kind>,
}

/// True if `text` has the form of a move, legal or not. It tells a bare move from an unknown command.
pub fn looks_like_move(text: &str) -> bool {
    read(text).is_some()
}

pub(super) fn read(text: &str) -> Option<Pattern<'_>> {
    let text = strip_marks(text.trim());
    if matches!(text, "--" | "@@@@" | "0000" | "Z0") {
        return Some(Pattern::Pass);
    }
    if let Some((first, second)) = text.split_once(',') {
        return (piece_move(first).is_some() && piece_move(second).is_some()).then_some(Pattern::Legs(text));
    }
    if let Some((piece, square)) = text.split_once('@') {
        return drop(piece, square);
    }
    castle(text).map(Pattern::Castle).or_else(|| piece_move(text).map(Pattern::PieceMove))
}

fn strip_marks(text: &str) -> &str {
    const MARKS: [char; 5] = ['+', '#', '!', '?', ' '];
    let text = text.trim_end_matches(MARKS);
    text.strip_suffix("e.p.").or_else(|| text.strip_suffix("ep")).unwrap_or(text).trim_end_matches(MARKS)
}

/// Word processors turn hyphens into dashes.
fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn castle(text: &str) -> Option<&'static str> {
    let is_ring = |letter| matches!(letter, 'O' | 'o' | '0');
    if !text.starts_with(is_ring)
        || !text.ends_with(is_ring)
        || !text.chars().all(|c| is_ring(c) || is_dash(c))
    {
        return None;
    }
    ["O", "O-O", "O-O-O"].get(text.matches(is_ring).count() - 1).copied()
}

/// A figurine's letter, or any other one-byte character as it is.
fn ascii(letter: char) -> Option<u8> {
    match letter {
        '♔'..='♟' => Some(b"KQRBNP"[(letter as usize - '♔' as usize) % 6]),
        _ => u8::try_from(letter).ok(),
    }
}

fn drop(piece: &str, square: &str) -> Option<Pattern<'static>> {
    let kind = match piece {
        "" => Kind::Pawn,
        _ => Kind::from_letter(ascii(piece.parse().ok()?)?.into())?,
    };
    Some(Pattern::Drop(kind, Square::parse(&square.to_ascii_lowercase())?))
}

/// Reads coordinates, SAN and long algebraic alike: `[piece] [file] [rank] square [promotion]`.
fn piece_move(text: &str) -> Option<PieceMove> {
    let mut letters = ArrayVec::<u8, 6>::new();
    for letter in
        text.chars().filter(|&c| !is_dash(c) && !matches!(c, 'x' | ':' | '×' | '=' | '(' | ')' | '/'))
    {
        letters.try_push(ascii(letter)?).ok()?;
    }
    if let [b'A'..=b'H', b'1'..=b'8', b'A'..=b'H', b'1'..=b'8', ..] = letters[..] {
        letters.make_ascii_lowercase();
    }
    let piece = |letter: &u8| Kind::from_letter(char::from(*letter));
    let promotion = letters.last().and_then(piece);
    // A lower-case b is always the file: `bxc3` is not `Bxc3`.
    let kind = letters.first().filter(|&&letter| letter != b'b').and_then(piece);
    let squares =
        letters.get(usize::from(kind.is_some())..letters.len() - usize::from(promotion.is_some()))?;
    let [origin @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = squares else { return None };
    let (from_file, from_rank) = match *origin {
        [] => (None, None),
        [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
        [rank @ b'1'..=b'8'] if kind.is_some() => (None, Some(rank - b'1')),
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
        _ => return None,
    };
    let to = Square::new(file - b'a', rank - b'1');
    // Without a letter, full coordinates may move any piece. Anything less is a pawn's move, and
    // one that names no file is a push.
    let kind = kind.or(from_rank.is_none().then_some(Kind::Pawn));
    let from_file = from_file.or((kind == Some(Kind::Pawn) && !text.contains('x')).then_some(to.file()));
    Some(PieceMove { kind, from_file, from_rank, to, promotion })
}

impl PieceMove {
    /// The origin, if the text gives all of it.
    pub fn from(&self) -> Option<Square> {
        Some(Square::new(self.from_file?, self.from_rank?))
    }

    /// True if the text allows a piece of this kind on this square to be the one that moves.
    pub fn fits(&self, kind: Kind, from: Square) -> bool {
        self.kind.is_none_or(|named| named == kind)
            && self.from_file.is_none_or(|file| file == from.file())
            && self.from_rank.is_none_or(|rank| rank == from.rank())
    }
}
