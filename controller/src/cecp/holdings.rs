//! Pockets, which xboard calls holdings: the `holding` command, and where they are on its screen.

use logic::models::{Color, Kind, Piece, Pockets};

/// Reads `[PPQ] [R]`, White's and Black's. A third word names the piece that came last, which they include.
pub(super) fn parse(text: &str) -> Option<Pockets> {
    let (mut words, mut pockets) = (text.split_whitespace(), Pockets::default());
    for side in Color::ALL {
        for letter in
            words.next()?.strip_prefix('[')?.strip_suffix(']')?.chars().filter(|&letter| letter != '-')
        {
            let piece = Piece::new(side, Kind::from_letter(letter.to_ascii_uppercase())?);
            pockets.set(piece, pockets.count(piece).saturating_add(1));
        }
    }
    Some(pockets)
}

/// The piece that xboard keeps on this square beside the board. White's go up from `j1`, and Black's down from `_8`.
pub(super) fn piece_at(square: &str) -> Option<Piece> {
    let (side, place) = match *square.as_bytes() {
        [b'j', rank @ b'1'..=b'8'] => (Color::White, rank - b'1'),
        [b'_', rank @ b'1'..=b'8'] => (Color::Black, b'8' - rank),
        _ => return None,
    };
    Pockets::KINDS.get(usize::from(place)).map(|&kind| Piece::new(side, kind))
}
