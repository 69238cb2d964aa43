//! Opens Octad's tables, and tells the user when that means building them.

use crate::cli::note;
use crate::octad::{BuildEvent, Tables};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::PathBuf;
use std::sync::Mutex;

#[derive(clap::Args)]
pub struct TableArgs {
    /// The folder for the tablebases [default: dyad in your cache folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Use tablebases of at most N pieces; smaller ones build faster and leave more to the search
    #[arg(long = "men", value_name = "N", default_value_t = Tables::MAX_PIECES)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=i64::from(Tables::MAX_PIECES)))]
    pieces: u32,
}

impl TableArgs {
    /// The tables that a position with this number of pieces needs.
    pub fn open(&self, pieces: u32) -> Tables {
        let building = Mutex::new(None);
        let cache = self.cache.clone().or_else(Tables::default_cache);
        Tables::open(pieces.min(self.pieces), cache.as_deref(), |event| match event {
            BuildEvent::Progress { pieces, done, total } => {
                let mut building = building.lock().expect("showing progress does not panic");
                building.take_if(|(shown, _)| *shown != pieces);
                let (_, bar) = building.get_or_insert_with(|| (pieces, start_bar(pieces, total)));
                bar.set_position(done as u64);
                if done == total {
                    bar.finish_and_clear();
                }
            }
            BuildEvent::Warning(text) => note(text),
        })
    }
}

/// The bar shows only on a terminal, so a line announces the work as well.
fn start_bar(pieces: u32, total: usize) -> ProgressBar {
    note(format!("Building the {total} tables of {pieces} pieces"));
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}").expect("the template is valid");
    ProgressBar::new(total as u64).with_style(style)
}
