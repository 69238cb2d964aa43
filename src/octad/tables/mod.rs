//! Exact values of all positions with few men and no right to castle or to take en passant.

mod build;
mod cache;
mod king_pairs;
mod material;
mod packing;
mod retrograde;
mod steps;
mod values;

pub use build::Progress;

use super::{MoveRule, Value};
use etcetera::BaseStrategy;
use logic::models::Kind;
use logic::octad_book::placement::Placement;
use logic::octad_book::view::View;
use material::Material;
use retrograde::Retrograde;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use values::Values;

/// The values of one material's positions when the clock is fresh.
struct Table {
    placements: Vec<Placement>,
    ruled: Vec<Values>,
    /// The values without the 25-move rule, or nothing if they are the same.
    unruled: Vec<Values>,
}

impl Table {
    fn new(placements: Vec<Placement>, mut ruled: Vec<Values>, unruled: Vec<Values>) -> Table {
        ruled.shrink_to_fit();
        Table { placements, unruled: if unruled == ruled { Vec::new() } else { unruled }, ruled }
    }

    #[inline]
    fn number(&self, canonical: Placement) -> usize {
        self.placements.partition_point(|&other| other < canonical)
    }

    /// With the 25-move rule, and without.
    #[inline]
    fn values(&self, number: usize) -> [Values; 2] {
        [self.ruled[number], *self.unruled.get(number).unwrap_or(&self.ruled[number])]
    }
}

/// A table is unpacked, and its distances are worked out, only when they are asked for.
#[derive(Default)]
struct Slot {
    packed: Vec<u8>,
    table: OnceLock<Table>,
    distances: OnceLock<Vec<[u8; 256]>>,
}

/// The endgame tables that a [`super::Solver`] searches down to.
pub struct Tables {
    men: u32,
    slots: FxHashMap<Material, Slot>,
}

impl Tables {
    /// The most men, kings included, for which there are tables.
    pub const MAX_MEN: u32 = 6;

    /// Makes the tables of up to `men` men ready, or of [`Tables::MAX_MEN`] if that is fewer.
    ///
    /// They are read from the folder `cache`, or else built on all cores and saved there.
    pub fn open(men: u32, cache: Option<&Path>, report: impl Fn(Progress) + Sync) -> Tables {
        let mut tables = Tables { men: men.clamp(2, Tables::MAX_MEN), slots: FxHashMap::default() };
        tables.add(2, None, &|_| {});
        (3..=tables.men).for_each(|men| tables.add(men, cache, &report));
        tables
    }

    /// The most men that these tables hold.
    pub fn men(&self) -> u32 {
        self.men
    }

    /// The `dyad` folder in the user's cache folder, if the user has one.
    pub fn default_cache() -> Option<PathBuf> {
        etcetera::choose_base_strategy().ok().map(|folders| folders.cache_dir().join("dyad"))
    }

    fn table(&self, material: Material) -> &Table {
        let slot = &self.slots[&material];
        slot.table.get_or_init(|| packing::unpack(material, &slot.packed))
    }

    /// The values of a placement without kings, with the 25-move rule and without.
    #[inline]
    fn values(&self, placement: Placement) -> [Values; 2] {
        let (canonical, symmetry) = placement.canonical();
        let table = self.table(Material::of(canonical));
        let [ruled, unruled] = table.values(table.number(canonical));
        let seen = ruled.before(symmetry);
        [seen, if table.unruled.is_empty() { seen } else { unruled.before(symmetry) }]
    }

    /// The value for the side to move with a fresh clock, if the tables hold the position.
    pub(super) fn value(&self, view: View, rule: MoveRule) -> Option<Value> {
        (!view.has_rights() && view.men.count() <= self.men).then(|| {
            let (material, number, pair) = self.locate(view);
            self.table(material).values(number)[rule as usize].get(pair)
        })
    }

    /// For a won or lost position of the tables, the plies of best play until mate or a restart of the clock.
    pub(super) fn distance(&self, view: View) -> u8 {
        let (material, number, pair) = self.locate(view);
        let work_out = || Retrograde::new(self, material).into_distances();
        self.slots[&material].distances.get_or_init(work_out)[number][usize::from(pair)]
    }

    fn locate(&self, view: View) -> (Material, usize, u8) {
        let (canonical, symmetry) = split_kings(view.men).0.canonical();
        let material = Material::of(canonical);
        (material, self.table(material).number(canonical), split_kings(view.men.under(symmetry)).1)
    }
}

/// The other men, and the number of the kings' pair.
fn split_kings(men: Placement) -> (Placement, u8) {
    men.men().filter(|(_, man)| man.kind() == Kind::King).fold((men, 0), |(rest, pair), (cell, king)| {
        (rest.without(cell), pair + if king.moves() { 16 * cell } else { cell })
    })
}
