//! The numbers of one side's positional inputs. Networks are trained on them, so any change needs a new file version.

/// An input for each combination of a few small counts.
#[derive(Clone, Copy)]
pub(super) struct Table<const N: usize> {
    first: usize,
    sizes: [u32; N],
}

impl<const N: usize> Table<N> {
    /// The input for `counts`. One that is too large for its size counts as the largest.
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

/// Each threatened piece or pawn: its kind, its cheapest attacker's, how it is guarded, and whether it is pinned.
pub(super) const THREAT: Table<4> = QUEEN.then([5, 6, 3, 2]);
/// Pieces without a guard, pieces that are pinned, and pieces that a pawn can attack by a safe step.
pub(super) const LOOSE: Table<3> = THREAT.then([4, 3, 3]);
/// The safe squares that it attacks in the other half, and its bishops: none, one, one of opposite colours, or a pair.
pub(super) const SPACE: Table<2> = LOOSE.then([14, 4]);

/// The king's rank and its file from the edge, the weak squares in its zone, and whether it faces a queen.
pub(super) const KING: Table<4> = SPACE.then([4, 4, 4, 2]);
/// Whether a knight, a bishop, a rook and a queen can check it safely, and its flight squares.
pub(super) const CHECKS: Table<5> = KING.then([2, 2, 2, 2, 4]);
/// The pawns in its zone, the files around it that have none of its own, and the attacked squares there.
pub(super) const SHELTER: Table<3> = CHECKS.then([4, 4, 7]);

/// Its pawns, and those of them that stand against another.
pub(super) const PAWNS: Table<2> = SHELTER.then([9, 5]);
/// The isolated pawns, the doubled ones, and the connected ones.
pub(super) const STRUCTURE: Table<3> = PAWNS.then([4, 3, 7]);
/// Each passed pawn: its steps from the second rank, what is in its way, and whether it is connected...
pub(super) const PASSER: Table<3> = STRUCTURE.then([6, 4, 2]);
/// ...and its steps again, with its own king's distance from the square ahead, and the other king's.
pub(super) const RACE: Table<3> = PASSER.then([6, 4, 6]);

pub(super) const PER_SIDE: usize = RACE.then([]).first;
