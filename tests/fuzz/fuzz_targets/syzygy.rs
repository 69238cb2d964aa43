//! Syzygy tables. Whatever a file says, it is refused or probed without a panic, and only legal moves come of it.

#![no_main]

use logic::tablebase::Tablebase;
use logic::variants::{Chess, Position};
use std::fs;

/// An ending for each way of numbering positions, with the codes of its men.
const ENDINGS: [(&str, &[u8], [&str; 2]); 4] = [
    ("KRvK", &[6, 4, 14], ["8/8/8/4k3/8/8/8/KR6 w", "7K/8/8/3r4/8/8/8/k7 w"]),
    ("KNNvK", &[6, 14, 2, 2], ["k7/8/1K6/8/2N5/2N5/8/8 w", "8/8/8/4k3/8/8/8/KNN5 b"]),
    ("KPPvK", &[1, 1, 6, 14], ["8/8/4k3/8/8/3K4/4P2P/8 w", "8/p5p1/8/8/8/k7/8/K7 w"]),
    ("KRRRvK", &[6, 14, 4, 4, 4], ["8/8/8/4k3/8/8/8/KRRR4 w", "8/8/8/4k3/8/8/8/KRRR4 b"]),
];

/// A sound table in which White always wins.
fn constant_table(men: &[u8], has_values: bool) -> Vec<u8> {
    let files = if men[0] == 1 { 4 } else { 1 };
    let mut bytes =
        if has_values { [0x71, 0xe8, 0x23, 0x5d, 1] } else { [0xd7, 0x66, 0x0c, 0xa5, 1] }.to_vec();
    (0..files).for_each(|_| bytes.extend([0].iter().chain(men).map(|code| code * 0x11)));
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes.extend(if has_values { &[0x80, 4, 0x80, 0][..] } else { &[0x80, 0] }.repeat(files));
    bytes.resize(64, 0);
    bytes.resize(80, 1);
    bytes
}

// The first byte chooses the file, and the rest is its content.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, content)) = bytes.split_first() else { return };
    let (name, men, fens) = ENDINGS[usize::from(choice / 2) % ENDINGS.len()];
    let folder = tempfile::tempdir().unwrap();
    let paths = ["rtbw", "rtbz"].map(|ending| folder.path().join(format!("{name}.{ending}")));
    fs::write(&paths[0], constant_table(men, true)).unwrap();
    fs::write(&paths[1], constant_table(men, false)).unwrap();
    // The file is swapped after the opening's checks, so that the probes meet what those would have refused.
    let unchecked = Tablebase::open(folder.path());
    assert_eq!(unchecked.file_count(), 2);
    fs::write(&paths[usize::from(choice % 2)], content).unwrap();
    for tables in [unchecked, Tablebase::open_verified(folder.path())] {
        for position in fens.map(|fen| Chess::from_fen(fen).unwrap()) {
            let moves = tables.probe_root(&position).map(|probe| probe.moves).unwrap_or_default();
            assert!(moves.into_iter().all(|mv| position.is_legal(mv)));
        }
    }
});
