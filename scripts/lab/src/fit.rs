//! Fits the two numbers of `logic::evaluator::WinRateModel` to games, by maximum likelihood.
//!
//! The first should come out near 100. If it does not, `logic::evaluator::Scale` needs another par.

use crate::games;
use logic::evaluator::Scale;
use logic::variants::Position;
use std::io::Write;
use std::path::PathBuf;

/// Scores are counted in bins of this width, up to `LARGEST` either way.
const BIN: i32 = 10;
const LARGEST: i32 = 1000;

/// Finds how scores translate into wins, draws and losses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab fit match.games")]
pub struct Args {
    /// Games files
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // For each bin, how many positions went on to be lost, drawn and won.
    let mut counts = vec![[0_u64; 3]; (2 * LARGEST / BIN + 1) as usize];
    for file in &args.files {
        games::read(file, |game| {
            game.for_each_quiet(|position, score, _| {
                let scale = Scale::of(position);
                let score = scale.normalize(score);
                if score.0.abs() <= LARGEST {
                    let bin = (score.0 + LARGEST + BIN / 2) / BIN;
                    counts[bin as usize][usize::from(game.half_points(position.side_to_move()))] += 1;
                }
            })
        })?;
    }
    let positions: u64 = counts.as_flattened().iter().sum();
    anyhow::ensure!(positions > 0, "the games have no scored positions");
    let candidates =
        (2..600).step_by(2).flat_map(|even_odds| (10..400).step_by(2).map(move |spread| (even_odds, spread)));
    let fits =
        candidates.map(|(even_odds, spread)| (log_likelihood(&counts, even_odds, spread), even_odds, spread));
    let (_, even_odds, spread) = fits.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    Ok(writeln!(std::io::stdout(), "EVEN_ODDS {even_odds}, SPREAD {spread}, from {positions} positions")?)
}

fn log_likelihood(counts: &[[u64; 3]], even_odds: i32, spread: i32) -> f64 {
    let win_rate = |score: i32| 1.0 / (1.0 + (f64::from(even_odds - score) / f64::from(spread)).exp());
    let of_bin = |(counts, score): (&[u64; 3], i32)| {
        let (loss, win) = (win_rate(-score), win_rate(score));
        let chances = [loss, 1.0 - win - loss, win].map(|chance| chance.max(1e-9).ln());
        counts.iter().zip(chances).map(|(&count, log)| count as f64 * log).sum::<f64>()
    };
    counts.iter().zip((-LARGEST..).step_by(BIN as usize)).map(of_bin).sum()
}
