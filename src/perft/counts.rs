//! The result of a count.

/// The leaves of a tree, and the last moves to them by kind.
///
/// The kinds stay zero unless a breakdown was asked for. Captures include en passant, and checks include mates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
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
    /// How many fields there are.
    pub(super) const FIELDS: usize = 7;

    pub(super) fn of_nodes(nodes: u64) -> Counts {
        Counts { nodes: nodes.into(), ..Counts::default() }
    }

    pub(super) fn to_array(self) -> [u128; Counts::FIELDS] {
        [self.nodes, self.captures, self.en_passant, self.castles, self.promotions, self.checks, self.mates]
    }

    pub(super) fn from_array(fields: [u128; Counts::FIELDS]) -> Counts {
        let [nodes, captures, en_passant, castles, promotions, checks, mates] = fields;
        Counts { nodes, captures, en_passant, castles, promotions, checks, mates }
    }

    /// Saturates, so that an overflow anywhere in a tree shows at its root.
    pub(super) fn add(&mut self, other: Counts) {
        let (ours, theirs) = (self.to_array(), other.to_array());
        *self = Counts::from_array(std::array::from_fn(|field| ours[field].saturating_add(theirs[field])));
    }
}
