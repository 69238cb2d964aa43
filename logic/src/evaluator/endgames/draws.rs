//! Scale factors for drawish endings: too little material to win, and fortresses.
//!
//! Nearly all have exceptions. So the score shrinks and does not vanish, and the search still finds the exceptions.

use super::material_key::{B, BB, BN, MaterialKey, N, NN, NONE, Q, QB, QN, R, RB, RN, RR};
use crate::models::{Bitboard, Board, Color, Kind, Score, Square};

/// The score's divisors: for a dead draw, a theoretical draw, and a draw that takes perfect defence.
const DEAD_DRAW: i32 = 64;
const KNOWN_DRAW: i32 = 32;
const DIFFICULT_DRAW: i32 = 12;

/// The static `score` for `us`, scaled down if the side that it favours cannot expect to win.
pub(super) fn scale(board: &Board, us: Color, score: Score) -> Score {
    let strong = if score > Score::DRAW { us } else { !us };
    let ending =
        Ending { board, strong, material: (MaterialKey::of(board, strong), MaterialKey::of(board, !strong)) };
    let divisor = match ending.ours(Kind::Pawn).len() {
        0 => ending.without_pawns(),
        1 => ending.with_rook_pawns().or_else(|| ending.with_one_pawn()),
        _ => ending.with_rook_pawns(),
    };
    Score(score.0 / divisor.unwrap_or(1))
}

/// A position from the strong side's perspective.
struct Ending<'a> {
    board: &'a Board,
    strong: Color,
    /// The strong side's first.
    material: (MaterialKey, MaterialKey),
}

impl Ending<'_> {
    fn relative(&self, squares: Bitboard) -> Bitboard {
        Bitboard(self.strong.pick(squares.0, squares.0.swap_bytes()))
    }

    fn ours(&self, kind: Kind) -> Bitboard {
        self.relative(self.board.pieces(self.strong, kind))
    }

    fn theirs(&self, kind: Kind) -> Bitboard {
        self.relative(self.board.pieces(!self.strong, kind))
    }

    /// The strong king and the weak king.
    fn kings(&self) -> (Square, Square) {
        let king = |side| self.board.king(side).relative_to(self.strong);
        (king(self.strong), king(!self.strong))
    }

    fn our_bishop_can_reach(&self, squares: Bitboard) -> bool {
        let colors = [Bitboard::DARK, !Bitboard::DARK];
        colors.into_iter().any(|color| (self.ours(Kind::Bishop) & color).any() && (squares & color).any())
    }

    fn without_pawns(&self) -> Option<i32> {
        let has_pawns = self.theirs(Kind::Pawn).any();
        let both_colors = [Bitboard::DARK, !Bitboard::DARK].map(|color| self.our_bishop_can_reach(color));
        match self.material {
            // Two knights can mate only while a pawn's move spares them the stalemate.
            (NN, NONE) if has_pawns => Some(DIFFICULT_DRAW),
            (NONE | N | B | NN, _) => Some(DEAD_DRAW),
            (BB, _) if both_colors != [true; 2] => Some(DEAD_DRAW),
            (R, B | NN | BN | BB | R) | (BB, B) | (BN | BB, NN | BN | BB | R) | (Q, Q) => Some(KNOWN_DRAW),
            (RN | RB, RN | RB) | (RR, RR) | (RN, R) | (BN, B) => Some(KNOWN_DRAW),
            (R | BN, N) | (RB, R) | (RR, RN | RB) | (Q, RN | RB | RR | NN) | (QN | QB, Q) => {
                Some(DIFFICULT_DRAW)
            }
            (Q, NONE) => self.is_pawn_on_seventh_safe().then_some(KNOWN_DRAW),
            _ => None,
        }
    }

    /// A rook's or bishop's pawn holds against a queen through stalemate, while the other king is far.
    fn is_pawn_on_seventh_safe(&self) -> bool {
        let (pawns, (strong_king, king)) = (self.theirs(Kind::Pawn), self.kings());
        pawns.first().filter(|_| !pawns.has_several()).is_some_and(|pawn| {
            let goal = Square::new(pawn.file(), 0);
            // From the corner the king offers a bishop's pawn, which cannot be taken.
            let corner = Square::new(if pawn.file() < 4 { 0 } else { 7 }, 0);
            let is_supported = king.distance(goal) <= 1 || king == corner;
            let is_out_of_reach = strong_king.distance(pawn) >= 4 && !self.ours(Kind::Queen).contains(goal);
            pawn.rank() == 1 && [0, 2, 5, 7].contains(&pawn.file()) && is_supported && is_out_of_reach
        })
    }

    /// Rook's pawns with no bishop, or the wrong one: the weak king cannot be driven from the corner.
    fn with_rook_pawns(&self) -> Option<i32> {
        let pawns = self.ours(Kind::Pawn);
        let (file, next) =
            [(0, 1), (7, 6)].into_iter().find(|&(file, _)| (pawns & !Bitboard::file(file)).is_empty())?;
        let corner = Square::new(file, 7);
        let (strong_king, king) = self.kings();
        let has_time = strong_king.distance(corner) >= 5 && pawns.last()?.rank() <= 4;
        // A pawn on the next file could be forced to offer itself, and so turn ours into a knight's pawn.
        let holds_corner = king.distance(corner) <= 1 + u8::from(has_time)
            && (self.theirs(Kind::Pawn) & Bitboard::file(next)).is_empty();
        let is_fortress = match self.material.0 {
            NONE | B | BB => !self.our_bishop_can_reach(corner.bitboard()),
            // Defending a pawn that has come too far, the knight cannot also check.
            N => pawns == Square::new(file, 6).bitboard() && self.theirs(Kind::Pawn).is_empty(),
            _ => false,
        };
        (holds_corner && is_fortress).then_some(DEAD_DRAW)
    }

    fn with_one_pawn(&self) -> Option<i32> {
        let (pawn, (_, king)) = (self.ours(Kind::Pawn).first()?, self.kings());
        let is_ahead = king.file().abs_diff(pawn.file()) <= 1 && king.rank() > pawn.rank();
        let is_blockaded = is_ahead && king.file() == pawn.file();
        match self.material {
            (B, B | N) if is_blockaded && !self.our_bishop_can_reach(king.bitboard()) => Some(KNOWN_DRAW),
            (B, B) if !self.our_bishop_can_reach(self.theirs(Kind::Bishop)) => Some(KNOWN_DRAW),
            // Philidor's defence is in time until the pawn reaches the sixth rank. After that it takes precision.
            (R, R) if is_ahead && pawn.rank() <= 4 => Some(KNOWN_DRAW),
            (R, R) if is_blockaded => Some(DIFFICULT_DRAW),
            _ => None,
        }
    }
}
