//! Forsyth-Edwards Notation (FEN), the usual way to write a position down.

use course::models::{Color, Kind, Position, Square};

/// The position of a FEN that is known to be good.
pub fn position(fen: &str) -> Position {
    parse(fen).expect("a FEN")
}

/// The fields are the ranks from the eighth down with White in capitals, the side to move, the castling
/// rights, the en passant square and the halfmove clock. The last three may be left out.
pub fn parse(fen: &str) -> Option<Position> {
    let (mut position, mut fields) = (Position::default(), fen.split_whitespace());
    let rows: [&str; 8] = fields.next()?.split('/').collect::<Vec<_>>().try_into().ok()?;
    for (rank, row) in (0..8).rev().zip(rows) {
        // A digit stands for that many empty squares.
        let cells = row.chars().flat_map(|c| c.to_digit(9).map_or(vec![c], |n| vec!['.'; n as usize]));
        let cells: [char; 8] = cells.collect::<Vec<_>>().try_into().ok()?;
        for (file, letter) in (0..8).zip(cells).filter(|&(_, letter)| letter != '.') {
            let color = if letter.is_uppercase() { Color::White } else { Color::Black };
            let kind =
                Kind::ALL.into_iter().find(|kind| kind.letter().starts_with(letter.to_ascii_lowercase()))?;
            position.put(color, kind, Square { file, rank });
        }
    }
    position.side_to_move = match fields.next()? {
        "w" => Color::White,
        "b" => Color::Black,
        _ => return None,
    };
    let rights = fields.next().unwrap_or("-");
    for (color, letters) in [(Color::White, ['Q', 'K']), (Color::Black, ['q', 'k'])] {
        let home = |file| Square { file, rank: color.own_rank(0) };
        for (letter, corner) in letters.into_iter().zip([home(0), home(7)]) {
            if rights.contains(letter) && home(4).is_in(position.pieces(color, Kind::King)) {
                position.castling_rooks |= position.pieces(color, Kind::Rook) & corner.bit();
            }
        }
    }
    position.en_passant = fields.next().and_then(Square::parse).map_or(0, Square::bit);
    position.halfmove_clock = fields.next().unwrap_or("0").parse().ok()?;
    let has_one_king = |color| position.pieces(color, Kind::King).count_ones() == 1;
    (has_one_king(Color::White) && has_one_king(Color::Black)).then_some(position)
}
