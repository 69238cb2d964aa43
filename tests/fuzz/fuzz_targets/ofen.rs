//! Octad's positions.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| checks::read_position(logic::variants::Variant::Octad, text));
