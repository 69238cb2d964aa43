//! Syzygy endgame tables: win, draw or loss inside the search, and the way to win at its root.

mod catalogue;
mod inspect;
mod material;
#[cfg_attr(not(any(target_arch = "x86_64", target_vendor = "apple")), path = "no_prober.rs")]
mod prober;
mod root;
mod search_path;

use crate::rules::variants::{Chess, Position};
use catalogue::Catalogue;
use inspect::Depth;
use prober::Prober;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::{io, ops::Neg};

pub use inspect::Damage;
pub use root::RootProbe;

/// A position's value for the side to move, worst first. `-value` is the opponent's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    /// Lost.
    Loss = -2,
    /// Lost but for the fifty-move rule.
    BlessedLoss = -1,
    /// Drawn.
    Draw = 0,
    /// Won but for the fifty-move rule.
    CursedWin = 1,
    /// Won.
    Win = 2,
}

impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        [Wdl::Win, Wdl::CursedWin, Wdl::Draw, Wdl::BlessedLoss, Wdl::Loss][(self as isize + 2) as usize]
    }
}

/// Why some tables, or all, are not used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A folder cannot be listed.
    #[error("cannot read the Syzygy folder {}: {}", .0.display(), .1)]
    Folder(PathBuf, io::Error),
    /// A folder holds no file named like a table.
    #[error("no Syzygy tables in {}", .0.display())]
    NoTables(PathBuf),
    /// A table is left out.
    #[error("the Syzygy table {} {}", .0.display(), .1)]
    Table(PathBuf, Damage),
    /// Distances are of no use without the values that go with them.
    #[error("the Syzygy table {} needs its .rtbw file", .0.display())]
    NoValues(PathBuf),
    /// The tables are sound, but cannot be handed to the prober.
    #[error("cannot use the Syzygy tables: {0}")]
    Setup(io::Error),
}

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
    prober: Option<Prober>,
    max_pieces: u32,
}

impl Tablebase {
    /// Opens the folders of a list written like `PATH`. An empty list, or UCI's `<empty>`, gives no tables.
    ///
    /// Whatever cannot be used is left out and named by [`Tablebase::problems`]. Every table's header and
    /// length are checked, and tables of up to four pieces are read through.
    pub fn open(folders: impl AsRef<OsStr>) -> Tablebase {
        Tablebase::new(Catalogue::scan(folders.as_ref(), Depth::Header))
    }

    /// Like [`Tablebase::open`], but reads every table through, however long that takes.
    pub fn open_thoroughly(folders: impl AsRef<OsStr>) -> Tablebase {
        Tablebase::new(Catalogue::scan(folders.as_ref(), Depth::Whole))
    }

    fn new(mut catalogue: Catalogue) -> Tablebase {
        let prober = (catalogue.max_pieces() > 0).then(|| Prober::new(&catalogue)).transpose();
        let prober = prober.unwrap_or_else(|error| {
            catalogue.tables.clear();
            catalogue.problems.push(Problem::Setup(error));
            None
        });
        Tablebase { max_pieces: catalogue.max_pieces(), catalogue, prober }
    }

    /// What the user should be told about the folders and files that were left out.
    pub fn problems(&self) -> &[Problem] {
        &self.catalogue.problems
    }

    /// How many files are in use.
    pub fn file_count(&self) -> usize {
        self.catalogue.tables.len()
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
        self.prober_for(position)?.value(position)
    }

    /// The value, given the fifty-move count and the earlier positions, and the moves that keep it.
    ///
    /// `None` as for [`Tablebase::probe_wdl`], and if there is no legal move.
    pub fn probe_root(&self, position: &Chess) -> Option<RootProbe> {
        let prober = self.prober_for(position)?;
        // After one look for a missing distance table, the prober would forget the values too.
        let distances = self.catalogue.has_distances(position.board()).then(|| prober.distances(position));
        match distances.flatten() {
            Some(distances) => root::by_distance(position, &distances),
            None => root::by_value(position, |next| prober.value(next)),
        }
    }

    #[inline]
    fn prober_for(&self, position: &Chess) -> Option<&Prober> {
        let is_covered =
            position.board().occupied().len() <= self.max_pieces && position.castling_rights().is_empty();
        self.prober.as_ref().filter(|_| is_covered)
    }
}
