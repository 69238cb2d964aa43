//! FEN in each variant, Octad's OFEN among them.

#![no_main]

use logic::variants::Variant;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for &variant in Variant::ALL {
        checks::read_position(variant, text);
    }
});
