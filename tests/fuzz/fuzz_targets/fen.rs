//! FEN, in each variant on the full board.

#![no_main]

use logic::variants::Variant;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for variant in [Variant::Chess, Variant::Chess960, Variant::ThreeCheck] {
        checks::read_position(variant, text);
    }
});
