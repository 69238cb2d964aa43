//! Three-check for an evaluator that knows only chess.

use crate::generators::attacks;
use crate::models::{Board, Color, Kind, Score};
use crate::variants::Position;

// Each table is indexed by the number of checks that the attacker still needs.

/// The checks already given. The second is worth more than a piece, because any sacrifice can buy the third.
const GIVEN: [i32; 4] = [0, 750, 260, 0];
/// Each piece that can check next move.
const PER_CHECKER: [i32; 4] = [0, 220, 100, 45];
/// Each square from which a slider would see the king.
const PER_OPEN_SQUARE: [i32; 4] = [0, 26, 16, 11];
/// Each attack on a square next to the king.
const PER_ATTACK_NEAR_KING: [i32; 4] = [0, 40, 28, 18];
/// The side to move can give its last check.
const WINNING_CHECK: Score = Score(5000);

/// How exposed the enemy king is to `side`.
struct Attack {
    checkers: i32,
    open_squares: i32,
    near_king: i32,
}

impl Attack {
    fn of(board: &Board, side: Color) -> Attack {
        let (king, occupied) = (board.king(!side), board.occupied());
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let open = (diagonal | straight) & !board.color(!side);
        let mut attack = Attack { checkers: 0, open_squares: open.len() as i32, near_king: 0 };
        let non_pawns = [
            (Kind::Knight, attacks::knight(king)),
            (Kind::Bishop, diagonal),
            (Kind::Rook, straight),
            (Kind::Queen, diagonal | straight),
        ];
        for (kind, checking_squares) in non_pawns {
            for from in board.pieces(side, kind) {
                let reach = attacks::of(crate::models::Piece::new(side, kind), from, occupied);
                attack.checkers += i32::from((reach & checking_squares & !board.color(side)).any());
                attack.near_king += (reach & attacks::king(king)).len() as i32;
            }
        }
        attack
    }

    fn value(&self, checks_left: u8) -> i32 {
        let left = usize::from(checks_left);
        GIVEN[left]
            + PER_CHECKER[left] * self.checkers
            + PER_OPEN_SQUARE[left] * self.open_squares
            + PER_ATTACK_NEAR_KING[left] * self.near_king
    }
}

/// Adds the value of checks to a chess `score`, in the variant that counts them.
#[inline(always)]
pub(in crate::evaluator) fn with_checks(position: &impl Position, score: Score) -> Score {
    let Some(left) = position.checks_to_win() else { return score };
    let (board, us) = (position.board(), position.side_to_move());
    let (ours, theirs) = (Attack::of(board, us), Attack::of(board, !us));
    if left[us.index()] == 1 && ours.checkers > 0 {
        return WINNING_CHECK;
    }
    score + ours.value(left[us.index()]) - theirs.value(left[(!us).index()])
}
