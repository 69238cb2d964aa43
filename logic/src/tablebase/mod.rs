//! Syzygy endgame tables: win, draw or loss inside the search, and the way to win at its root.

mod catalogue;
mod format;
mod guidance;
mod material;
mod probe;
mod problem;
mod root;
mod wdl;

use crate::models::Move;
use crate::search::Limits;
use crate::variants::{Chess, Position};
use catalogue::{Catalogue, Depth};
use root::Ranking;
use std::ffi::OsStr;

pub(crate) use guidance::Guidance;
pub(crate) use material::MOST_PIECES;
pub use problem::{Damage, Problem};
pub use root::RootProbe;
pub use wdl::Wdl;

/// The usable tables of some folders. Any number of threads may probe at once.
///
/// ```
/// use logic::{tablebase::Tablebase, variants::Chess};
/// let tables = Tablebase::open("no/such/folder");
/// assert!(tables.problems()[0].to_string().contains("no/such/folder"));
/// assert_eq!(tables.max_pieces(), 0);
/// assert_eq!(tables.probe_wdl(&Chess::start()), None);
/// ```
#[derive(Debug, Default)]
pub struct Tablebase {
    catalogue: Catalogue,
    max_pieces: u32,
}

impl Tablebase {
    /// Opens the folders of a list written like `PATH`. An empty list, or UCI's `<empty>`, gives no tables.
    ///
    /// Whatever cannot be used is left out and named by [`Tablebase::problems`]. Every table's header and
    /// length are checked, and tables of up to four pieces are read through. A table is mapped into memory
    /// when it is first probed.
    pub fn open(folders: impl AsRef<OsStr>) -> Tablebase {
        Tablebase::new(Catalogue::scan(folders.as_ref(), Depth::Header))
    }

    /// Like [`Tablebase::open`], but reads every table through, however long that takes.
    pub fn open_thoroughly(folders: impl AsRef<OsStr>) -> Tablebase {
        Tablebase::new(Catalogue::scan(folders.as_ref(), Depth::Whole))
    }

    fn new(catalogue: Catalogue) -> Tablebase {
        Tablebase { max_pieces: catalogue.max_pieces(), catalogue }
    }

    /// What the user should be told about the folders and files that were left out.
    pub fn problems(&self) -> &[Problem] {
        &self.catalogue.problems
    }

    /// The tables in which a probe has since met damage. Each is logged once, and not asked again.
    pub fn faults(&self) -> impl Iterator<Item = &Problem> {
        self.catalogue.faults()
    }

    /// How many files are in use.
    pub fn file_count(&self) -> usize {
        self.catalogue.file_count()
    }

    /// The pieces, kings included, of the largest table; 0 without tables.
    #[inline]
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// The value as if the fifty-move count were zero, so a search asks just after a capture or pawn move.
    ///
    /// `None` if a side may still castle, or a table is missing.
    #[inline]
    pub fn probe_wdl(&self, position: &Chess) -> Option<Wdl> {
        probe::value(self.covering(position)?, position)
    }

    /// The distance to zeroing (DTZ): plies to the next capture, pawn move or mate with best play; 0 in a draw.
    ///
    /// It may be one too few, and is above 100 where the fifty-move rule makes the draw. `None` as for
    /// [`Tablebase::probe_wdl`].
    pub fn probe_dtz(&self, position: &Chess) -> Option<u16> {
        Some(probe::distance(self.covering(position)?, position)?.plies)
    }

    /// The value, given the fifty-move count and the earlier positions, and the moves that keep it.
    ///
    /// `None` as for [`Tablebase::probe_wdl`], and if there is no legal move.
    pub fn probe_root(&self, position: &Chess) -> Option<RootProbe> {
        Some(Ranking::of(self.covering(position)?, position, &position.legal_moves())?.summary())
    }

    /// Leaves the tables of more than so many pieces unused.
    pub(crate) fn limit_to(&mut self, pieces: u32) {
        self.max_pieces = self.catalogue.max_pieces().min(pieces);
    }

    /// What a search for so many `lines` among these root `moves` is to take from the tables.
    pub(crate) fn guide(
        &self,
        position: &Chess,
        moves: &[Move],
        limits: &Limits,
        lines: usize,
    ) -> Option<Guidance> {
        let ranking = Ranking::of(self.covering(position)?, position, moves)?;
        Some(Guidance::new(ranking, position.halfmove_clock(), limits, lines))
    }

    #[inline]
    fn covering(&self, position: &Chess) -> Option<&Catalogue> {
        let is_covered =
            position.board().occupied().len() <= self.max_pieces && position.castling_rights().is_empty();
        is_covered.then_some(&self.catalogue)
    }
}
