//! The castling field: `KQkq` (also as X-FEN), Shredder's file letters, and Octad's `NCFncf`.

use crate::models::{Bitboard, Board, Color, Kind, Square};
use crate::rules::variants::{OctadCastling, Position, Variant};

fn side_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// The back-rank rook furthest from the king on one wing, which is what `K` and `Q` mean in X-FEN.
fn outermost_rook(board: &Board, side: Color, kingside: bool) -> Option<Square> {
    let rooks = board.pieces(side, Kind::Rook) & Bitboard::rank(side.pick(0, 7));
    let king = board.king(side);
    if kingside {
        rooks.last().filter(|&rook| rook > king)
    } else {
        rooks.first().filter(|&rook| rook < king)
    }
}

/// The rooks that a chess field names, or `None` if it has a letter that means nothing.
pub(super) fn read_chess(field: &str, board: &Board) -> Option<Bitboard> {
    let mut rights = Bitboard::EMPTY;
    for letter in field.chars().filter(|&letter| letter != '-') {
        let side = side_of(letter);
        let rook = match letter.to_ascii_lowercase() {
            wing @ ('k' | 'q') => outermost_rook(board, side, wing == 'k'),
            file @ 'a'..='h' => Some(Square::new(file as u8 - b'a', 0).relative_to(side)),
            _ => return None,
        };
        rights |= rook.into_iter().collect();
    }
    Some(rights)
}

/// True if the field names rooks by file, which standard chess never needs.
pub(super) fn names_files(field: &str) -> bool {
    field.chars().any(|letter| matches!(letter.to_ascii_lowercase(), 'a'..='h'))
}

fn octad_rights() -> impl Iterator<Item = (char, Square)> {
    Color::ALL
        .into_iter()
        .flat_map(|side| OctadCastling::ALL.map(|kind| (kind.letter(side), kind.partner(side))))
}

/// The partners that an Octad field names, or `None` unless it is `-` or letters of `NCFncf` in order.
pub(super) fn read_octad(field: &str) -> Option<Bitboard> {
    let mut remaining = octad_rights();
    let letters = if field == "-" { "" } else { field };
    letters.chars().map(|letter| remaining.find(|right| right.0 == letter).map(|right| right.1)).collect()
}

/// Writes the field; for chess as X-FEN, which names a file only where `K` or `Q` would mislead.
pub(super) fn write(position: &impl Position) -> String {
    let (board, rights) = (position.board(), position.castling_rights());
    if rights.is_empty() {
        return "-".to_string();
    }
    if position.variant() == Variant::Octad {
        return octad_rights().filter(|right| rights.contains(right.1)).map(|right| right.0).collect();
    }
    let mut field = String::new();
    for (side, kingside) in Color::ALL.into_iter().flat_map(|side| [(side, true), (side, false)]) {
        for rook in
            (rights & board.color(side)).into_iter().filter(|&rook| (rook > board.king(side)) == kingside)
        {
            let is_outermost = outermost_rook(board, side, kingside) == Some(rook);
            let letter = if !is_outermost {
                rook.file_letter()
            } else if kingside {
                'k'
            } else {
                'q'
            };
            field.push(side.pick(letter.to_ascii_uppercase(), letter));
        }
    }
    field
}
