//! True Syzygy tables, solved and written when a test first needs them.
//!
//! They share no code with the reader. They are not compressed: every value is a Huffman code of eight bits.

use super::retrograde::{Ending, State, Value};
use logic::models::{Color, Square};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Each table's name, its pieces in the order of the index, and the side to move that its DTZ file stores.
const TABLES: [(&str, &str, Color); 7] = [
    ("KQvK", "KQk", Color::White),
    ("KRvK", "kRK", Color::Black),
    ("KBvK", "KBk", Color::White),
    ("KNvK", "KNk", Color::White),
    ("KPvK", "PKk", Color::Black),
    ("KQvKR", "KkQr", Color::White),
    ("KBNvK", "KkBN", Color::White),
];
const BLOCK: usize = 64;

/// The solved endings, and the folder with their tables.
pub static OWN_TABLES: LazyLock<(Vec<Ending>, PathBuf)> = LazyLock::new(|| {
    let (mut endings, folder) = (Vec::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("syzygy"));
    std::fs::create_dir_all(&folder).unwrap();
    for (name, letters, dtz_side) in TABLES {
        let ending = Ending::solve(letters, &endings);
        // As in real tables, the WDL is not to be trusted where a capture wins.
        let wdl = |state| match ending.value(state) {
            Value::Win(1) if ending.wins_by_capture(state, &endings) => 0,
            Value::Win(_) => 4,
            Value::Loss(_) => 0,
            Value::Draw | Value::Illegal => 2,
        };
        let dtz = |state| match ending.value(state) {
            Value::Win(plies) | Value::Loss(plies) => plies.saturating_sub(1),
            Value::Draw | Value::Illegal => 0,
        };
        // The flags of the DTZ file say which side it has, and that it counts in plies.
        for (extension, bytes) in [
            ("rtbw", table(&ending, 0x5d23_e871, &Color::ALL, 0, wdl)),
            ("rtbz", table(&ending, 0xa50c_66d7, &[dtz_side], 12 | dtz_side as u8, dtz)),
        ] {
            dyad::files::replace(&folder.join(format!("{name}.{extension}")), |file| {
                Ok(file.write_all(&bytes)?)
            })
            .unwrap();
        }
        endings.push(ending);
    }
    (endings, folder)
});

/// The folder with all tables of three pieces, KQvKR and KBNvK.
pub fn own_tables() -> &'static Path {
    &OWN_TABLES.1
}

fn table(ending: &Ending, magic: u32, sides: &[Color], flags: u8, value: impl Fn(State) -> u8) -> Vec<u8> {
    let has_pawn = ending.pieces[0].letter() == 'P';
    let groups: Vec<Vec<Vec<usize>>> = match has_pawn {
        true => (0..4).map(|file| (1..7).map(|rank| vec![8 * rank + file]).collect()).collect(),
        false => vec![leading_triples()],
    };
    let mut bytes = [&magic.to_le_bytes()[..], &[if has_pawn { 3 } else { 1 }]].concat();
    let mut subtables = Vec::new();
    for leading in &groups {
        // The leading group is the highest digit of the index. Each byte has a nibble for each side to move.
        let others = ending.pieces.len() - leading[0].len();
        let codes = ending.pieces.iter().map(|piece| piece.kind() as u8 + 1 + 8 * piece.color() as u8);
        bytes.extend([others as u8].into_iter().chain(codes).map(|nibble| nibble * 0x11));
        for &side in sides {
            let mut values = Vec::new();
            for squares in leading {
                for_each_placement(squares, others, |squares| values.push(value(State::new(squares, side))));
            }
            subtables.push(values);
        }
    }
    pad(&mut bytes, 2);
    for values in &subtables {
        let symbols = values.iter().max().unwrap() + 1;
        bytes.extend([flags, BLOCK.ilog2() as u8, BLOCK.ilog2() as u8, 0]);
        bytes.extend((values.len().div_ceil(BLOCK) as u32).to_le_bytes());
        bytes.extend([8, 8, 0, 0, symbols, 0]);
        bytes.extend((0..symbols).flat_map(|value| [value, 0xf0, 0xff]));
        pad(&mut bytes, 2);
    }
    for block in subtables.iter().flat_map(|values| 0..values.len().div_ceil(BLOCK) as u32) {
        bytes.extend(block.to_le_bytes().into_iter().chain([BLOCK as u8 / 2, 0]));
    }
    bytes.extend(
        subtables.iter().flat_map(|values| values.chunks(BLOCK)).flat_map(|block| [block.len() as u8 - 1, 0]),
    );
    for values in subtables {
        pad(&mut bytes, BLOCK);
        bytes.extend(values);
    }
    pad(&mut bytes, BLOCK);
    // In place of the checksum.
    bytes.extend([1; 16]);
    bytes
}

fn pad(bytes: &mut Vec<u8>, multiple: usize) {
    bytes.resize(bytes.len().next_multiple_of(multiple), 0);
}

/// The placements of three unique pieces, in index order: by how many of them, from the first, are on a1-h8.
fn leading_triples() -> Vec<Vec<usize>> {
    let squares =
        |test: fn(usize, usize) -> bool| (0..64).filter(|square| test(square % 8, square / 8)).collect();
    let [all, below, diagonal]: [Vec<usize>; 3] =
        [squares(|_, _| true), squares(|file, rank| rank < file), squares(|file, rank| rank == file)];
    let mut triples = Vec::new();
    for [first, second, third] in
        [[&below, &all, &all], [&diagonal, &below, &all], [&diagonal, &diagonal, &below], [&diagonal; 3]]
    {
        for &a in first.iter().filter(|&square| square % 8 < 4) {
            for &b in second.iter().filter(|&&b| b != a) {
                triples.extend(third.iter().filter(|&&c| c != a && c != b).map(|&c| vec![a, b, c]));
            }
        }
    }
    triples
}

/// Adds `others` pieces in every way, in index order. Each digit counts free squares, and the first is the lowest.
fn for_each_placement(leading: &[usize], others: usize, mut visit: impl FnMut(&[Square])) {
    let mut squares: Vec<Square> = leading.iter().map(|&square| Square::from_index(square)).collect();
    let free = 64 - leading.len();
    for mut index in 0..(0..others).map(|placed| free - placed).product() {
        squares.truncate(leading.len());
        for placed in 0..others {
            let digit = index % (free - placed);
            index /= free - placed;
            // The free square with `digit` free squares below it.
            let is_nth_free = |&square: &usize| {
                square - squares.iter().filter(|taken| taken.index() <= square).count() == digit
            };
            let is_free = |&square: &usize| squares.iter().all(|taken| taken.index() != square);
            squares.push(Square::from_index((digit..).filter(is_free).find(is_nth_free).unwrap()));
        }
        visit(&squares);
    }
}
