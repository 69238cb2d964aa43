//! Static exchange evaluation (SEE): who comes out ahead if both sides keep capturing on one square.

use crate::evaluator::Material;
use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind, Move};
use crate::variants::Position;

/// Piece values with drops. They are flatter, and a capture counts twice: off the board and into the hand.
const WITH_DROPS: [i32; 6] = [180, 420, 420, 470, 820, 0];

/// What capturing a piece of this kind is worth.
#[inline(always)]
fn value<P: Position>(kind: Kind) -> i32 {
    if P::HAS_DROPS { WITH_DROPS[kind.index()] } else { Material::value(kind) }
}

/// The kind of piece that `mv` takes.
#[inline(always)]
pub(super) fn victim(board: &Board, mv: Move) -> Option<Kind> {
    mv.is_capture().then(|| board.piece_on(mv.to()).map_or(Kind::Pawn, |piece| piece.kind()))
}

/// The kind of piece that stands on the target after `mv`.
#[inline(always)]
pub(super) fn arriving_kind(position: &impl Position, mv: Move) -> Kind {
    mv.promotion().unwrap_or(position.moving_piece(mv).kind())
}

/// The material that `mv` wins before any reply.
#[inline(always)]
pub(super) fn gain<P: Position>(position: &P, mv: Move) -> i32 {
    let promotion = mv.promotion().map_or(0, |kind| value::<P>(kind) - value::<P>(Kind::Pawn));
    let on_board = victim(position.board(), mv).map_or(0, value::<P>) + promotion;
    // A promoted piece goes into the hand as a pawn.
    if P::HAS_DROPS { (on_board + position.pocket_gain(mv).map_or(0, value::<P>)) / 2 } else { on_board }
}

/// True if `mv` nets at least `threshold`, each side capturing with its cheapest piece while that pays.
#[inline]
pub(super) fn see_ge<P: Position>(position: &P, mv: Move, threshold: i32) -> bool {
    if mv.is_castle() {
        return threshold <= 0;
    }
    let (board, mover) = (position.board(), position.moving_piece(mv));
    let surplus = gain(position, mv) - threshold;
    // The last capturer's margin over the threshold, if it now loses the capturing piece.
    let mut balance = surplus - value::<P>(arriving_kind(position, mv));
    if surplus < 0 || balance >= 0 {
        return surplus >= 0;
    }
    let to = mv.to();
    let vacated = if P::HAS_DROPS && mv.is_drop() { Bitboard::EMPTY } else { mv.from().bitboard() };
    let mut occupied = board.occupied() & !vacated & !mv.victim_square().bitboard();
    let mut attackers = (attacks::pawn(Color::Black, to) & board.pieces(Color::White, Kind::Pawn))
        | (attacks::pawn(Color::White, to) & board.pieces(Color::Black, Kind::Pawn))
        | (attacks::knight(to) & board.kind(Kind::Knight))
        | (attacks::king(to) & board.kind(Kind::King));
    let mut side = !mover.color();
    loop {
        // Each capture may uncover a slider behind it.
        attackers |= (attacks::bishop(to, occupied) & board.diagonal_sliders())
            | (attacks::rook(to, occupied) & board.straight_sliders());
        attackers &= occupied;
        let ours = attackers & board.color(side);
        if ours.is_empty() {
            return side != mover.color();
        }
        // A bit for each kind that can take. The lowest is the cheapest, with no branch to mispredict.
        let kinds: u32 =
            Kind::ALL.iter().map(|&kind| u32::from((ours & board.kind(kind)).any()) << kind.index()).sum();
        let kind = Kind::ALL[(kinds.trailing_zeros() as usize).min(Kind::King.index())];
        let capturers = ours & board.kind(kind);
        if kind == Kind::King && attackers != ours {
            return side != mover.color();
        }
        // Negamax the balance. The -1 is because the opponent needs to keep us strictly below the threshold.
        balance = -balance - 1 - value::<P>(kind);
        if balance >= 0 {
            return side == mover.color();
        }
        occupied ^= Bitboard(capturers.0 & capturers.0.wrapping_neg());
        side = !side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::read_move;
    use crate::variants::{AnyPosition, Chess, Variant};

    #[test]
    fn exchanges_net_exactly_what_a_player_would_count() {
        for (fen, text, net) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", -400),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", 100),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w - - 0 1", "Nd5", -320),
            ("4k3/2p5/8/3pP3/8/8/8/3RK3 w - d6 0 1", "exd6", 100),
            ("7r/P3k3/8/8/8/8/8/4K3 w - - 0 1", "a8=Q", -100),
        ] {
            let position = Chess::from_fen(fen).unwrap();
            let mv = read_move(&position, text).unwrap();
            let reaches = |threshold| see_ge(&position, mv, threshold);
            assert!(reaches(net) && !reaches(net + 1), "{text} in {fen}");
        }
    }

    #[test]
    fn with_drops_an_exchange_counts_the_piece_in_hand() {
        let [pawn, knight, _, _, queen, _] = WITH_DROPS;
        for (fen, text, net) in [
            ("4k3/8/4p3/8/8/8/8/4K3[N] w - - 0 1", "N@d5", -knight),
            ("4k3/8/4p3/8/8/8/8/3RK3[N] w - - 0 1", "N@d5", pawn - knight),
            ("4k3/8/8/3q4/8/8/8/3RK3[] w - - 0 1", "Rxd5", queen),
            ("4k3/8/8/3q~4/8/8/8/3RK3[] w - - 0 1", "Rxd5", (queen + pawn) / 2),
        ] {
            let Ok(AnyPosition::Crazyhouse(position)) = AnyPosition::from_fen(Variant::Crazyhouse, fen)
            else {
                panic!("{fen}")
            };
            let mv = read_move(&position, text).unwrap();
            assert!(see_ge(&position, mv, net) && !see_ge(&position, mv, net + 1), "{text} in {fen}");
        }
    }
}
