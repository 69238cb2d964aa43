//! The pockets in a FEN: in brackets after the board, as xboard has them, or as a ninth row, as Lichess does.

use crate::models::{Piece, Pockets};

/// Splits a FEN's first field into the board and the pockets' letters, or gives `None` if it has no pockets.
pub(in crate::variants) fn split(field: &str) -> Option<(&str, &str)> {
    match field.strip_suffix(']') {
        Some(unclosed) => unclosed.split_once('['),
        None => field.rsplit_once('/').filter(|(board, _)| board.split('/').count() == 8),
    }
}

/// Counts the letters, or gives the first that is not a piece. xboard writes empty pockets as `-`.
pub(in crate::variants) fn read_pockets(letters: &str) -> Result<Pockets, char> {
    let mut pockets = Pockets::default();
    for letter in letters.chars().filter(|&letter| letter != '-') {
        let piece = Piece::from_letter(letter).ok_or(letter)?;
        pockets.set(piece, pockets.count(piece).saturating_add(1));
    }
    Ok(pockets)
}
