//! Syzygy tablebases: win/draw/loss (WDL) probes in the search, and distance to zeroing (DTZ) at the root.

mod error;
mod format;
mod material;
mod open;
mod probe;
mod root;
mod root_filter;
mod wdl;

use crate::models::{Kind, Move};
use crate::search::Limits;
use crate::variants::{Chess, Position};
use material::{MaterialKey, TableKind};
use root::Ranking;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

pub use error::{TableError, TablebaseError};
pub(crate) use material::MAX_PIECES;
pub use root::RootProbe;
pub(crate) use root_filter::RootFilter;
pub use wdl::Wdl;

/// The valid tables of some folders. Any number of threads may probe at once.
///
/// ```
/// use logic::{tablebase::Tablebase, variants::Chess};
/// let tables = Tablebase::open("no/such/folder");
/// assert!(tables.errors().next().unwrap().to_string().contains("no/such/folder"));
/// assert_eq!(tables.max_pieces(), 0);
/// assert_eq!(tables.probe_wdl(&Chess::start()), None);
/// ```
#[derive(Debug, Default)]
pub struct Tablebase {
    /// The first valid copy of each table, by [`MaterialKey::canonical`].
    tables: FxHashMap<(MaterialKey, TableKind), open::LazyTable>,
    errors: Vec<TablebaseError>,
    max_pieces: u32,
}

impl Tablebase {
    /// The folders and files that were skipped on opening, and the tables that a probe has since found corrupt.
    pub fn errors(&self) -> impl Iterator<Item = &TablebaseError> {
        self.errors.iter().chain(self.tables.values().filter_map(|table| table.error.get()))
    }

    /// The number of files in use.
    pub fn file_count(&self) -> usize {
        self.tables.len()
    }

    /// The pieces, kings included, of the largest table; 0 without tables.
    #[inline]
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// The WDL as if the halfmove clock were zero, so a search probes right after a capture or pawn move.
    ///
    /// `None` if a side may still castle, or a table is missing.
    #[inline]
    pub fn probe_wdl(&self, position: &Chess) -> Option<Wdl> {
        probe::wdl(self.covering(position)?, position)
    }

    /// The result that a search may rely on: whether the side to move does better than a draw, or worse.
    ///
    /// A win without pawns is left to the evaluation unless its DTZ table is there. A search takes any route into a
    /// tablebase win, however much material it costs, and WDL alone would not show the way on from there.
    pub(crate) fn probe_in_search(&self, position: &Chess) -> Option<Ordering> {
        let (board, us) = (position.board(), position.side_to_move());
        let (result, winner) = match self.probe_wdl(position)? {
            Wdl::Win => (Ordering::Greater, us),
            Wdl::Loss => (Ordering::Less, !us),
            _ => return Some(Ordering::Equal),
        };
        let has_dtz = || self.tables.contains_key(&(MaterialKey::of(board).canonical(), TableKind::Dtz));
        (board.pieces(winner, Kind::Pawn).any() || has_dtz()).then_some(result)
    }

    /// The DTZ: plies to the next capture, pawn move or mate with best play; 0 in a draw.
    ///
    /// It may be one too low, and is above 100 in a cursed win or a blessed loss. `None` as for
    /// [`Tablebase::probe_wdl`].
    pub fn probe_dtz(&self, position: &Chess) -> Option<u16> {
        Some(probe::dtz(self.covering(position)?, position)?.plies)
    }

    /// The WDL, given the halfmove clock and the game's earlier positions, and the moves that preserve it.
    ///
    /// `None` as for [`Tablebase::probe_wdl`], and if there is no legal move.
    pub fn probe_root(&self, position: &Chess) -> Option<RootProbe> {
        Some(Ranking::of(self.covering(position)?, position, &position.legal_moves())?.summary())
    }

    /// Leaves the tables of more than `pieces` pieces unused.
    pub(crate) fn set_probe_limit(&mut self, pieces: u32) {
        let largest = self.tables.keys().map(|(material, _)| material.pieces() as u32).max();
        self.max_pieces = largest.unwrap_or(0).min(pieces);
    }

    /// The root moves and scores for a search among `moves`, if the position is in the tables.
    pub(crate) fn root_filter(
        &self,
        position: &Chess,
        moves: &[Move],
        limits: &Limits,
        multi_pv: usize,
    ) -> Option<RootFilter> {
        let ranking = Ranking::of(self.covering(position)?, position, moves)?;
        Some(RootFilter::new(ranking, position.halfmove_clock(), limits, multi_pv))
    }

    #[inline]
    fn covering(&self, position: &Chess) -> Option<&Tablebase> {
        let is_covered =
            position.board().occupied().len() <= self.max_pieces && position.castling_rights().is_empty();
        is_covered.then_some(self)
    }
}
