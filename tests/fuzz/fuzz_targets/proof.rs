//! Proof files. One this short cannot be whole.

#![no_main]

use logic::models::Color;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert!(Color::ALL.iter().all(|&side| dyad::octad::verify(side, bytes).is_err()));
});
