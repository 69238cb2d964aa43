//! `dyad pgn`, alone and beside python-chess and pgn-extract.

mod encodings;

use crate::common;
use crate::common::{DYAD, public_data, run};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

const SAMPLE: &str = r#"[Event "A \"friendly\" game"]
[White "Réti"]

{Before.} 1. e4!? d5 2. exd5 {[%clk 0:05:00] 100% sound} c6 (2... Qxd5 3. Nc3 (3. Nf3 $14) -- 4. Nxd5)
3. dxc6 Nf6 4. cxb7 e6 5. bxa8=N Be7 6. Nf3 O-O 1-0

[Variant "Chess960"]
[FEN "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 b GBgb - 0 7"]
[Result "*"]

7... O-O 8. O-O-O *

[Variant "Three-check"]
[Result "1-0"]

1. e4 e5 2. Bc4 Nc6 3. Bxf7+ Kxf7 4. Qh5+ Ke7 5. Qxe5+ 1-0
"#;

/// The public files that we play, their games, and whether python-chess reads them as they were meant.
const PUBLIC_FILES: [(&str, usize, bool); 12] = [
    ("anastasian-lewis", 1, true),
    ("barnes-horton", 1, false),
    ("cutechess-fischerrandom", 4, true),
    ("kasparov-deep-blue-1997", 6, true),
    ("leading-whitespace", 4, false),
    ("lichess-sample", 438, true),
    ("null-moves", 2, true),
    ("odds", 32, true),
    ("stockfish-learning", 1, true),
    ("uci-moves", 1, true),
    ("utf8-bom", 2, true),
    ("variations", 1, true),
];

fn dyad_pgn(flags: &[&str], text: impl AsRef<[u8]>) -> String {
    let done = run(&[&["pgn", "-"], flags].concat(), text);
    let warnings = done.stderr.lines().filter(|line| !line.contains("read as windows-1252"));
    assert_eq!((done.status, warnings.collect()), (Some(0), vec![""; 0]));
    done.stdout
}

fn through(command: &mut Command, text: impl AsRef<[u8]>) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let output = command.arg(file.path()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn python_outline(text: impl AsRef<[u8]>) -> String {
    let python = common::python();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/pgn/outline.py");
    through(Command::new(python).arg(script), text)
}

fn pgn_extract(text: &str) -> String {
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let flags = ["--quiet", "--allownullmoves", "-w100000"];
    through(Command::new("pgn-extract").env("PATH", path).args(flags), text)
}

/// Checks that three programs find the same games in our output, and returns it.
fn assert_reads_back(original: &[u8], games: usize, python_reads_original: bool) -> String {
    let clean = dyad_pgn(&[], original);
    assert_eq!(dyad_pgn(&[], &clean), clean);
    let extracted = dyad_pgn(&[], pgn_extract(&clean));
    // pgn-extract has its own order of tags.
    let [theirs, ours] = [&extracted, &clean]
        .map(|text| text.split("\n\n").map(|part| part.lines().collect::<BTreeSet<_>>()).collect::<Vec<_>>());
    assert_eq!(theirs, ours);
    let outline = python_outline(&clean);
    let finals: Vec<_> = outline.lines().filter_map(|line| line.strip_prefix("final ")).collect();
    assert_eq!(finals, dyad_pgn(&["--final-fen"], original).lines().collect::<Vec<_>>());
    assert_eq!(finals.len(), games);
    assert!(!python_reads_original || python_outline(original) == outline);
    clean
}

#[test]
fn other_programs_read_back_what_we_write() {
    assert_reads_back(SAMPLE.as_bytes(), 3, true);
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn the_public_files_are_read_rightly() {
    let folder = public_data("pgn");
    for (name, games, python_reads_original) in PUBLIC_FILES {
        eprintln!("{name}");
        let original = std::fs::read(folder.join(format!("{name}.pgn"))).unwrap();
        let clean = assert_reads_back(&original, games, python_reads_original);
        match name {
            "leading-whitespace" => assert_eq!(clean.matches("1. e4 e5 2. Nf3 Nc6 3. Bb5 {").count(), 4),
            "barnes-horton" => {
                assert!(clean.replace('\n', " ").contains("36. Bd4 f5 {Time control.} 1/2-1/2"))
            }
            _ => {}
        }
    }
    let refused = run(&["pgn", folder.join("antichess-programfox.pgn").to_str().unwrap()], "");
    assert_eq!((refused.status, &refused.stdout[..]), (Some(1), ""));
    assert_eq!(refused.stderr.matches("unknown variant \"Antichess\"").count(), 2);
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn the_public_crazyhouse_game_is_read_as_python_chess_reads_it() {
    let path = public_data("pgn/crazyhouse-lichess.pgn");
    let original = std::fs::read(path).unwrap();
    let (clean, outline) = (dyad_pgn(&[], &original), python_outline(&original));
    assert_eq!(python_outline(&clean), outline);
    // The order within a pocket is free, and python-chess resets no halfmove clock in crazyhouse.
    let letters = |fen: &str| {
        let mut letters: Vec<_> = fen.split(' ').take(4).flat_map(str::chars).collect();
        letters[fen.find('[').unwrap()..fen.find(']').unwrap()].sort_unstable();
        letters
    };
    assert_eq!(letters(&dyad_pgn(&["--final-fen"], clean)), letters(outline.split_once("final ").unwrap().1));
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn the_public_octad_games_end_where_their_tags_say() {
    let path = public_data("octad/games.pgn");
    let text = std::fs::read_to_string(path).unwrap();
    let tags: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("[FinalOFEN \"")?.strip_suffix("\"]")).collect();
    assert_eq!(tags.len(), 22);
    let clean = dyad_pgn(&["--variant", "octad"], &text);
    assert_eq!(dyad_pgn(&["--final-fen"], clean).lines().collect::<Vec<_>>(), tags);
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_kept() {
    let done = run(&["pgn", "-", "--final-fen"], "1. e4 *\n\n1. e5 *\n\n[Variant \"Octad\"]\n1. O *\n");
    assert_eq!(done.status, Some(1));
    let finals = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\nppkn/4/4/KNPP b ncf - 0 1\n";
    assert_eq!(done.stdout, finals);
    assert!(done.stderr.starts_with("dyad: stdin, game 2, line 3: cannot play \"e5\""), "{}", done.stderr);
}

#[test]
fn names_and_comments_read_right_in_every_encoding() {
    for encodings::Sample { bytes, texts, legacy } in encodings::samples() {
        for command in [&["pgn", "-"][..], &["annotate", "-", "--depth", "1"]] {
            let done = run(command, &bytes);
            let text = done.stdout.replace('\n', " ");
            assert!(
                done.status == Some(0) && texts.iter().all(|part| text.contains(part)),
                "{texts:?}: {done:?}"
            );
            let note = legacy
                .map(|name| format!("dyad: stdin: read as {name}; --encoding chooses another encoding\n"));
            assert_eq!(done.stderr, note.unwrap_or_default());
        }
    }
}

#[test]
fn a_name_late_in_a_long_file_is_decoded_and_invalid_bytes_are_reported() {
    let (filler, russian) = ("1. e4 e5 *\n\n".repeat(20_000), encodings::samples().remove(0));
    assert!(run(&["pgn", "-"], [filler.as_bytes(), &russian.bytes].concat()).stdout.contains("Каспаров"));
    let mixed = run(&["pgn", "-"], [SAMPLE.as_bytes(), filler.as_bytes(), &russian.bytes].concat());
    assert!(mixed.status == Some(1) && mixed.stderr.contains("not UTF-8"), "{}", mixed.stderr);
}

#[test]
fn the_encoding_flag_overrides_the_guess() {
    let game = b"[White \"Dvo\xf8\xe1k\"]\n1. e4 1-0";
    for (name, expected) in [("cp1250", "Dvořák"), ("Windows-1252", "Dvoøák")] {
        for command in [&["pgn", "-"][..], &["annotate", "-", "--depth", "1"]] {
            let done = run(&[command, &["--encoding", name]].concat(), game);
            assert!(done.stdout.contains(expected) && done.stderr.is_empty(), "{done:?}");
        }
    }
    let wide: Vec<_> = "1. ♘f3 1-0".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run(&["book", "-", "--out", "-", "--encoding", "utf-16le"], wide).status, Some(0));
    assert_eq!(run(&["pgn", "-", "--encoding", "klingon"], game).status, Some(2));
}

#[test]
fn a_doubtful_game_is_written_with_a_warning() {
    let done =
        run(&["pgn", "-"], "[Result \"1/2-1/2\"]\n1. e4 0-1\n\n[Result \"1-0\"]\n1. e4 e5 2. Nf3 Nc6 3. Bb5");
    assert_eq!((done.status, done.stdout.matches("[Event ").count()), (Some(0), 2));
    for warning in
        ["game 1, line 2: the Result tag says 1/2-1/2", "game 2, line 5: the moves end without a result"]
    {
        assert!(done.stderr.contains(warning), "{}", done.stderr);
    }
}

#[test]
fn a_file_without_games_is_refused() {
    for (file, message) in [("-", "stdin holds no games"), ("absent.pgn", "cannot read absent.pgn")] {
        let done = run(&["pgn", file], "Dear Ada,\nthe games follow next week.\n");
        assert_eq!((done.status, &done.stdout[..]), (Some(1), ""));
        assert!(done.stderr.contains(message), "{}", done.stderr);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, SAMPLE).unwrap();
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = Command::new(DYAD).arg("pgn").arg(file.path()).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("dyad: cannot write to stdout"));
}
