//! The well-known draws: leads too small to mate with, and fortresses.
//!
//! Nearly all have exceptions. So the score shrinks and does not vanish, and the search still finds the exceptions.

use super::army::{Army, B, BB, BN, N, NN, NONE, Q, QB, QN, R, RB, RN, RR};
use crate::models::{Bitboard, Board, Color, Kind, Score, Square};

/// What a lead is divided by, if no defender could lose, if a good one does not, and if only a perfect one does not.
const DEAD: i32 = 64;
const HELD: i32 = 32;
const HARD_TO_HOLD: i32 = 12;

/// A general `score` for `us`, shrunk if the side that it favours cannot expect to win.
pub(super) fn scale(board: &Board, us: Color, score: Score) -> Score {
    let leader = if score > Score::DRAW { us } else { !us };
    let ending = Ending { board, leader, armies: (Army::of(board, leader), Army::of(board, !leader)) };
    let divisor = match ending.ours(Kind::Pawn).len() {
        0 => ending.without_pawns(),
        1 => ending.with_rook_pawns().or_else(|| ending.with_one_pawn()),
        _ => ending.with_rook_pawns(),
    };
    Score(score.0 / divisor.unwrap_or(1))
}

/// A position as the leader sees it, playing up the board.
struct Ending<'a> {
    board: &'a Board,
    leader: Color,
    /// The leader's first.
    armies: (Army, Army),
}

impl Ending<'_> {
    fn seen(&self, squares: Bitboard) -> Bitboard {
        Bitboard(self.leader.pick(squares.0, squares.0.swap_bytes()))
    }

    fn ours(&self, kind: Kind) -> Bitboard {
        self.seen(self.board.pieces(self.leader, kind))
    }

    fn theirs(&self, kind: Kind) -> Bitboard {
        self.seen(self.board.pieces(!self.leader, kind))
    }

    /// The leader's king and the defender's.
    fn kings(&self) -> (Square, Square) {
        let king = |side| self.board.king(side).relative_to(self.leader);
        (king(self.leader), king(!self.leader))
    }

    fn our_bishop_can_reach(&self, squares: Bitboard) -> bool {
        let shades = [Bitboard::DARK, !Bitboard::DARK];
        shades.into_iter().any(|shade| (self.ours(Kind::Bishop) & shade).any() && (squares & shade).any())
    }

    fn without_pawns(&self) -> Option<i32> {
        let has_pawns = self.theirs(Kind::Pawn).any();
        let both_shades = [Bitboard::DARK, !Bitboard::DARK].map(|shade| self.our_bishop_can_reach(shade));
        match self.armies {
            // Two knights can mate only while a pawn's move spares them the stalemate.
            (NN, NONE) if has_pawns => Some(HARD_TO_HOLD),
            (NONE | N | B | NN, _) => Some(DEAD),
            (BB, _) if both_shades != [true; 2] => Some(DEAD),
            (R, B | NN | BN | BB | R) | (BB, B) | (BN | BB, NN | BN | BB | R) | (Q, Q) => Some(HELD),
            (RN | RB, RN | RB) | (RR, RR) | (RN, R) | (BN, B) => Some(HELD),
            (R | BN, N) | (RB, R) | (RR, RN | RB) | (Q, RN | RB | RR | NN) | (QN | QB, Q) => {
                Some(HARD_TO_HOLD)
            }
            (Q, NONE) => self.is_pawn_on_seventh_safe().then_some(HELD),
            _ => None,
        }
    }

    /// A rook's or bishop's pawn holds against a queen through stalemate, while the other king is far.
    fn is_pawn_on_seventh_safe(&self) -> bool {
        let (pawns, (hunter, king)) = (self.theirs(Kind::Pawn), self.kings());
        pawns.first().filter(|_| !pawns.has_several()).is_some_and(|pawn| {
            let goal = Square::new(pawn.file(), 0);
            // From the corner the king offers a bishop's pawn, which cannot be taken.
            let corner = Square::new(if pawn.file() < 4 { 0 } else { 7 }, 0);
            let is_supported = king.distance(goal) <= 1 || king == corner;
            let is_out_of_reach = hunter.distance(pawn) >= 4 && !self.ours(Kind::Queen).contains(goal);
            pawn.rank() == 1 && [0, 2, 5, 7].contains(&pawn.file()) && is_supported && is_out_of_reach
        })
    }

    /// Nothing drives a king from the corner before rook's pawns, but a bishop of the corner's colour.
    fn with_rook_pawns(&self) -> Option<i32> {
        let pawns = self.ours(Kind::Pawn);
        let (file, next) =
            [(0, 1), (7, 6)].into_iter().find(|&(file, _)| (pawns & !Bitboard::file(file)).is_empty())?;
        let corner = Square::new(file, 7);
        let (hunter, king) = self.kings();
        let has_time = hunter.distance(corner) >= 5 && pawns.last()?.rank() <= 4;
        // A pawn on the next file could be forced to offer itself, and so turn ours into a knight's pawn.
        let holds_corner = king.distance(corner) <= 1 + u8::from(has_time)
            && (self.theirs(Kind::Pawn) & Bitboard::file(next)).is_empty();
        let is_fortress = match self.armies.0 {
            NONE | B | BB => !self.our_bishop_can_reach(corner.bitboard()),
            // Defending a pawn that has come too far, the knight cannot also check.
            N => pawns == Square::new(file, 6).bitboard() && self.theirs(Kind::Pawn).is_empty(),
            _ => false,
        };
        (holds_corner && is_fortress).then_some(DEAD)
    }

    fn with_one_pawn(&self) -> Option<i32> {
        let (pawn, (_, king)) = (self.ours(Kind::Pawn).first()?, self.kings());
        let is_ahead = king.file().abs_diff(pawn.file()) <= 1 && king.rank() > pawn.rank();
        let is_blockaded = is_ahead && king.file() == pawn.file();
        match self.armies {
            (B, B | N) if is_blockaded && !self.our_bishop_can_reach(king.bitboard()) => Some(HELD),
            (B, B) if !self.our_bishop_can_reach(self.theirs(Kind::Bishop)) => Some(HELD),
            // Philidor's defence is in time until the pawn reaches the sixth rank. After that it takes precision.
            (R, R) if is_ahead && pawn.rank() <= 4 => Some(HELD),
            (R, R) if is_blockaded => Some(HARD_TO_HOLD),
            _ => None,
        }
    }
}
