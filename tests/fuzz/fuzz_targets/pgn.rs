//! PGN. What we write of an accepted game must read back as that one game.

#![no_main]

use dyad::pgn::{Language, Reader, Record};
use logic::variants::Variant;

fn check(record: &Record) {
    assert_eq!(record.game().position(), &record.final_position());
    let text = record.to_string();
    let again: Vec<_> = Reader::new(text.as_bytes(), Variant::Chess).collect();
    let [Ok(again)] = &again[..] else { panic!("{text}\nreads back as {again:?}") };
    assert_eq!(again.final_position().fen(), record.final_position().fen());
    assert_eq!(again.to_string(), text);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let language = Language::ALL[bytes.len() % Language::ALL.len()];
    let readers = [Language::ENGLISH, language]
        .map(|language| Reader::new(bytes, Variant::Chess).with_language(language));
    for record in readers.into_iter().flatten() {
        match record {
            Ok(record) => check(&record),
            Err(error) => assert_ne!(error.problem.to_string(), ""),
        }
    }
});
