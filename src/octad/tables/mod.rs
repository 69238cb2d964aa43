//! Tablebases: the exact values of all positions with few pieces and no castling or en passant rights.
//!
//! A table has an entry for each board without its kings, which holds the values for all squares of the two kings.

mod build;
mod cache;
mod king_pairs;
mod material;
mod moves;
mod packing;
mod retrograde;
mod wdl;

pub use build::BuildEvent;

use super::{MoveRule, Value};
use etcetera::BaseStrategy;
use logic::models::Kind;
use logic::octad_book::board::PackedBoard;
use logic::octad_book::position::PackedPosition;
use material::Signature;
use retrograde::Retrograde;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use wdl::WdlSets;

/// The values of one material signature's positions, with the halfmove clock at zero.
struct MaterialTable {
    boards: Vec<PackedBoard>,
    /// Indexed by [`MoveRule`]. The second is empty if the rule makes no difference.
    values: [Vec<WdlSets>; 2],
}

impl MaterialTable {
    fn new(boards: Vec<PackedBoard>, mut with_rule: Vec<WdlSets>, without: Vec<WdlSets>) -> MaterialTable {
        with_rule.shrink_to_fit();
        let without = if without == with_rule { Vec::new() } else { without };
        MaterialTable { boards, values: [with_rule, without] }
    }

    #[inline]
    fn index(&self, canonical: PackedBoard) -> usize {
        self.boards.partition_point(|&other| other < canonical)
    }

    /// With the 25-move rule, and without.
    #[inline]
    fn values(&self, index: usize) -> [WdlSets; 2] {
        [self.values[0][index], *self.values[1].get(index).unwrap_or(&self.values[0][index])]
    }
}

/// A table is unpacked, and its DTZ computed, only on demand.
#[derive(Default)]
struct CachedTable {
    packed: Vec<u8>,
    table: OnceLock<MaterialTable>,
    distances: OnceLock<Vec<[u8; 256]>>,
}

/// The endgame tables that a [`super::Solver`] searches down to.
pub struct Tables {
    pieces: u32,
    tables: FxHashMap<Signature, CachedTable>,
}

impl Tables {
    /// The maximum number of pieces in a table, kings included.
    pub const MAX_PIECES: u32 = 6;

    /// Opens the tables of up to this number of pieces, and at most [`Tables::MAX_PIECES`].
    ///
    /// They are read from the folder `cache`, or else built on all cores and saved there.
    pub fn open(pieces: u32, cache: Option<&Path>, on_event: impl Fn(BuildEvent) + Sync) -> Tables {
        let mut tables = Tables { pieces: pieces.clamp(2, Tables::MAX_PIECES), tables: FxHashMap::default() };
        tables.add(2, None, &|_| {});
        (3..=tables.pieces).for_each(|pieces| tables.add(pieces, cache, &on_event));
        tables
    }

    /// The number of pieces in the largest open table.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The `dyad` folder in the user's cache folder, if the user has one.
    pub fn default_cache() -> Option<PathBuf> {
        etcetera::choose_base_strategy().ok().map(|folders| folders.cache_dir().join("dyad"))
    }

    fn table(&self, signature: Signature) -> &MaterialTable {
        let lazy = &self.tables[&signature];
        lazy.table.get_or_init(|| packing::unpack(signature, &lazy.packed))
    }

    /// The values of a board without kings, with the 25-move rule and without.
    #[inline]
    fn values(&self, board: PackedBoard) -> [WdlSets; 2] {
        let (canonical, symmetry) = board.canonical();
        let table = self.table(Signature::of(canonical));
        let [with_rule, without] = table.values(table.index(canonical));
        let with_rule = with_rule.untransform(symmetry);
        [with_rule, if table.values[1].is_empty() { with_rule } else { without.untransform(symmetry) }]
    }

    /// The value for the side to move with the halfmove clock at zero, if the position is in the tables.
    pub(super) fn value(&self, packed: PackedPosition, rule: MoveRule) -> Option<Value> {
        (!packed.has_rights() && packed.board.count() <= self.pieces).then(|| {
            let (signature, index, pair) = self.locate(packed);
            self.table(signature).values(index)[rule as usize].get(pair)
        })
    }

    /// The DTZ of a won or lost position: the plies of best play until mate or a reset of the halfmove clock.
    pub(super) fn distance(&self, packed: PackedPosition) -> u8 {
        let (signature, index, pair) = self.locate(packed);
        let compute = || Retrograde::new(self, signature).into_distances();
        self.tables[&signature].distances.get_or_init(compute)[index][usize::from(pair)]
    }

    fn locate(&self, packed: PackedPosition) -> (Signature, usize, u8) {
        let (canonical, symmetry) = split_kings(packed.board).0.canonical();
        let signature = Signature::of(canonical);
        (signature, self.table(signature).index(canonical), split_kings(packed.board.transform(symmetry)).1)
    }
}

/// The board without its kings, and the index of their pair of squares.
fn split_kings(board: PackedBoard) -> (PackedBoard, u8) {
    let kings = board.pieces().filter(|(_, piece)| piece.kind() == Kind::King);
    kings.fold((board, 0), |(rest, pair), (square, king)| {
        (rest.without(square), pair + king.color().pick(16 * square, square))
    })
}
