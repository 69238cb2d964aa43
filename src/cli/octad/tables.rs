//! Opens Octad's tables, and tells the user when that means building them.

use crate::octad::{Progress, Tables};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

#[derive(clap::Args)]
pub struct TableArgs {
    /// Where the tables are kept [default: dyad in your cache folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Use tables of at most N men. Fewer are quicker to build, and leave more to the search
    #[arg(long, value_name = "N", default_value_t = Tables::MAX_MEN)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=i64::from(Tables::MAX_MEN)))]
    men: u32,
}

impl TableArgs {
    /// The tables that a position with `men` men needs.
    pub fn open(&self, men: u32) -> Tables {
        let building = Mutex::new(None);
        let cache = self.cache.clone().or_else(Tables::default_cache);
        Tables::open(men.min(self.men), cache.as_deref(), |progress| match progress {
            Progress::Built { men, done, total } => {
                let mut building = building.lock().expect("showing progress does not panic");
                building.take_if(|(shown, _)| *shown != men);
                let (_, bar) = building.get_or_insert_with(|| (men, start_bar(men, total)));
                bar.set_position(done as u64);
                if done == total {
                    bar.finish_and_clear();
                }
            }
            Progress::Rebuilding { file, cause } => note(&format!("Rebuilding {}: {cause}", file.display())),
            Progress::NotSaved { file, cause } => note(&format!("Cannot save {}: {cause}", file.display())),
        })
    }
}

/// The bar shows only on a terminal, so a line announces the work as well.
fn start_bar(men: u32, total: usize) -> ProgressBar {
    note(&format!("Building the {total} tables of {men} men"));
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}").expect("the template is valid");
    ProgressBar::new(total as u64).with_style(style)
}

/// A note that cannot be shown is no reason to stop.
fn note(text: &str) {
    writeln!(io::stderr(), "{text}").ok();
}
