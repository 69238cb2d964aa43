//! CECP. No input makes the engine say what xboard would take for a false claim.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for line in checks::converse("xboard", bytes) {
        let may_say_anything = ["1/2-1/2 {", "tellusererror "].iter().any(|start| line.starts_with(start));
        assert!(may_say_anything || !line.contains("Draw"), "{line}");
    }
});
