//! Pawns. They all move alike, so one shift of their bitboard moves them all at once.

use super::{Masks, MoveSink, Wanted, attacks};
use crate::models::{Bitboard, Board, Color, Kind, Move, MoveKind, Square};

/// The ranks that matter to one side's pawns, which depend on the size of the board.
#[derive(Clone, Copy)]
pub(crate) struct PawnRanks {
    /// The rank that a double step skips.
    pub skipped: Bitboard,
    pub promotion: Bitboard,
}

impl PawnRanks {
    #[inline(always)]
    pub fn of_chess(us: Color) -> PawnRanks {
        PawnRanks { skipped: Bitboard::rank(us.pick(2, 5)), promotion: Bitboard::rank(us.pick(7, 0)) }
    }
}

#[inline(always)]
pub(crate) fn generate(masks: &Masks, ranks: PawnRanks, passed: Option<Square>, sink: &mut impl MoveSink) {
    let pawns = masks.ours(Kind::Pawn);
    advance(masks, ranks, pawns & !masks.safety.pinned, masks.check_mask, sink);
    for from in pawns & masks.safety.pinned {
        advance(masks, ranks, from.bitboard(), masks.allowed(from), sink);
    }
    if let Some(to) = passed.filter(|_| masks.wanted != Wanted::Quiet) {
        for from in en_passant_capturers(masks.board, masks.us, to) {
            sink.single(Move::new(from, to, MoveKind::EnPassant));
        }
    }
}

/// The steps and captures of `pawns` that end on an `allowed` square.
#[inline(always)]
fn advance(masks: &Masks, ranks: PawnRanks, pawns: Bitboard, allowed: Bitboard, sink: &mut impl MoveSink) {
    let forward = masks.us.forward();
    // No pawn stands on the last rank, so rotating never wraps, and it needs no branch on the colour.
    let ahead = |pawns: Bitboard| Bitboard(pawns.0.rotate_left(forward as u32));
    let stepped = ahead(pawns) & !masks.occupied;
    if masks.wanted != Wanted::Quiet {
        for (sideways, edge) in [(-1, Bitboard::file(0)), (1, Bitboard::file(7))] {
            let captures = ahead(pawns & !edge).shift(sideways) & masks.victims & allowed;
            sink.promotions(captures & ranks.promotion, forward + sideways, true);
            sink.pawn_moves(captures & !ranks.promotion, forward + sideways, MoveKind::Capture);
        }
        sink.promotions(stepped & allowed & ranks.promotion, forward, false);
    }
    if masks.wanted != Wanted::Noisy {
        let stepped_twice = ahead(stepped & ranks.skipped) & !masks.occupied;
        sink.pawn_moves(stepped & allowed & !ranks.promotion, forward, MoveKind::Quiet);
        sink.pawn_moves(stepped_twice & allowed, 2 * forward, MoveKind::Quiet);
    }
}

/// The pawns of `us` that may capture en passant onto `to`.
///
/// Two pawns leave one rank at once, which no pin mask describes, so each capture is tried out.
pub(crate) fn en_passant_capturers(board: &Board, us: Color, to: Square) -> Bitboard {
    let victim = to.offset(-us.forward()).bitboard();
    let is_safe = |from: &Square| {
        let occupied = board.occupied() ^ from.bitboard() ^ victim ^ to.bitboard();
        (attacks::attackers(board, board.king(us), !us, occupied) & !victim).is_empty()
    };
    (attacks::pawn(!us, to) & board.pieces(us, Kind::Pawn)).into_iter().filter(is_safe).collect()
}
