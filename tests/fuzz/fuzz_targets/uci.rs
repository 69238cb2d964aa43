//! UCI. Every line of the answer is one that the protocol has.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    const STARTS: [&str; 6] = ["id ", "option ", "uciok", "readyok", "info ", "bestmove "];
    for line in checks::converse("uci", bytes) {
        assert!(STARTS.iter().any(|start| line.starts_with(start)), "{line}");
    }
});
