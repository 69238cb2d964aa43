//! Files of positions.

#![no_main]

use dyad::pgn::EpdReader;
use logic::variants::Variant;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for epd in Variant::ALL.iter().flat_map(|&variant| EpdReader::new(bytes, variant)) {
        match epd {
            Ok(epd) => checks::check_position(&epd.position),
            Err(error) => assert_ne!(error.problem.to_string(), ""),
        }
    }
});
