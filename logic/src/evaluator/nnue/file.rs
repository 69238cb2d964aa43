//! The network file. All numbers are little-endian.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | `DYADNNUE` |
//! | 4, 4, 4 | The version, the accumulator size, the number of output buckets |
//! | 16 | The variant's name, padded with zeros. Version 1 lacks this, and is for chess. |
//! | 2 each | The weights, in the order of [`Weights`] |
//! | 4 each | The output biases |
//! | 4 | The CRC-32 of all that comes before |
//!
//! Version 3 adds the positional layer, and version 4 the features that only crazyhouse and three-check have.
//! A network is written in the oldest version that can hold it, from 2 on.

use super::simd::{Block, LANES, MAX_OUTPUT_WEIGHT};
use super::{Features, Network, Weights};
use crate::variants::Variant;
use std::io::Read;
use std::iter::repeat_n;
use std::path::Path;

const MAGIC: &[u8; 8] = b"DYADNNUE";
const VERSION: u32 = 4;
/// The header up to the variant's name, and the name.
const HEADER: usize = 20;
const NAME: usize = 16;
/// An upper bound on the size of a valid file.
const MAX_BYTES: u64 = 8 << 20;
const MAX_SIZE: usize = 4096;
const MAX_BUCKETS: usize = 32;

/// Why a network cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NetworkError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a Dyad network")]
    NotANetwork,
    #[error("its format is version {0}, and this program reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("a network cannot have accumulator size {size} and {buckets} output buckets")]
    Shape { size: usize, buckets: usize },
    #[error("it has {found} bytes, but its header implies {expected}")]
    Length { found: usize, expected: usize },
    #[error("it is corrupt: the checksum is wrong")]
    Checksum,
    #[error("it has an output weight that is out of range")]
    Range,
    #[error("it is for {0:?}, which is not a known variant")]
    UnknownVariant(String),
    #[error("it is for {trained}, not for {played}")]
    WrongVariant { trained: Variant, played: Variant },
}

pub(super) fn check_shape(size: usize, buckets: usize) -> Result<(), NetworkError> {
    let fits =
        (1..=MAX_SIZE).contains(&size) && size.is_multiple_of(LANES) && (1..=MAX_BUCKETS).contains(&buckets);
    if fits { Ok(()) } else { Err(NetworkError::Shape { size, buckets }) }
}

/// The variant that a file names, from version 2 on.
fn named_variant(bytes: &[u8]) -> Result<Variant, NetworkError> {
    let name = bytes.get(HEADER..HEADER + NAME).ok_or(NetworkError::NotANetwork)?;
    let name = String::from_utf8_lossy(name).replace('\0', "");
    name.parse().map_err(|_| NetworkError::UnknownVariant(name))
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> + '_ {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}

impl Network {
    /// Reads a network file.
    pub fn open(path: &Path) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        let file = crate::regular_file::open(path)?;
        file.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let header: Vec<u32> = words(bytes.strip_prefix(MAGIC).unwrap_or_default()).take(3).collect();
        let [version, size, buckets] = header[..] else { return Err(NetworkError::NotANetwork) };
        let (variant, start) = match version {
            1 => (Variant::Chess, HEADER),
            2..=VERSION => (named_variant(bytes)?, HEADER + NAME),
            _ => return Err(NetworkError::Version(version)),
        };
        // Before version 4, a three-check network had the features of chess.
        let variant = if version < 4 && variant.counts_checks() { Variant::Chess } else { variant };
        let (size, buckets) = (size as usize, buckets as usize);
        check_shape(size, buckets)?;
        let lengths = Weights::lengths(variant, size, buckets, version >= 3);
        let mut stored = lengths;
        if version == 3 {
            stored[3] = Features::positional_count(Variant::Chess) * Weights::POSITIONAL_SIZE;
        }
        let expected = start + 2 * stored[..5].iter().sum::<usize>() + 4 * buckets + 4;
        if bytes.len() != expected {
            return Err(NetworkError::Length { found: bytes.len(), expected });
        }
        let (body, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(body).to_le_bytes() != checksum {
            return Err(NetworkError::Checksum);
        }
        let (values, biases) = body[start..].split_at(body.len() - start - 4 * buckets);
        let mut values = values.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let [features, feature_biases, outputs, positional_features, positional_outputs] =
            std::array::from_fn(|layer| {
                Block::collect(
                    values.by_ref().take(stored[layer]).chain(repeat_n(0, lengths[layer] - stored[layer])),
                )
            });
        let mut all_outputs = outputs.iter().chain(&positional_outputs).flat_map(|block| block.0);
        if all_outputs.any(|weight| weight.unsigned_abs() > MAX_OUTPUT_WEIGHT) {
            return Err(NetworkError::Range);
        }
        let output_biases = words(biases).map(|word| word as i32).collect();
        let weights = Weights {
            features,
            feature_biases,
            outputs,
            positional_features,
            positional_outputs,
            output_biases,
        };
        Ok(Network { variant, weights })
    }

    /// The contents of the network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Weights {
            features,
            feature_biases,
            outputs,
            positional_features,
            positional_outputs,
            output_biases,
        } = &self.weights;
        let is_for_variant = self.variant.has_drops() || self.variant.counts_checks();
        let version = if positional_outputs.is_empty() { 2 } else { 3 + u32::from(is_for_variant) };
        let header = [version, (self.blocks() * LANES) as u32, output_biases.len() as u32];
        let mut bytes = [&MAGIC[..], header.map(u32::to_le_bytes).as_flattened()].concat();
        bytes.extend(self.variant.to_string().bytes().chain(repeat_n(0, NAME)).take(NAME));
        let blocks = [features, feature_biases, outputs, positional_features, positional_outputs]
            .into_iter()
            .flatten();
        bytes.extend(blocks.flat_map(|block| block.0).flat_map(i16::to_le_bytes));
        bytes.extend(output_biases.iter().copied().flat_map(i32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
