//! Network files. One that is accepted can be written back, and can evaluate a position.

#![no_main]

use logic::evaluator::{Evaluator, Nnue, nnue::Network};
use logic::variants::{Chess, Variant};

/// The lengths of the header and the number of features: in version 1, and in version 2 without and with pockets.
const SHAPES: [(usize, usize); 3] = [(20, 768), (36, 768), (36, 848)];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Network::from_bytes(bytes);
    // Random bytes would never get past the length and the checksum, so they fill a network of the smallest size.
    for (header, inputs) in SHAPES {
        let Some((start, rest)) = bytes.split_at_checked(header).filter(|parts| !parts.1.is_empty()) else {
            continue;
        };
        let length = 2 * 32 * (inputs + 1 + 2) + 4;
        let mut file = [start, &rest.repeat(length.div_ceil(rest.len()))[..length]].concat();
        file.extend(crc32fast::hash(&file).to_le_bytes());
        if let Ok(network) = Network::from_bytes(&file) {
            let written = network.to_bytes();
            assert!(written[36..][..length] == file[header..][..length]);
            assert!(Network::from_bytes(&written).is_ok_and(|again| again == network));
            if Network::check_compatible(network.variant(), Variant::Chess).is_ok() {
                Nnue::new(network.into()).evaluate_once(&Chess::start());
            }
        }
    }
});
