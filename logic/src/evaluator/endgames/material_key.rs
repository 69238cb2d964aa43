//! A material key for one side, so that an ending can be named in a `match`.

use crate::models::{Board, Color, Kind};

/// A byte for the count of each kind. Kings and pawns are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MaterialKey(u32);

pub(super) const NONE: MaterialKey = MaterialKey(0);
pub(super) const N: MaterialKey = MaterialKey(1);
pub(super) const B: MaterialKey = MaterialKey(1 << 8);
pub(super) const R: MaterialKey = MaterialKey(1 << 16);
pub(super) const Q: MaterialKey = MaterialKey(1 << 24);
pub(super) const NN: MaterialKey = N.and(N);
pub(super) const BN: MaterialKey = B.and(N);
pub(super) const BB: MaterialKey = B.and(B);
pub(super) const RN: MaterialKey = R.and(N);
pub(super) const RB: MaterialKey = R.and(B);
pub(super) const RR: MaterialKey = R.and(R);
pub(super) const QN: MaterialKey = Q.and(N);
pub(super) const QB: MaterialKey = Q.and(B);

impl MaterialKey {
    pub fn of(board: &Board, side: Color) -> MaterialKey {
        let kinds = [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];
        MaterialKey(u32::from_le_bytes(kinds.map(|kind| board.pieces(side, kind).len() as u8)))
    }

    const fn and(self, other: MaterialKey) -> MaterialKey {
        MaterialKey(self.0 + other.0)
    }
}
