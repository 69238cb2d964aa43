//! Fits a [`WinRateModel`] to games, by maximum likelihood.
//!
//! In chess the midpoint should be near 100 with any number of pieces. If it is not, [`Scale`] needs new constants.

use crate::games;
use logic::evaluator::{Scale, WinRateModel};
use logic::models::Score;
use logic::variants::Position;
use std::collections::BTreeMap;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Scores are rounded to a multiple of this, and those beyond `MAX_SCORE` are left out.
const BIN: i32 = 10;
const MAX_SCORE: i32 = 1500;

/// For each score, how many positions went on to be lost, drawn and won.
type Results = BTreeMap<i32, [u32; 3]>;

/// Fit the win rate model to games, over all positions and by the number of pieces
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab fit match.games")]
pub struct Args {
    /// Games files
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut groups: [(RangeInclusive<u32>, Results); 6] =
        [2..=32, 2..=10, 11..=15, 16..=20, 21..=25, 26..=32].map(|pieces| (pieces, Results::new()));
    for file in &args.files {
        games::read(file, |game| {
            game.for_each_quiet(|position, score, _| {
                let (Score(score), count) =
                    (Scale::of(position).normalize(score), position.board().occupied().len());
                for (_, results) in groups
                    .iter_mut()
                    .filter(|(pieces, _)| pieces.contains(&count) && score.abs() <= MAX_SCORE)
                {
                    let bin = results.entry((score + BIN / 2).div_euclid(BIN) * BIN).or_default();
                    bin[usize::from(game.half_points(position.side_to_move()))] += 1;
                }
            })
        })?;
    }
    anyhow::ensure!(!groups[0].1.is_empty(), "the games have no scored positions");
    for (pieces, results) in groups.iter().filter(|(_, results)| !results.is_empty()) {
        let (WinRateModel { midpoint, spread }, positions) =
            (fit(results), results.values().flatten().sum::<u32>());
        let (fewest, most) = (pieces.start(), pieces.end());
        writeln!(
            std::io::stdout(),
            "{fewest} to {most} pieces: midpoint {midpoint:.0}, spread {spread:.0}, from {positions} positions"
        )?;
    }
    Ok(())
}

/// A grid search, in steps of 3% from 1 to 2,000.
fn fit(results: &Results) -> WinRateModel {
    let grid = || (0..258).map(|step| 1.03_f64.powi(step));
    let models = grid().flat_map(|midpoint| grid().map(move |spread| WinRateModel { midpoint, spread }));
    let scored = models.map(|model| (log_likelihood(results, model), model));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the grid is not empty").1
}

fn log_likelihood(results: &Results, model: WinRateModel) -> f64 {
    let of_bin = |(&score, counts): (&i32, &[u32; 3])| {
        let (loss, win) = (model.win_rate(Score(-score)), model.win_rate(Score(score)));
        let logs = [loss, 1.0 - win - loss, win].map(|probability| probability.max(1e-9).ln());
        counts.iter().zip(logs).map(|(&count, log)| f64::from(count) * log).sum::<f64>()
    };
    results.iter().map(of_bin).sum()
}
