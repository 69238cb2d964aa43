//! The result of a perft.

/// The number of leaf nodes, and of the moves to them by type.
///
/// Only `nodes` is filled in unless stats were asked for. Captures include en passant, and checks include mates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Counts {
    pub nodes: u128,
    pub captures: u128,
    pub en_passant: u128,
    pub castles: u128,
    pub promotions: u128,
    pub checks: u128,
    pub mates: u128,
}

impl Counts {
    /// The names of the fields, in order.
    pub const NAMES: [&str; 7] =
        ["nodes", "captures", "en_passant", "castles", "promotions", "checks", "mates"];

    pub(super) fn of_nodes(nodes: u64) -> Counts {
        Counts { nodes: nodes.into(), ..Counts::default() }
    }

    /// The fields, in the order of [`Counts::NAMES`].
    pub fn to_array(self) -> [u128; 7] {
        bytemuck::cast(self)
    }

    /// Saturates, so that an overflow anywhere in a tree shows at its root.
    pub(super) fn add(&mut self, other: Counts) {
        let sums: &mut [u128; 7] = bytemuck::cast_mut(self);
        sums.iter_mut().zip(other.to_array()).for_each(|(sum, more)| *sum = sum.saturating_add(more));
    }
}
