//! The first field of a FEN or OFEN: the pieces, rank by rank from the top.

use super::FenError;
use crate::models::{Bitboard, Board, Piece, Square};

/// Reads a board of `size` ranks and files. With drops, also the promoted pieces, which `~` follows.
pub(super) fn read(field: &str, size: u8, has_drops: bool) -> Result<(Board, Bitboard), FenError> {
    let rows = field.strip_suffix('/').unwrap_or(field).split('/');
    if rows.clone().count() != usize::from(size) {
        return Err(FenError::RankCount { found: rows.count(), wanted: size });
    }
    let (mut board, mut promoted) = (Board::EMPTY, Bitboard::EMPTY);
    for (row, rank) in rows.zip((0..size).rev()) {
        let wrong_length = FenError::RankLength { rank: rank + 1, wanted: size };
        let mut file = 0;
        for letter in row.chars() {
            if has_drops && letter == '~' && file > 0 && file <= size {
                promoted |= Square::new(file - 1, rank).bitboard();
                continue;
            }
            if file >= size {
                return Err(wrong_length);
            }
            if let '1'..='9' = letter {
                file += letter as u8 - b'0';
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
                board.set(Square::new(file, rank), Some(piece));
                file += 1;
            }
        }
        if file != size {
            return Err(wrong_length);
        }
    }
    Ok((board, promoted))
}

/// Writes any grid in FEN's way: `letter` for each marked square, and digits for the runs between.
pub fn write(size: u8, letter: impl Fn(Square) -> Option<char>) -> String {
    write_promoted(size, letter, Bitboard::EMPTY)
}

/// Like [`write`], with `~` after the letter of each promoted piece.
pub(crate) fn write_promoted(
    size: u8,
    letter: impl Fn(Square) -> Option<char>,
    promoted: Bitboard,
) -> String {
    let mut text = String::new();
    for rank in (0..size).rev() {
        let mut run = 0;
        for file in 0..size {
            let letter = letter(Square::new(file, rank));
            run += u8::from(letter.is_none());
            if run > 0 && (letter.is_some() || file == size - 1) {
                text.push(char::from(b'0' + std::mem::take(&mut run)));
            }
            text.extend(letter);
            text.extend(promoted.contains(Square::new(file, rank)).then_some('~'));
        }
        text.extend((rank > 0).then_some('/'));
    }
    text
}
