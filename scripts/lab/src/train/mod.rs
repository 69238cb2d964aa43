//! Training: gradient descent on the error of the network's winning chance.

mod batch;
mod checkpoint;
mod first_weights;
mod model;
mod optimiser;
mod parameters;
mod positional;
mod samples;
mod targets;

use crate::note;
use anyhow::Context;
use batch::Learner;
use indicatif::ProgressBar;
use logic::evaluator::nnue::{Network, inputs};
use logic::variants::Variant;
use model::Pass;
use optimiser::Optimiser;
use parameters::Parameters;
use samples::Sample;
use std::path::PathBuf;
use targets::Blend;

/// The learning rate falls in a straight line to this share of its start.
const FINAL_RATE: f32 = 0.005;
/// The optimiser's moments start from zero, so its first steps are eased in.
const WARM_UP_STEPS: f32 = 300.0;

/// Trains a network on games. Run it again to go on from the last whole epoch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab train first.games --out first.nnue --width 64")]
pub struct Command {
    #[command(flatten)]
    args: Args,
    /// How far a target looks ahead along its game, from 0 to 1: the λ of TD(λ)
    #[arg(long, default_value_t = 0.0)]
    lambda: f32,
    /// An error in the winning chance pulls no harder beyond this, from 0 to 1: the δ of the Huber loss
    #[arg(long, default_value_t = 1.0)]
    huber: f32,
    /// Scores are multiplied by this, from 0 to 1. It takes back the growth of scores from one generation to the next
    #[arg(long, default_value_t = 1.0)]
    score_scale: f32,
    /// Add a layer for mobility, threats, king safety and pawn structure [default: as in --from]
    #[arg(long)]
    positional: bool,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=64))]
    threads: u16,
}

// A checkpoint knows its run by the debug form of these, so a new field would orphan the checkpoints that users have.
#[derive(clap::Args, Debug)]
struct Args {
    /// Games files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The network file, written after every epoch
    #[arg(long)]
    out: PathBuf,
    /// The game that the network is for: chess, which also serves chess960 and 3check, or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Hidden values for each side: a multiple of 32 [default: 128, or as in --from]
    #[arg(long, value_parser = clap::value_parser!(u16).range(32..=4096))]
    width: Option<u16>,
    /// Output heads, each for a stage of the game [default: 1, or as in --from]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=32))]
    heads: Option<u8>,
    /// Start from this network's weights. It may be narrower, have a fraction of the heads, or lack the pockets
    #[arg(long)]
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

impl Command {
    /// What tells this run's checkpoints from those of another.
    fn checksum(&self, positions: usize) -> u32 {
        let mut text = format!("{:?} {positions}", self.args);
        if (self.lambda, self.huber, self.score_scale) != (0.0, 1.0, 1.0) {
            text += &format!(" {} {} {}", self.lambda, self.huber, self.score_scale);
        }
        if self.positional {
            text += " positional";
        }
        crc32fast::hash(text.as_bytes())
    }
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    let &Command { ref args, lambda, huber, score_scale, .. } = command;
    let result_weight = args.result_weight;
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
    let mut optimiser = Optimiser::new(first_weights(args, command.positional)?);
    let [mut training, validation] =
        samples::load(&args.files, args.variant, Blend { lambda, result_weight, score_scale })?;
    note(format!("{} positions for training, {} for validation", training.len(), validation.len()));

    let checkpoint = args.out.with_added_extension("checkpoint");
    let run = command.checksum(training.len());
    let epochs_done = checkpoint::load(&checkpoint, run, &mut optimiser)?;
    let mut random = fastrand::Rng::with_seed(args.seed);
    for epoch in 0..args.epochs {
        // Epochs that are done still shuffle, so that the rest see the order they would have.
        random.shuffle(&mut training);
        if epoch < epochs_done {
            continue;
        }
        let loss = train_epoch(&mut optimiser, &training, epoch, command);
        checkpoint::replace(&args.out, &optimiser.weights.to_network(args.variant)?.to_bytes())?;
        checkpoint::save(&checkpoint, run, epoch + 1, &mut optimiser)?;
        let held_out = mean_loss(&optimiser.weights, &validation, huber);
        note(format!("epoch {}: training loss {loss:.6}, validation loss {held_out:.6}", epoch + 1));
    }
    Ok(std::fs::remove_file(checkpoint)?)
}

fn first_weights(args: &Args, adds_positional: bool) -> anyhow::Result<Parameters> {
    let open =
        |path: &PathBuf| Network::open(path).with_context(|| format!("cannot read {}", path.display()));
    let network = args.from.as_ref().map(open).transpose()?;
    let (old, old_positional) =
        (network.as_ref().map(Network::weights), network.and_then(|network| network.positional_weights()));
    let (old_width, old_heads) =
        old.as_ref().map_or((128, 1), |old| (old.hidden_biases.len(), old.output_biases.len()));
    let (width, heads) =
        (args.width.map_or(old_width, usize::from), args.heads.map_or(old_heads, usize::from));
    let random = &mut fastrand::Rng::with_seed(args.seed);
    let mut weights = first_weights::random(inputs(args.variant), width, heads, random);
    Network::quantise_for(args.variant, &weights)?;
    if let Some(old) = old {
        anyhow::ensure!(
            old_width <= width
                && heads.is_multiple_of(old_heads)
                && old.inputs.len() / old_width <= inputs(args.variant),
            "the network of --from does not fit into one for {} with width {width} and {heads} heads",
            args.variant
        );
        weights = first_weights::graft(&old, weights);
    }
    let has_positional = adds_positional || old_positional.is_some();
    let positional = has_positional.then(|| first_weights::positional(old_positional, heads, random));
    Ok(Parameters::new(&weights, positional.as_ref()))
}

/// Goes through all samples once, and returns their mean loss.
fn train_epoch(optimiser: &mut Optimiser, samples: &[Sample], epoch: u32, command: &Command) -> f64 {
    let &Command { ref args, huber, threads, .. } = command;
    let mut learner = Learner::new(&optimiser.weights, huber);
    let mut helpers: Vec<_> = (1..threads).map(|_| Learner::new(&optimiser.weights, huber)).collect();
    let batches = samples.chunks(args.batch as usize);
    let (per_epoch, progress) = (batches.len(), ProgressBar::new(batches.len() as u64));
    for (index, batch) in batches.enumerate() {
        learner.learn_with(&mut helpers, &optimiser.weights, batch);
        let step = (epoch as usize * per_epoch + index) as f32;
        let left = 1.0 - step / (args.epochs as usize * per_epoch) as f32;
        let rate = args.rate * left.max(FINAL_RATE) * ((step + 1.0) / WARM_UP_STEPS).min(1.0);
        optimiser.step(&mut learner.gradient, batch.len(), rate, args.decay);
        progress.inc(1);
    }
    progress.finish_and_clear();
    learner.loss / samples.len() as f64
}

fn mean_loss(weights: &Parameters, samples: &[Sample], huber: f32) -> f64 {
    let mut pass = Pass::new(weights, huber);
    samples.iter().map(|sample| f64::from(pass.loss(weights, sample))).sum::<f64>() / samples.len() as f64
}
