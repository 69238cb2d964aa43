//! FEN, in each variant on the full board.

#![no_main]

use logic::variants::Variant;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for &variant in Variant::ALL.iter().filter(|variant| variant.size() == 8) {
        checks::read_position(variant, text);
    }
});
