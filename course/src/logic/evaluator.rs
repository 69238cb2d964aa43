//! Stage 3: the evaluator, which scores a position without searching (static evaluation).

use super::generators::attacks;
use crate::models::{Color, Kind, Position, Square, squares};

/// In centipawns (hundredths of a pawn), and always for the side to move.
pub type Score = i32;

/// By kind. Both sides always have a king, so its value would cancel out.
pub const VALUES: [Score; 6] = [100, 320, 330, 500, 950, 0];
/// By rank: a pawn gains worth as it nears promotion.
const PAWN_ADVANCE: [Score; 8] = [0, 0, 2, 8, 20, 45, 90, 0];
/// By file: a king is safest where castling puts it.
const KING_SHELTER: [Score; 8] = [30, 50, 45, 0, 0, 0, 60, 30];
const PER_SQUARE_OF_MOBILITY: Score = 3;
/// An opponent with no more material than this can hardly attack our king.
const ENDGAME_MATERIAL: Score = 1900;

pub fn evaluate(position: &Position) -> Score {
    worth(position, position.side_to_move) - worth(position, position.side_to_move.opponent())
}

/// What one side has: its material, where the pieces stand, and how many squares they reach (mobility).
fn worth(position: &Position, color: Color) -> Score {
    let is_endgame = material(position, color.opponent()) <= ENDGAME_MATERIAL;
    let mut score = material(position, color);
    for kind in Kind::ALL {
        for square in squares(position.pieces(color, kind)) {
            score += placement(kind, Square { rank: color.own_rank(square.rank), ..square }, is_endgame);
        }
    }
    for kind in [Kind::Knight, Kind::Bishop, Kind::Rook] {
        let attacked = attacks::of(color, kind, position.pieces(color, kind), position.occupied());
        score += PER_SQUARE_OF_MOBILITY * (attacked & !position.side(color)).count_ones() as Score;
    }
    score
}

fn material(position: &Position, color: Color) -> Score {
    let count = |kind| position.pieces(color, kind).count_ones() as Score;
    Kind::ALL.into_iter().map(|kind| VALUES[kind as usize] * count(kind)).sum()
}

/// What a white piece gains by standing on a square: a piece-square table, written as a formula.
fn placement(kind: Kind, Square { file, rank }: Square, is_endgame: bool) -> Score {
    // From 0 in a corner to 6 in the centre.
    let centrality = Score::from(file.min(7 - file) + rank.min(7 - rank));
    match kind {
        Kind::Pawn if file == 3 || file == 4 => PAWN_ADVANCE[rank as usize] + 8 * centrality,
        Kind::Pawn => PAWN_ADVANCE[rank as usize] + 24,
        Kind::Knight => 8 * centrality,
        Kind::Bishop => 4 * centrality,
        Kind::Rook | Kind::Queen => centrality,
        // This also drives a lone king to the edge, where it can be mated.
        Kind::King if is_endgame => 12 * centrality,
        Kind::King => KING_SHELTER[file as usize] - 30 * Score::from(rank),
    }
}
