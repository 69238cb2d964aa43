//! Castling rights in chess, and their names. FEN has `KQkq`, which X-FEN extends, or Shredder's file letters.

use crate::generators::castling::destinations;
use crate::models::{Bitboard, Board, Color, Kind, Square};
use crate::variants::{CastlingName, CastlingRules};

pub(super) const RULES: CastlingRules = CastlingRules {
    all_rights: "KQkq",
    field_form: "a set of castling rights",
    read_rights,
    write_rights,
    destinations,
    name: |king, rook| if rook > king { SHORT } else { LONG },
    help: "",
};
pub(super) const CHESS960_RULES: CastlingRules = CastlingRules { write_rights: write_x_fen, ..RULES };
const SHORT: CastlingName = CastlingName { san: "O-O", word: "short" };
const LONG: CastlingName = CastlingName { san: "O-O-O", word: "long" };

/// The `claimed` rooks that can have the right to castle: at most one each side of a king.
pub(super) fn possible_rights(claimed: Bitboard, board: &Board, is_chess960: bool) -> Bitboard {
    let files = if is_chess960 { Bitboard::FULL } else { Bitboard::file(0) | Bitboard::file(7) };
    let mut rights = Bitboard::EMPTY;
    for side in Color::ALL {
        let (king, home) = (board.king(side), Bitboard::rank(side.pick(0, 7)));
        if home.contains(king) && (is_chess960 || king.file() == 4) {
            let rooks = claimed & board.pieces(side, Kind::Rook) & home & files;
            let outermost =
                [rooks.first().filter(|&rook| rook < king), rooks.last().filter(|&rook| rook > king)];
            rights |= outermost.into_iter().flatten().collect();
        }
    }
    rights
}

/// True if some of the `claimed` rights are possible only in Chess960.
pub(crate) fn needs_chess960(claimed: Bitboard, board: &Board) -> bool {
    possible_rights(claimed, board, true) != possible_rights(claimed, board, false)
}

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

fn read_rights(field: &str, board: &Board) -> Option<Bitboard> {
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

/// Outside Chess960, only file letters say that rights from a shuffled back rank are meant.
fn write_rights(rights: Bitboard, board: &Board) -> String {
    if needs_chess960(rights, board) { write_shredder(rights) } else { write_x_fen(rights, board) }
}

/// Shredder FEN, which names each rook's file.
pub(crate) fn write_shredder(rights: Bitboard) -> String {
    write_rooks(rights, |_, rook| rook.file_letter())
}

/// X-FEN, which names a file only where `K` or `Q` would mislead.
fn write_x_fen(rights: Bitboard, board: &Board) -> String {
    write_rooks(rights, |side, rook| {
        let wings = [('k', true), ('q', false)];
        let wing =
            wings.into_iter().find(|&(_, kingside)| outermost_rook(board, side, kingside) == Some(rook));
        wing.map_or(rook.file_letter(), |(letter, _)| letter)
    })
}

/// A letter for each rook: White's before Black's, and the kingside first.
fn write_rooks(rights: Bitboard, letter: impl Fn(Color, Square) -> char) -> String {
    let on_rank =
        |rank| (0..8).rev().map(move |file| Square::new(file, rank)).filter(|&rook| rights.contains(rook));
    let white = on_rank(0).map(|rook| letter(Color::White, rook).to_ascii_uppercase());
    white.chain(on_rank(7).map(|rook| letter(Color::Black, rook))).collect()
}
