//! The network file. All numbers are little-endian.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | `DYADNNUE` |
//! | 4, 4, 4 | The version (3, or 2 without a positional layer), the width, the number of heads |
//! | 16 | The variant's name, filled up with zeros. Version 1 lacks this, and is for chess. |
//! | 2 each | Input weights, hidden biases and output weights, in the order of [`super::Weights`] |
//! | 2 each | In version 3, the input and output weights of [`PositionalWeights`] |
//! | 4 each | Output biases |
//! | 4 | The CRC-32 of all that comes before |

use super::kernels::{Block, LANES, LARGEST_OUTPUT_WEIGHT};
use super::positional::Positional;
use super::{Network, PositionalWeights, inputs};
use crate::variants::Variant;
use std::io::Read;
use std::path::Path;

const MAGIC: &[u8; 8] = b"DYADNNUE";
const VERSION: u32 = 3;
/// The header up to the variant's name, and the name.
const HEADER: usize = 20;
const NAME: usize = 16;
/// More than any network of the largest shape takes.
const MAX_BYTES: u64 = 8 << 20;
const MAX_WIDTH: usize = 4096;
const MAX_HEADS: usize = 32;

/// Why a file is no network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NetworkError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a Dyad network")]
    Foreign,
    #[error("its format is version {0}, and this program reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("a network cannot have width {width} and {heads} heads")]
    Shape { width: usize, heads: usize },
    #[error("it has {found} bytes, and its header promises {expected}")]
    Length { found: usize, expected: usize },
    #[error("it is damaged: the checksum is wrong")]
    Checksum,
    #[error("it has an output weight that is out of range")]
    Range,
    #[error("it is for {0:?}, a game that this program does not know")]
    UnknownGame(String),
    #[error("it is for {learnt}, not for {played}")]
    OtherGame { learnt: Variant, played: Variant },
}

pub(super) fn check_shape(width: usize, heads: usize) -> Result<(), NetworkError> {
    let fits =
        (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(LANES) && (1..=MAX_HEADS).contains(&heads);
    if fits { Ok(()) } else { Err(NetworkError::Shape { width, heads }) }
}

/// The variant that a file names, from version 2 on.
fn named_variant(bytes: &[u8]) -> Result<Variant, NetworkError> {
    let name = bytes.get(HEADER..HEADER + NAME).ok_or(NetworkError::Foreign)?;
    let name = String::from_utf8_lossy(name).replace('\0', "");
    name.parse().map_err(|_| NetworkError::UnknownGame(name))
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
        let (variant, start, width, heads) = match header[..] {
            [1, width, heads] => (Variant::Chess, HEADER, width as usize, heads as usize),
            [2 | VERSION, width, heads] => {
                (named_variant(bytes)?, HEADER + NAME, width as usize, heads as usize)
            }
            [version, _, _] => return Err(NetworkError::Version(version)),
            _ => return Err(NetworkError::Foreign),
        };
        check_shape(width, heads)?;
        let positional_width = if header[0] == VERSION { PositionalWeights::WIDTH } else { 0 };
        let count = width * (inputs(variant) + 1 + 2 * heads)
            + positional_width * (PositionalWeights::INPUTS + heads);
        let expected = start + 2 * count + 4 * heads + 4;
        if bytes.len() != expected {
            return Err(NetworkError::Length { found: bytes.len(), expected });
        }
        let (body, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(body).to_le_bytes() != checksum {
            return Err(NetworkError::Checksum);
        }
        let (weights, biases) = body[start..].split_at(body.len() - start - 4 * heads);
        let mut weights = weights.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut rows = |count: usize, width: usize| Block::collect(weights.by_ref().take(count * width));
        let [inputs, hidden_biases, outputs] =
            [inputs(variant), 1, 2 * heads].map(|count| rows(count, width));
        let positional = Positional {
            inputs: rows(PositionalWeights::INPUTS, positional_width),
            outputs: rows(heads, positional_width),
        };
        let mut all_outputs = outputs.iter().chain(&positional.outputs).flat_map(|block| block.0);
        if all_outputs.any(|weight| weight.unsigned_abs() > LARGEST_OUTPUT_WEIGHT) {
            return Err(NetworkError::Range);
        }
        let output_biases = words(biases).map(|word| word as i32).collect();
        let positional = (positional_width > 0).then_some(positional);
        Ok(Network { variant, inputs, hidden_biases, outputs, output_biases, positional })
    }

    /// The contents of the network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let version = if self.positional.is_some() { VERSION } else { 2 };
        let header = [version, self.width() as u32, self.output_biases.len() as u32];
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(self.variant.to_string().bytes().chain(std::iter::repeat(0)).take(NAME));
        let positional = self.positional.iter().flat_map(|layer| [&layer.inputs, &layer.outputs]);
        let blocks =
            [&self.inputs, &self.hidden_biases, &self.outputs].into_iter().chain(positional).flatten();
        bytes.extend(blocks.flat_map(|block| block.0).flat_map(i16::to_le_bytes));
        bytes.extend(self.output_biases.iter().copied().flat_map(i32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
