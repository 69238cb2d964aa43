//! A side's pieces as one number, so that an ending can be named in a `match`.

use crate::models::{Board, Color, Kind};

/// A byte for the count of each kind. Kings and pawns are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Army(u32);

pub(super) const NONE: Army = Army(0);
pub(super) const N: Army = Army(1);
pub(super) const B: Army = Army(1 << 8);
pub(super) const R: Army = Army(1 << 16);
pub(super) const Q: Army = Army(1 << 24);
pub(super) const NN: Army = N.and(N);
pub(super) const BN: Army = B.and(N);
pub(super) const BB: Army = B.and(B);
pub(super) const RN: Army = R.and(N);
pub(super) const RB: Army = R.and(B);
pub(super) const RR: Army = R.and(R);
pub(super) const QN: Army = Q.and(N);
pub(super) const QB: Army = Q.and(B);

impl Army {
    pub fn of(board: &Board, side: Color) -> Army {
        let kinds = [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];
        Army(u32::from_le_bytes(kinds.map(|kind| board.pieces(side, kind).len() as u8)))
    }

    const fn and(self, other: Army) -> Army {
        Army(self.0 + other.0)
    }
}
