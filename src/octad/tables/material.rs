//! What a table holds: the men besides the kings, with each pawn's rank. Only a move that restarts the clock changes it.

use logic::models::Kind;
use logic::octad_book::placement::{Man, Placement, ones};

/// A side's sorts of men: pawns on its first, second and third rank, then knight, bishop, rook and queen.
const SORTS: u8 = 7;
const PAWN_SORTS: u8 = 3;
/// Where the waiting side's counts begin.
const WAITER: u8 = 8;

/// Four bits of count for each sort, the mover's in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material(u64);

fn slots() -> impl Iterator<Item = u8> {
    (0..SORTS).chain(WAITER..WAITER + SORTS)
}

/// The man that a slot counts, and the cells where it can stand.
fn describe(slot: u8) -> (Man, u16) {
    let (sort, moves) = (slot % WAITER, slot < WAITER);
    match sort.checked_sub(PAWN_SORTS) {
        Some(piece) => (Man::new(Kind::ALL[usize::from(piece) + 1], moves), u16::MAX),
        None => (Man::new(Kind::Pawn, moves), 15 << (4 * if moves { sort } else { 3 - sort })),
    }
}

impl Material {
    #[inline]
    pub fn of(placement: Placement) -> Material {
        placement.men().fold(Material(0), |material, (cell, man)| {
            let (first, rank) = if man.moves() { (0, cell / 4) } else { (WAITER, 3 - cell / 4) };
            material
                .plus(first + if man.kind() == Kind::Pawn { rank } else { man.kind() as u8 + PAWN_SORTS - 1 })
        })
    }

    /// Every material of `men` men, kings included, in a fixed order.
    pub fn all(men: u32) -> Vec<Material> {
        (2..men).fold(vec![Material(0)], |fewer, _| {
            let mut more: Vec<_> =
                fewer.iter().flat_map(|less| slots().map(|slot| less.plus(slot))).collect();
            more.sort_unstable();
            more.dedup();
            more
        })
    }

    #[inline]
    fn plus(self, slot: u8) -> Material {
        Material(self.0 + (1 << (4 * slot)))
    }

    /// Each man's slot.
    fn members(self) -> impl Iterator<Item = u8> {
        slots().flat_map(move |slot| std::iter::repeat_n(slot, (self.0 >> (4 * slot)) as usize & 15))
    }

    /// The same men with the other side to move.
    pub fn turned(self) -> Material {
        Material(self.0.rotate_left(32))
    }

    /// How many single steps would promote all the pawns. Every pawn move lowers it.
    pub fn pawn_steps(self) -> u8 {
        self.members().map(|slot| PAWN_SORTS.saturating_sub(slot % WAITER)).sum()
    }

    /// Its canonical placements, in ascending order.
    pub fn placements(self) -> Vec<Placement> {
        let mut placements = vec![Placement::default()];
        for (man, cells) in self.members().map(describe) {
            let add =
                |&less: &Placement| ones(cells & !less.occupied()).map(move |cell| less.with(cell, man));
            placements = placements.iter().flat_map(add).collect();
        }
        placements.retain(|&placement| placement.canonical().0 == placement);
        placements.sort_unstable();
        placements.dedup();
        placements.shrink_to_fit();
        placements
    }
}
