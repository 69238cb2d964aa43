//! Polyglot books. Whatever the file says, a book gives legal moves only.

#![no_main]

use logic::book::Book;
use logic::variants::{Chess, Position};
use std::io::Write;

const PLIES: usize = 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let Ok(book) = Book::open(file.path()) else { return };
    let (mut position, mut random) = (Chess::start(), fastrand::Rng::with_seed(1));
    for _ in 0..PLIES {
        let moves = book.moves(&position);
        assert!(moves.iter().all(|known| position.is_legal(known.mv)));
        let Some(mv) = book.choose(&position, &mut random) else {
            // From the fourth ply on, a move may also be refused because it repeats.
            return assert!(position.halfmove_clock() >= 3 || moves.iter().all(|known| known.weight == 0));
        };
        assert!(moves.iter().any(|known| known.mv == mv && known.weight > 0));
        position.make(mv);
    }
});
