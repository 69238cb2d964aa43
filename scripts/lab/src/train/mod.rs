//! Training: gradient descent on the error of the network's win probability.

mod batch;
mod checkpoint;
mod init;
mod model;
mod optimizer;
mod parameters;
mod positional;
mod samples;
mod targets;

use crate::note;
use batch::Worker;
use indicatif::ProgressBar;
use logic::evaluator::nnue::{Features, Network};
use logic::variants::Variant;
use model::Pass;
use optimizer::Optimizer;
use parameters::Parameters;
use samples::Sample;
use std::path::PathBuf;
use targets::Blend;

/// The learning rate decays linearly to this share of its start.
const FINAL_RATE: f32 = 0.005;
/// The optimizer's moments start from zero, so the learning rate warms up.
const WARM_UP_STEPS: f32 = 300.0;

/// Train a network on games. Run it again to resume from the last whole epoch
#[derive(clap::Args, Clone, Debug)]
#[command(after_help = "Example:\n  lab train first.games --out first.nnue --width 64")]
pub struct Args {
    /// Games files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The network file, written after every epoch
    #[arg(long)]
    out: PathBuf,
    /// The variant that the network is for: chess (which also plays chess960), 3check or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The accumulator size: a multiple of 32 [default: 128, or as in --from]
    #[arg(long, value_parser = clap::value_parser!(u16).range(32..=4096))]
    width: Option<u16>,
    /// Output buckets, by piece count, or in 3check by checks [default: 1, or 9 for 3check, or as in --from]
    #[arg(long, visible_alias = "heads", value_parser = clap::value_parser!(u8).range(1..=32))]
    buckets: Option<u8>,
    /// Start from this network's weights. It may be narrower, have a divisor of the buckets, or be for chess
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The batch size, in positions
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The initial learning rate
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The weight decay of AdamW
    #[arg(long, default_value_t = 0.05)]
    decay: f32,
    /// The weight of the game's result (WDL) against the search's score, from 0 to 1
    #[arg(long, default_value_t = 0.03)]
    result_weight: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How far a target looks ahead along its game, from 0 to 1: the λ of TD(λ)
    #[arg(long, default_value_t = 0.0)]
    lambda: f32,
    /// The δ of the Huber loss, from 0 to 1. At 1 it is the squared error
    #[arg(long, default_value_t = 1.0)]
    huber: f32,
    /// Multiply scores by this, from 0 to 1, to undo their growth from one generation to the next
    #[arg(long, default_value_t = 1.0)]
    score_scale: f32,
    /// Add a layer for mobility, threats, king safety and pawn structure [default: as in --from; always for 3check]
    #[arg(long)]
    positional: bool,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=64))]
    threads: u16,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let &Args { lambda, huber, score_scale, result_weight, .. } = args;
    for (name, value) in [
        ("rate", args.rate),
        ("decay", args.decay),
        ("result-weight", result_weight),
        ("lambda", lambda),
        ("huber", huber),
        ("score-scale", score_scale),
    ] {
        anyhow::ensure!((0.0..=1.0).contains(&value), "--{name} must lie between 0 and 1, and is {value}");
    }
    let mut optimizer = Optimizer::new(initial_weights(args)?);
    let [mut training, validation] =
        samples::load(&args.files, args.variant, Blend { lambda, result_weight, score_scale })?;
    note(format!("{} positions for training, {} for validation", training.len(), validation.len()));

    let checkpoint = args.out.with_added_extension("checkpoint");
    let run =
        crc32fast::hash(format!("{:?} {}", Args { threads: 1, ..args.clone() }, training.len()).as_bytes());
    let epochs_done = checkpoint::load(&checkpoint, run, &mut optimizer)?;
    let mut random = fastrand::Rng::with_seed(args.seed);
    for epoch in 0..args.epochs {
        // Epochs that are done still shuffle, so that the rest see the order they would have.
        random.shuffle(&mut training);
        if epoch < epochs_done {
            continue;
        }
        let loss = train_epoch(&mut optimizer, &training, epoch, args);
        let network = optimizer.weights.to_network(args.variant)?;
        dyad::files::replace(&args.out, |out| Ok(out.write_all(&network.to_bytes())?))?;
        checkpoint::save(&checkpoint, run, epoch + 1, &mut optimizer)?;
        let held_out = mean_loss(&optimizer.weights, &validation, huber);
        note(format!("epoch {}: training loss {loss:.6}, validation loss {held_out:.6}", epoch + 1));
    }
    Ok(std::fs::remove_file(checkpoint)?)
}

fn initial_weights(args: &Args) -> anyhow::Result<Parameters> {
    let (variant, from) = (args.variant, args.from.as_deref().map(crate::open_network).transpose()?);
    let old = from.as_ref().map(Network::dequantize);
    let (old_size, old_buckets) =
        old.as_ref().map_or((128, 1), |old| (old.feature_biases.len(), old.output_biases.len()));
    // Three-check's buckets are by checks, so from chess they all start as the middlegame's.
    let changes_buckets =
        variant.counts_checks() && from.as_ref().is_none_or(|from| from.variant() != variant);
    let size = args.width.map_or(old_size, usize::from);
    let buckets = args.buckets.map_or(if changes_buckets { 9 } else { old_buckets }, usize::from);
    let has_positional = args.positional
        || variant.counts_checks()
        || old.as_ref().is_some_and(|old| !old.positional_outputs.is_empty());
    let new = init::random(variant, size, buckets, has_positional, &mut fastrand::Rng::with_seed(args.seed));
    Network::quantize(variant, &new)?;
    let Some((old, from)) = old.zip(from) else { return Ok(Parameters::new(&new)) };
    anyhow::ensure!(
        old_size <= size
            && (changes_buckets || buckets.is_multiple_of(old_buckets))
            && (from.variant() == variant
                || Features::count(from.variant()) == Features::count(Variant::Chess)),
        "the network of --from does not fit into one for {variant} with accumulator size {size} and {buckets} output buckets"
    );
    let source = |bucket| if changes_buckets { old_buckets * 3 / 4 } else { bucket * old_buckets / buckets };
    Ok(Parameters::new(&init::grow(&old, new, source)))
}

/// Goes through all samples once, and returns their mean loss.
fn train_epoch(optimizer: &mut Optimizer, samples: &[Sample], epoch: u32, args: &Args) -> f64 {
    let &Args { huber, threads, .. } = args;
    let mut worker = Worker::new(&optimizer.weights, huber);
    let mut helpers: Vec<_> = (1..threads).map(|_| Worker::new(&optimizer.weights, huber)).collect();
    let batches = samples.chunks(args.batch as usize);
    let (per_epoch, progress) = (batches.len(), ProgressBar::new(batches.len() as u64));
    for (index, batch) in batches.enumerate() {
        worker.accumulate_with(&mut helpers, &optimizer.weights, batch);
        let step = (epoch as usize * per_epoch + index) as f32;
        let left = 1.0 - step / (args.epochs as usize * per_epoch) as f32;
        let rate = args.rate * left.max(FINAL_RATE) * ((step + 1.0) / WARM_UP_STEPS).min(1.0);
        optimizer.step(&mut worker.gradient, batch.len(), rate, args.decay);
        progress.inc(1);
    }
    progress.finish_and_clear();
    worker.loss / samples.len() as f64
}

fn mean_loss(weights: &Parameters, samples: &[Sample], huber: f32) -> f64 {
    let mut pass = Pass::new(weights, huber);
    samples.iter().map(|sample| f64::from(pass.loss(weights, sample))).sum::<f64>() / samples.len() as f64
}
