//! Training: gradient descent on the squared error of the network's winning chance.

mod checkpoint;
mod model;
mod optimiser;
mod samples;

use crate::note;
use anyhow::Context;
use indicatif::ProgressBar;
use logic::evaluator::nnue::{Network, Weights};
use model::Pass;
use optimiser::Optimiser;
use samples::Sample;
use std::path::PathBuf;

/// The learning rate falls in a straight line to this share of its start.
const FINAL_RATE: f32 = 0.005;
/// The optimiser's moments start from zero, so its first steps are eased in.
const WARM_UP_STEPS: f32 = 300.0;

/// Trains a network on games. Run it again to go on from the last whole epoch
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  lab train first.games --out first.nnue --width 64")]
pub struct Args {
    /// Games files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The network file, written after every epoch
    #[arg(long)]
    out: PathBuf,
    /// Hidden values for each side: a multiple of 32
    #[arg(long, default_value_t = 128, value_parser = clap::value_parser!(u16).range(32..=4096))]
    width: u16,
    /// Output heads, each for a stage of the game
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=32))]
    heads: u8,
    /// Start from this network's weights and shape
    #[arg(long, conflicts_with_all = ["width", "heads"])]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// Positions for each step
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The first learning rate
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// How strongly weights are pulled towards zero
    #[arg(long, default_value_t = 0.05)]
    decay: f32,
    /// How much the game's result counts against the search's score, from 0 to 1
    #[arg(long, default_value_t = 0.03)]
    result_weight: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let are_fractions =
        [args.rate, args.decay, args.result_weight].iter().all(|value| (0.0..=1.0).contains(value));
    anyhow::ensure!(are_fractions, "the rate, the decay and the result's weight lie between 0 and 1");
    let mut optimiser = Optimiser::new(first_weights(args)?);
    let [mut training, validation] = samples::load(&args.files, args.result_weight)?;
    note(format!("{} positions for training, {} for validation", training.len(), validation.len()));

    let checkpoint = args.out.with_added_extension("checkpoint");
    let run = crc32fast::hash(format!("{args:?} {}", training.len()).as_bytes());
    let epochs_done = checkpoint::load(&checkpoint, run, &mut optimiser)?;
    let mut random = fastrand::Rng::with_seed(args.seed);
    for epoch in 0..args.epochs {
        // Epochs that are done still shuffle, so that the rest see the order they would have.
        random.shuffle(&mut training);
        if epoch < epochs_done {
            continue;
        }
        let loss = train_epoch(&mut optimiser, &training, epoch, args);
        checkpoint::replace(&args.out, &Network::quantise(&optimiser.weights)?.to_bytes())?;
        checkpoint::save(&checkpoint, run, epoch + 1, &mut optimiser)?;
        let held_out = mean_loss(&optimiser.weights, &validation);
        note(format!("epoch {}: training loss {loss:.6}, validation loss {held_out:.6}", epoch + 1));
    }
    Ok(std::fs::remove_file(checkpoint)?)
}

fn first_weights(args: &Args) -> anyhow::Result<Weights> {
    let Some(path) = &args.from else {
        let weights =
            model::random(args.width.into(), args.heads.into(), &mut fastrand::Rng::with_seed(args.seed));
        return Ok(Network::quantise(&weights).map(|_| weights)?);
    };
    Ok(Network::open(path).with_context(|| format!("cannot read {}", path.display()))?.weights())
}

/// Goes through all samples once, and returns their mean loss.
fn train_epoch(optimiser: &mut Optimiser, samples: &[Sample], epoch: u32, args: &Args) -> f64 {
    let weights = &optimiser.weights;
    let mut gradient = model::zeros(weights.hidden_biases.len(), weights.output_biases.len());
    let (mut pass, mut loss) = (Pass::new(weights), 0.0);
    let batches = samples.chunks(args.batch as usize);
    let (per_epoch, progress) = (batches.len(), ProgressBar::new(batches.len() as u64));
    for (index, batch) in batches.enumerate() {
        let losses = batch.iter().map(|sample| pass.backward(&optimiser.weights, sample, &mut gradient));
        loss += f64::from(losses.sum::<f32>());
        let step = (epoch as usize * per_epoch + index) as f32;
        let left = 1.0 - step / (args.epochs as usize * per_epoch) as f32;
        let rate = args.rate * left.max(FINAL_RATE) * ((step + 1.0) / WARM_UP_STEPS).min(1.0);
        optimiser.step(&mut gradient, batch.len(), rate, args.decay);
        progress.inc(1);
    }
    progress.finish_and_clear();
    loss / samples.len() as f64
}

fn mean_loss(weights: &Weights, samples: &[Sample]) -> f64 {
    let mut pass = Pass::new(weights);
    samples.iter().map(|sample| f64::from(pass.loss(weights, sample))).sum::<f64>() / samples.len() as f64
}
