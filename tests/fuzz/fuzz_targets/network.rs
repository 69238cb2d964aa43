//! Network files. One that is accepted can be written back, and can judge a position.

#![no_main]

use logic::evaluator::{Evaluator, Nnue, nnue::Network};
use logic::variants::Chess;

/// A network of the least width, with one head, without its checksum.
const SMALLEST: usize = 20 + 2 * 32 * (768 + 1 + 2) + 4;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Network::from_bytes(bytes);
    // Random bytes would never get past the length and the checksum.
    let (header, rest) = bytes.split_at(bytes.len().min(20));
    let mut file: Vec<u8> = header.iter().chain(rest.iter().cycle()).copied().take(SMALLEST).collect();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    if let Ok(network) = Network::from_bytes(&file) {
        assert!(network.to_bytes() == file);
        Nnue::new(network.into()).judge(&Chess::start());
    }
});
