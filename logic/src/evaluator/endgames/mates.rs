//! The elementary mates. Every such position is won, so the evaluation has to say which are nearer the end.

use super::geometry::{centrality, king_area, manhattan_distance};
use super::material_key::{self, MaterialKey};
use crate::evaluator::Material;
use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind, Score, Square};

/// More than other evaluations give for the same material, so that the last enemy piece is worth taking.
const EASY_WIN: i32 = 3000;
/// KBNK and KQKR score less, so that nobody gives up pawns or pieces to reach them.
const BISHOP_AND_KNIGHT: i32 = Score::KNOWN_WIN.0;
const QUEEN_AGAINST_ROOK: i32 = 800;
const PER_PAWN_RANK: i32 = 10;

/// The score for `strong`, if it can force mate without a pawn's help.
pub(super) fn score(board: &Board, strong: Color, to_move: Color) -> Option<Score> {
    let (king, strong_king) = (board.king(!strong), board.king(strong));
    let has_no_pawns = board.kind(Kind::Pawn).is_empty();
    if board.color(!strong).has_several() {
        let material = || (MaterialKey::of(board, strong), MaterialKey::of(board, !strong));
        let rook = board
            .kind(Kind::Rook)
            .first()
            .filter(|_| has_no_pawns && material() == (material_key::Q, material_key::R))?;
        return Some(Score(QUEEN_AGAINST_ROOK + against_rook(strong_king, king, rook)));
    }
    if !can_force_mate(board) {
        return None;
    }
    let free = !attacks::attacked_by(board, strong, board.occupied() ^ king.bitboard());
    if to_move != strong && free.contains(king) && (attacks::king(king) & free).is_empty() {
        return Some(Score::DRAW);
    }
    if has_no_pawns && MaterialKey::of(board, strong) == material_key::BN {
        let is_dark = (board.kind(Kind::Bishop) & Bitboard::DARK).any();
        return Some(Score(BISHOP_AND_KNIGHT + with_bishop_and_knight(strong_king, king, is_dark, free)));
    }
    let ranks = board.kind(Kind::Pawn).into_iter().map(|pawn| i32::from(pawn.relative_to(strong).rank()));
    let worth = Material::total(board, strong) + PER_PAWN_RANK * ranks.sum::<i32>();
    Some(Score(EASY_WIN + worth + with_any_corner(strong_king, king, free)))
}

/// Asked only when all the pieces are one side's.
fn can_force_mate(board: &Board) -> bool {
    let (bishops, knights) = (board.kind(Kind::Bishop), board.kind(Kind::Knight));
    board.straight_sliders().any()
        || (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any()
        || bishops.any() && knights.any()
        || knights.len() >= 3
}

/// Mop-up: confine the bare `king`, drive it to the edge, and bring the `strong_king` close.
fn with_any_corner(strong_king: Square, king: Square, free: Bitboard) -> i32 {
    -20 * centrality(king) - 10 * manhattan_distance(strong_king, king) - 4 * king_area(king, free, 7)
}

/// Mate is possible only in a corner of the bishop's colour. On the way there from the wrong corner the king has to be
/// let out for a few moves, so that term outweighs the rest.
fn with_bishop_and_knight(strong_king: Square, king: Square, is_dark: bool, free: Bitboard) -> i32 {
    let from_other_diagonal = king.rank().abs_diff(if is_dark { 7 - king.file() } else { king.file() });
    let confinement = -42 * centrality(king) - 18 * king_area(king, free, 2);
    150 * i32::from(from_other_diagonal) + confinement + 24 * centrality(strong_king)
        - 33 * manhattan_distance(strong_king, king)
}

/// King and rook are driven to the edge. There the rook must leave its king, and is lost to a fork.
///
/// The weights are four times the plies that each term is worth, by a regression on the true distances.
fn against_rook(strong_king: Square, king: Square, rook: Square) -> i32 {
    let placement = 8 * centrality(strong_king) - 12 * (centrality(king) + centrality(rook));
    placement
        + 6 * (manhattan_distance(king, rook)
            - manhattan_distance(strong_king, king)
            - i32::from(strong_king.distance(rook)))
}
