//! The indexes of one side's positional features. Networks are trained on them, so any change needs a new file version.

/// A feature for each combination of a few small counts.
#[derive(Clone, Copy)]
pub(super) struct Table<const N: usize> {
    first: usize,
    sizes: [u32; N],
}

impl<const N: usize> Table<N> {
    /// The feature for `counts`. One that is too large for its size counts as the largest.
    #[inline(always)]
    pub fn at(self, counts: [u32; N]) -> usize {
        let place = (0..N).fold(0, |place, n| place * self.sizes[n] + counts[n].min(self.sizes[n] - 1));
        self.first + place as usize
    }

    const fn then<const M: usize>(self, sizes: [u32; M]) -> Table<M> {
        let (mut length, mut n) = (1, 0);
        while n < N {
            length *= self.sizes[n] as usize;
            n += 1;
        }
        Table { first: self.first + length, sizes }
    }
}

/// Each piece: its mobility, its attacks on the king's zone, and then whether it has an outpost...
pub(super) const KNIGHT: Table<3> = Table { first: 0, sizes: [9, 3, 2] };
/// ...half the number of its own pawns on its colour...
pub(super) const BISHOP: Table<3> = KNIGHT.then([11, 3, 4]);
/// ...or whether its file is closed, half open or open.
pub(super) const ROOK: Table<3> = BISHOP.then([13, 3, 3]);
pub(super) const QUEEN: Table<2> = ROOK.then([22, 4]);

/// Each threatened piece or pawn: its kind, its cheapest attacker's, how it is defended, and whether it is pinned.
pub(super) const THREAT: Table<4> = QUEEN.then([5, 6, 3, 2]);
/// Pieces without a defender, pieces that are pinned, and pieces that a pawn can attack by a safe step.
pub(super) const LOOSE: Table<3> = THREAT.then([4, 3, 3]);
/// The safe squares that it attacks in the other half, and its bishops: none, one, one of opposite colours, or a pair.
pub(super) const SPACE: Table<2> = LOOSE.then([14, 4]);

/// The king's rank and its file from the edge, the weak squares in its zone, and whether it faces a queen.
pub(super) const KING: Table<4> = SPACE.then([4, 4, 4, 2]);
/// Whether a knight, a bishop, a rook and a queen can check it safely, and its flight squares.
pub(super) const CHECKS: Table<5> = KING.then([2, 2, 2, 2, 4]);
/// The pawns in its zone, the files around it that have none of its own, and the attacked squares there.
pub(super) const SHELTER: Table<3> = CHECKS.then([4, 4, 7]);

/// Its pawns, and those of them that an enemy pawn blocks.
pub(super) const PAWNS: Table<2> = SHELTER.then([9, 5]);
/// The isolated pawns, the doubled ones, and the connected ones.
pub(super) const STRUCTURE: Table<3> = PAWNS.then([4, 3, 7]);
/// Each passed pawn: its steps from the second rank, what is in its way, and whether it is connected...
pub(super) const PASSER: Table<3> = STRUCTURE.then([6, 4, 2]);
/// ...and its steps again, with its own king's distance from the square ahead, and the other king's.
pub(super) const RACE: Table<3> = PASSER.then([6, 4, 6]);

pub(super) const PER_SIDE: usize = RACE.then([]).first;

/// Crazyhouse: whether the opponent can safely drop a pawn, a knight, a bishop, a rook and a queen with check, and the
/// king's flight squares.
pub(super) const DROP_CHECKS: Table<6> = Table { first: 0, sizes: [2, 2, 2, 2, 2, 4] };
/// The safe squares for a knight check and for a contact check, and the number of pieces in the opponent's pocket.
pub(super) const CONTACT: Table<3> = DROP_CHECKS.then([3, 4, 6]);
/// The kinds that it can drop with check, safely or not, the weak squares in the king's zone, and again that number.
pub(super) const SACRIFICES: Table<3> = CONTACT.then([5, 5, 6]);
/// Each kind: how many the opponent holds, and the attacked squares in the king's zone.
pub(super) const HAND: Table<3> = SACRIFICES.then([5, 4, 6]);
pub(super) const PER_SIDE_WITH_DROPS: usize = HAND.then([]).first;

/// Three-check: the checks that the opponent needs, and its checking moves: all, the safe ones, and any discovered one...
pub(super) const CHECKERS: Table<4> = Table { first: 0, sizes: [3, 5, 3, 2] };
/// ...the squares from which a slider would give check, and whether it has a queen...
pub(super) const EXPOSURE: Table<3> = CHECKERS.then([3, 16, 2]);
/// ...or the attacked squares in the king's zone, and its number of pieces.
pub(super) const PRESSURE: Table<3> = EXPOSURE.then([3, 7, 8]);
pub(super) const PER_SIDE_WITH_CHECKS: usize = PRESSURE.then([]).first;
