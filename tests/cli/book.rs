//! Polyglot books: reading other people's, and building our own.

use crate::common;
use logic::book::{Book, BookBuilder, BookMove};
use logic::models::{Color, Move};
use logic::notation::{MoveFormat, read_move, write_move};
use logic::variants::{Chess, Position};
use std::path::{Path, PathBuf};
use std::{fs, process::Command};
use tempfile::TempDir;

const START_KEY: u64 = 0x463b_9618_1691_fc9c;
const GAMES: &str = "1. e4 e5 2. Nf3 1-0\n\n1. e4 c5 1/2-1/2\n\n1. d4 (1. c4) d5 *\n\n1. f3 e5 0-1\n";

fn play(start: &Chess, line: &str) -> (Chess, Vec<Move>) {
    let mut position = start.clone();
    let step = |text| read_move(&position, text).inspect(|&mv| _ = position.make(mv)).unwrap();
    let moves = line.split_whitespace().map(step).collect();
    (position, moves)
}

fn listing(book: &Book, position: &Chess) -> String {
    let text = |mv| write_move(&mut position.clone(), mv, MoveFormat::San);
    let moves = book.moves(position).into_iter().map(|entry| format!("{} {}", text(entry.mv), entry.weight));
    moves.collect::<Vec<_>>().join(", ")
}

/// An entry as the format lays it out, for a move between squares numbered from a1.
fn entry(key: u64, from: u16, to: u16, weight: u16) -> Vec<u8> {
    [&key.to_be_bytes()[..], &(from << 6 | to).to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

fn save(folder: &TempDir, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join("book.bin");
    fs::write(&path, bytes).unwrap();
    path
}

fn built(start: &Chess, line: &str) -> Vec<u8> {
    let mut builder = BookBuilder::default();
    builder.add_game(start, &play(start, line).1, None);
    builder.finish(1)
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn a_public_book_gives_its_known_moves() {
    let folder = common::public_data("polyglot");
    let book = Book::open(folder.join("book_small.bin")).unwrap();
    assert!(listing(&book, &Chess::start()).starts_with("d4 11712, e4 11476, Nf3 2824, c4 2071, "));
    let ruy_lopez = play(&Chess::start(), "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6").0;
    assert!(listing(&book, &ruy_lopez).starts_with("O-O "));
    assert_eq!(listing(&Book::open(folder.join("lasker-trap.bin")).unwrap(), &Chess::start()), "");
}

#[test]
fn every_position_of_a_book_from_python_chess_is_found() {
    const WRITE: &str = "
import chess, chess.polyglot, struct, sys
board, entries = chess.Board(), []
for first in list(board.legal_moves):
    board.push(first)
    for weight, move in enumerate(sorted(board.legal_moves, key=board.san), 1):
        key, code = chess.polyglot.zobrist_hash(board), move.from_square << 6 | move.to_square
        entries.append(struct.pack('>QHHI', key, code, weight, 0))
    board.pop()
sys.stdout.buffer.write(b''.join(sorted(entries)))
";
    let (folder, output) =
        (TempDir::new().unwrap(), Command::new(common::python()).args(["-c", WRITE]).output().unwrap());
    assert!(output.status.success(), "{output:?}");
    let book = Book::open(save(&folder, output.stdout)).unwrap();
    assert_eq!(listing(&book, &Chess::start()), "");
    for mv in Chess::start().legal_moves() {
        let mut position = Chess::start();
        position.make(mv);
        let moves = listing(&book, &position);
        assert!(moves.starts_with("h6 20, h5 19, ") && moves.ends_with(", Na6 1"), "{moves}");
    }
}

#[test]
fn choice_follows_the_weights_and_the_seed() {
    let folder = TempDir::new().unwrap();
    let (e4, d4, never, illegal) = ((12, 28, 20), (11, 27, 10), (8, 16, 0), (12, 36, 999));
    let entries = [e4, d4, never, illegal, e4].map(|(from, to, weight)| entry(START_KEY, from, to, weight));
    let book = Book::open(save(&folder, entries.concat())).unwrap();
    assert_eq!(listing(&book, &Chess::start()), "e4 40, d4 10, a3 0");
    let draws = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..1000).map(|_| book.choose(&Chess::start(), &mut random).unwrap()).collect::<Vec<_>>()
    };
    assert!(draws(1) == draws(1) && draws(1) != draws(2));
    let count = |name| draws(1).iter().filter(|&&mv| Ok(mv) == read_move(&Chess::start(), name)).count();
    assert!((750..850).contains(&count("e4")) && count("e4") + count("d4") == 1000);
    let book = Book::open(save(&folder, entry(START_KEY, 8, 16, 0))).unwrap();
    assert_eq!(book.choose(&Chess::start(), &mut fastrand::Rng::with_seed(1)), None);
}

#[test]
fn a_cycle_is_left_before_it_repeats() {
    let (folder, start) = (TempDir::new().unwrap(), Chess::from_fen("4k1n1/8/8/8/8/8/8/3QK1N1 w").unwrap());
    let book = Book::open(save(&folder, built(&start, "Nf3 Nf6 Ng1 Ng8"))).unwrap();
    let choice = |line| book.choose(&play(&start, line).0, &mut fastrand::Rng::with_seed(1));
    assert!(["", "Nf3", "Nf3 Nf6"].into_iter().all(|line| choice(line).is_some()));
    for line in ["Nf3 Nf6 Ng1", "Nf3 Nf6 Ng1 Ng8", "Nh3 Nh6 Ng1 Ng8"] {
        assert!(choice(line).is_none() && !book.moves(&play(&start, line).0).is_empty(), "{line}");
    }
}

#[test]
fn castling_is_written_as_king_takes_rook_and_read_either_way() {
    let (folder, position) =
        (TempDir::new().unwrap(), Chess::from_fen("r3k2r/8/8/8/8/8/8/4K3 b kq").unwrap());
    let bytes = built(&position, "O-O-O");
    let key = u64::from_be_bytes(*bytes.first_chunk().unwrap());
    assert_eq!(bytes, entry(key, 60, 56, 1));
    let book = Book::open(save(&folder, [bytes, entry(key, 60, 62, 5)].concat())).unwrap();
    assert_eq!(listing(&book, &position), "O-O 5, O-O-O 1");
}

#[test]
fn weights_are_scaled_to_fit_and_a_game_counts_once() {
    let (start, mut builder) = (Chess::start(), BookBuilder::default());
    for (line, games) in [("e4", 60_000), ("d4", 20_000), ("Nf3 Nf6 Ng1 Ng8 Nf3", 1)] {
        let moves = play(&start, line).1;
        (0..games).for_each(|_| builder.add_game(&start, &moves, Some(Color::White)));
    }
    let folder = TempDir::new().unwrap();
    let book = Book::open(save(&folder, builder.finish(1))).unwrap();
    assert_eq!(listing(&book, &start), "e4 60000, d4 20000, Nf3 1");
}

#[test]
fn other_files_are_refused_with_the_reason() {
    let folder = TempDir::new().unwrap();
    let error = |path: &Path| Book::open(path).unwrap_err().to_string();
    assert!(error(Path::new("no/such.bin")).starts_with("cannot read the book no/such.bin: "));
    assert!(error(folder.path()).ends_with("it is not a regular file"));
    assert!(error(&save(&folder, "")).ends_with("it is empty"));
    assert!(error(&save(&folder, [0; 17])).ends_with("whole 16-byte entries"));
    assert!(error(&save(&folder, GAMES.repeat(16))).ends_with("its entries are not in order"));
}

#[test]
fn a_book_emptied_while_open_has_no_moves() {
    let folder = TempDir::new().unwrap();
    let book = Book::open(save(&folder, entry(START_KEY, 12, 28, 1))).unwrap();
    save(&folder, "");
    assert_eq!(book.moves(&Chess::start()), []);
}

#[test]
fn the_command_builds_and_lists() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("book.bin");
    let build = |options: &[&str]| {
        let run = common::run(&[&["book", "-", "--out", text(&path)], options].concat(), GAMES);
        assert_eq!(run.status, Some(0), "{run:?}");
        fs::read(&path).unwrap()
    };
    assert_eq!(build(&["--min-games", "2"]), entry(START_KEY, 12, 28, 3));
    assert_eq!(build(&["--plies", "1"]), [entry(START_KEY, 12, 28, 3), entry(START_KEY, 11, 27, 1)].concat());
    assert_eq!(build(&[]).len(), 6 * 16);
    let listed = common::run(&["book", "--show", text(&path)], "");
    assert_eq!(listed.stdout, "e4           3  75.0%\nd4           1  25.0%\n");
}

#[test]
fn the_command_names_bad_games_and_destroys_nothing() {
    let folder = TempDir::new().unwrap();
    let (path, old_book) = (save(&folder, GAMES), entry(START_KEY, 11, 27, 1));
    for (old, input, message) in [
        (GAMES.as_bytes(), text(&path), "also an input"),
        (GAMES.as_bytes(), "-", "it holds games"),
        (&old_book, "-", "no game of chess"),
        (&old_book, "no.pgn", "cannot read no.pgn"),
    ] {
        fs::write(&path, old).unwrap();
        let run = common::run(&["book", input, "--out", text(&path)], "");
        assert!(run.status == Some(1) && run.stderr.contains(message), "{run:?}");
        assert_eq!(fs::read(&path).unwrap(), old);
    }
    let run = common::run(&["book", "-", "--out", text(&path)], "1. e5 1-0\n\n[Event \"?\"]\n\n1. e4 1-0\n");
    assert!(run.status == Some(1) && run.stderr.contains("line 1: "), "{run:?}");
    assert_eq!(fs::read(&path).unwrap(), entry(START_KEY, 12, 28, 2));
}

/// White's pawn is pinned on the file, on the rank or on a diagonal, or its king is in check. Then Black's is.
const ILLEGAL_EN_PASSANT: [(&str, &str); 5] = [
    ("4r1k1/8/8/3pP3/8/8/8/4K1N1 w - d6 0 2", "g1f3"),
    ("6k1/8/8/K2pP2r/8/8/8/6N1 w - d6 0 2", "g1f3"),
    ("6kb/8/8/3pPp2/8/8/8/K5N1 w - d6 0 2", "g1f3"),
    ("2b3k1/8/8/3pP3/8/7K/8/6N1 w - d6 0 2", "h3g2"),
    ("4k1n1/8/8/8/3PpP2/8/8/4R1K1 b - f3 0 2", "g8f6"),
];

#[test]
fn an_illegal_en_passant_capture_is_keyed_as_polyglot_keys_it() {
    const KEYS: &str = "
import chess, chess.polyglot, sys
board = chess.Board(sys.argv[1])
assert board.has_pseudo_legal_en_passant() and not board.has_legal_en_passant()
print(chess.polyglot.zobrist_hash(board), chess.polyglot.zobrist_hash(chess.Board(board.fen())))
";
    let folder = TempDir::new().unwrap();
    for (fen, text) in ILLEGAL_EN_PASSANT {
        let output = Command::new(common::python()).args(["-c", KEYS, fen]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let position = Chess::from_fen(fen).unwrap();
        let (mv, ours) = (read_move(&position, text).unwrap(), built(&position, text));
        // With the en passant square, and without it.
        for key in String::from_utf8(output.stdout).unwrap().split_whitespace() {
            let theirs = entry(key.parse().unwrap(), mv.from().index() as u16, mv.to().index() as u16, 1);
            assert!(ours.chunks(16).any(|entry| entry == theirs), "{fen}");
            for bytes in [&theirs, &ours] {
                assert_eq!(
                    Book::open(save(&folder, bytes)).unwrap().moves(&position),
                    [BookMove { mv, weight: 1 }]
                );
            }
        }
    }
}

#[test]
fn a_legal_en_passant_capture_makes_another_position() {
    let folder = TempDir::new().unwrap();
    let [with, without] =
        ["d6", "-"].map(|square| Chess::from_fen(&format!("6k1/8/8/3pP3/8/8/8/4K1N1 w - {square}")).unwrap());
    for (stored, probed) in [(&with, &without), (&without, &with)] {
        let book = Book::open(save(&folder, built(stored, "Nf3"))).unwrap();
        assert_eq!((listing(&book, stored), listing(&book, probed)), ("Nf3 1".into(), "".into()));
    }
}

/// Random games use every key of the format. The first has a pinned pawn beside a double push.
#[test]
fn python_chess_finds_every_move_that_we_write() {
    const CHECK: &str = "
import chess, chess.polyglot, sys
book = chess.polyglot.open_reader(sys.argv[1])
for line in sys.argv[2:]:
    fen, moves = line.split(';')
    board = chess.Board(fen)
    for move in map(chess.Move.from_uci, moves.split()):
        assert move in [entry.move for entry in book.find_all(board)], (board.fen(), move)
        board.push(move)
";
    let (mut random, mut builder, mut lines) =
        (fastrand::Rng::with_seed(3), BookBuilder::default(), Vec::new());
    let standard = ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "");
    for (fen, opening) in [("4r2k/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d5")].into_iter().chain([standard; 40]) {
        let start = Chess::from_fen(fen).unwrap();
        let (mut position, mut moves) = play(&start, opening);
        while let Some(mv) = random.choice(position.legal_moves()).filter(|_| moves.len() < 200) {
            position.make(mv);
            moves.push(mv);
        }
        builder.add_game(&start, &moves, None);
        let texts = logic::notation::write_line(&mut start.clone(), &moves, MoveFormat::Coordinates);
        lines.push(format!("{fen};{}", texts.join(" ")));
    }
    let folder = TempDir::new().unwrap();
    let python = common::python();
    let mut command = Command::new(python);
    let output =
        command.args(["-c", CHECK]).arg(save(&folder, builder.finish(1))).args(lines).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
