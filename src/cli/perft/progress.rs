//! A progress bar on stderr for counts that turn out to be long.

use crate::cli::note;
use crate::perft::{Counter, Divide};
use indicatif::{ProgressBar, ProgressStyle};
use logic::variants::AnyPosition;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// No progress is shown before this.
const DELAY: Duration = Duration::from_secs(1);
/// If stderr is not a terminal, a line is printed this often instead.
const SECONDS_PER_LINE: u64 = 10;
const STEPS: u64 = 1000;

/// Runs [`Counter::divide`], and shows its progress.
pub fn divide(counter: &mut Counter, position: &AnyPosition, depth: u32) -> anyhow::Result<Divide> {
    let (start, bar, lines) = (Instant::now(), OnceLock::new(), AtomicU64::new(0));
    let divide = counter.divide(position, depth, |done| {
        let elapsed = start.elapsed();
        if elapsed < DELAY {
            return;
        }
        let lines_due = elapsed.as_secs() / SECONDS_PER_LINE;
        if io::stderr().is_terminal() {
            bar.get_or_init(|| new_bar(depth, elapsed)).set_position((done * STEPS as f64) as u64);
        } else if lines.swap(lines_due, Relaxed) < lines_due {
            note(format!("depth {depth}: {:.0}% after {} s", 100.0 * done, elapsed.as_secs()));
        }
    });
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    divide
}

fn new_bar(depth: u32, elapsed: Duration) -> ProgressBar {
    let template = "depth {msg} {wide_bar} {percent}% after {elapsed}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style).with_message(depth.to_string()).with_elapsed(elapsed)
}
