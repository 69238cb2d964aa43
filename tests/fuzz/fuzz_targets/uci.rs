//! UCI. Every line of the answer is one that the protocol has, unless a person has typed a question.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    const STARTS: [&str; 6] = ["id ", "option ", "uciok", "readyok", "info ", "bestmove "];
    const QUESTIONS: [&str; 7] = ["help", "--help", "d", "fen", "moves", "eval", "perft"];
    let is_question = |line: &str| {
        line.split_whitespace().find(|&word| word != "go").is_some_and(|word| QUESTIONS.contains(&word))
    };
    let has_question = String::from_utf8_lossy(bytes).lines().any(is_question);
    for line in checks::converse("uci", bytes) {
        assert!(has_question || STARTS.iter().any(|start| line.starts_with(start)), "{line}");
    }
});
