//! Weight initialization: at random, or from a smaller network.

use logic::evaluator::nnue::Weights;
use logic::variants::Variant;

/// Small random weights. All output buckets start alike, so that they do not pull the accumulator different ways.
pub fn random(
    variant: Variant,
    size: usize,
    buckets: usize,
    has_positional: bool,
    random: &mut fastrand::Rng,
) -> Weights {
    let [features, _, _, positional_features, positional_outputs, _] =
        Weights::lengths(variant, size, buckets, has_positional);
    let mut draw = |count: usize, mean: f32, range: f32| -> Vec<f32> {
        (0..count).map(|_| mean + (2.0 * random.f32() - 1.0) * range).collect()
    };
    let row = draw(size, 0.0, 1.0 / (size as f32).sqrt());
    // What is good for one side is bad for the other.
    let both_sides: Vec<f32> = row.iter().copied().chain(row.iter().map(|weight| -weight)).collect();
    Weights {
        features: draw(features, 0.0, 0.04),
        feature_biases: vec![0.1; size],
        outputs: both_sides.repeat(buckets),
        // Their mean stands in for a bias, without which half of the neurons would start dead.
        positional_features: draw(positional_features, 0.01, 0.04),
        positional_outputs: [0.02, -0.02].repeat(positional_outputs / 2),
        output_biases: vec![0.0; buckets],
    }
}

/// Copies `old` into a network that has at least its features and neurons. `source` maps each output bucket to an old one.
///
/// What is new starts near zero, so the result evaluates as `old` did.
pub fn grow(old: &Weights, mut new: Weights, source: impl Fn(usize) -> usize) -> Weights {
    const NEW_OUTPUT_SCALE: f32 = 0.05;
    let (old_size, size) = (old.feature_biases.len(), new.feature_biases.len());
    let mut old_rows = old.features.chunks(old_size);
    for row in new.features.chunks_mut(size) {
        match old_rows.next() {
            Some(old_row) => row[..old_size].copy_from_slice(old_row),
            None => row[..old_size].fill(0.0),
        }
    }
    new.feature_biases[..old_size].copy_from_slice(&old.feature_biases);
    for (index, row) in new.outputs.chunks_mut(size).enumerate() {
        let (bucket, side) = (index / 2, index % 2);
        row.iter_mut().for_each(|weight| *weight *= NEW_OUTPUT_SCALE);
        row[..old_size].copy_from_slice(&old.outputs[(2 * source(bucket) + side) * old_size..][..old_size]);
        new.output_biases[bucket] = old.output_biases[source(bucket)];
    }
    if !old.positional_outputs.is_empty() {
        new.positional_features.fill(0.0);
        new.positional_features[..old.positional_features.len()].copy_from_slice(&old.positional_features);
        let old_rows = old.positional_outputs.as_chunks::<{ Weights::POSITIONAL_SIZE }>().0;
        new.positional_outputs =
            (0..new.output_biases.len()).flat_map(|bucket| old_rows[source(bucket)]).collect();
    }
    new
}
