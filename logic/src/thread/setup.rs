//! New games from a GUI's changes to a position. Each goes through a FEN, so that the variant validates it.

use crate::game::Game;
use crate::link::Edits;
use crate::models::{Bitboard, Board, Color, Piece, Pockets};
use crate::notation::{FenError, placement};
use crate::variants::{AnyPosition, Position, SetupError, Variant};

pub(super) fn edited(game: &Game, edits: &Edits) -> Result<Game, FenError> {
    let (position, variant) = (game.position(), game.position().variant());
    let (mut board, mut promoted, mut pockets) = if edits.clears {
        (Board::EMPTY, Bitboard::EMPTY, Pockets::default())
    } else {
        (position.board().clone(), position.promoted(), position.pockets().copied().unwrap_or_default())
    };
    for (&square, &piece) in &edits.squares {
        board.set(square, piece);
        promoted &= !square.bitboard();
    }
    promoted |= edits.promoted.iter().copied().collect();
    edits.held.iter().for_each(|&(piece, count)| pockets.set(piece, count));
    if let Some(square) = (board.occupied() & !variant.area()).first() {
        return Err(SetupError::OffBoard(square).into());
    }
    let mut pieces = rows(&board, variant.size(), promoted);
    if !pockets.is_empty() {
        pieces += &format!("[{pockets}]");
    }
    // The FEN parser drops each castling right whose pieces are not on their home squares.
    let rights = variant.all_castling_rights();
    Game::from_fen(variant, &format!("{pieces} {} {rights}", position.side_to_move().pick('w', 'b')))
}

pub(super) fn with_side_to_move(game: &Game, side: Color) -> Result<Game, FenError> {
    let fen = game.position().fen();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    (fields[1], fields[3]) = (side.pick("w", "b"), "-");
    Game::from_fen(game.position().variant(), &fields.join(" "))
}

pub(super) fn with_pockets(game: &Game, pockets: Pockets) -> Result<Game, FenError> {
    let (position, fen) = (game.position(), game.position().fen());
    let rows = rows(position.board(), position.variant().size(), position.promoted());
    let (_, other_fields) = fen.split_once(' ').unwrap_or_default();
    Game::from_fen(position.variant(), &format!("{rows}[{pockets}] {other_fields}"))
}

/// A variant of chess from a shuffled back rank, where `KQkq` means the outermost rooks wherever they stand.
pub(super) fn shuffled(variant: Variant, fen: &str) -> Result<Game, FenError> {
    let game = Game::from_fen(variant, fen)?;
    let castles_as_chess = variant.all_castling_rights() == Variant::Chess960.all_castling_rights();
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    let has_rights = fields.get(2).is_some_and(|field| field.chars().all(char::is_alphabetic));
    if game.position().as_chess().is_some() || !castles_as_chess || !has_rights {
        return Ok(game);
    }
    // Such a variant keeps the rights that are named by their files, and Chess960 writes them so.
    let board = rows(game.position().board(), variant.size(), Bitboard::EMPTY);
    let chess960 = AnyPosition::from_fen(Variant::Chess960, &format!("{board} {} {}", fields[1], fields[2]))?;
    let by_file = chess960.fen_for_engines();
    fields[2] = by_file.split(' ').nth(2).unwrap_or("-");
    Game::from_fen(variant, &fields.join(" "))
}

fn rows(board: &Board, size: u8, promoted: Bitboard) -> String {
    placement::write_promoted(size, |square| board.piece_on(square).map(Piece::letter), promoted)
}
