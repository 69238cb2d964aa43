//! KPK bitbase: king and pawn against king, solved by retrograde analysis when first needed, in about a millisecond.
//!
//! All is seen from the pawn's side, as White. A bitboard holds the answer for every square of the black king.

use super::geometry::without_escape;
use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind, Score, Square};
use std::sync::LazyLock;

const WIN: i32 = 600;
const PER_RANK: i32 = 60;
/// For each move that the king needs to reach the square before the pawn.
const PER_MOVE_AWAY: i32 = 8;

/// For each square of the white king, the squares on which the black king loses.
#[derive(Clone, Copy, PartialEq)]
struct Wins {
    white_to_move: [Bitboard; 64],
    black_to_move: [Bitboard; 64],
}

const NO_WINS: Wins = Wins { white_to_move: [Bitboard::EMPTY; 64], black_to_move: [Bitboard::EMPTY; 64] };

/// By the pawn's square. The pawn only advances, so the squares nearest to promotion are solved first.
static WINS: LazyLock<Vec<Wins>> = LazyLock::new(|| {
    let mut wins = vec![NO_WINS; 56];
    for pawn in (8..56).rev() {
        wins[pawn] = solve(Square::from_index(pawn), &wins);
    }
    wins
});

/// The score for `strong`, if its pawn is the only piece besides the kings.
pub(super) fn score(board: &Board, strong: Color, to_move: Color) -> Option<Score> {
    let pawn = board.pieces(strong, Kind::Pawn).first().filter(|_| board.occupied().len() == 3)?;
    let [pawn, white, black] =
        [pawn, board.king(strong), board.king(!strong)].map(|it| it.relative_to(strong));
    let wins = WINS.get(pawn.index())?;
    let wins = if to_move == strong { &wins.white_to_move } else { &wins.black_to_move };
    let progress =
        PER_RANK * i32::from(pawn.rank()) - PER_MOVE_AWAY * i32::from(white.distance(pawn.offset(8)));
    Some(if wins[white.index()].contains(black) { Score(WIN + progress) } else { Score::DRAW })
}

fn solve(pawn: Square, further: &[Wins]) -> Wins {
    let by_push: [Bitboard; 64] = std::array::from_fn(|king| push(pawn, Square::from_index(king), further));
    let mut wins = NO_WINS;
    loop {
        let before = wins;
        for king in !pawn.bitboard() {
            let moves = (attacks::king(king) & !pawn.bitboard()).into_iter();
            let won = moves.fold(by_push[king.index()], |won, to| won | wins.black_to_move[to.index()]);
            wins.white_to_move[king.index()] = won & !pawn.bitboard();
            wins.black_to_move[king.index()] =
                without_escape(king, attacks::pawn(Color::White, pawn), won & !pawn.bitboard());
        }
        if wins == before {
            return wins;
        }
    }
}

/// Where the black king loses if the pawn moves now.
fn push(pawn: Square, king: Square, further: &[Wins]) -> Bitboard {
    let step = pawn.offset(8);
    let after = |square: Square| further[square.index()].black_to_move[king.index()] & !square.bitboard();
    let won = match pawn.rank() {
        _ if step == king => Bitboard::EMPTY,
        1 => after(step) | after(step.offset(8)),
        // A rook is chosen where a queen would stalemate. Either wins unless it is taken at once.
        6 => [attacks::queen, attacks::rook].into_iter().fold(Bitboard::EMPTY, |won, piece| {
            won | without_escape(king, piece(step, king.bitboard()), !step.bitboard())
        }),
        _ => after(step),
    };
    won & !step.bitboard()
}
