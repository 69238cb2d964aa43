//! `dyad play`, with its input and output piped.

use crate::common;
use crate::common::run;

fn play(flags: &[&str], input: impl AsRef<[u8]>) -> String {
    let done = run(&[&["play"], flags].concat(), input);
    assert_eq!((done.status, &done.stderr[..]), (Some(0), ""));
    assert!(!done.stdout.contains('\x1b'));
    done.stdout
}

fn assert_says(output: &str, parts: &[&str]) {
    parts.iter().fold(output, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {rest}")).1
    });
}

#[test]
fn the_engine_mates_and_the_game_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
    let output = play(&["--level", "9", "--fen", fen, "--pgn", file.to_str().unwrap()], "g4\n");
    assert_says(&output, &["Dyad plays 2... Qh4#", "4  .  .  .  .  .  .  P  q\n", "Black mates, 0-1."]);
    let saved = std::fs::read_to_string(file).unwrap();
    assert_says(&saved, &["[White \"Player\"]\n[Black \"Dyad level 9\"]", fen, "2. g4 Qh4# 0-1\n"]);
}

#[test]
fn refusals_give_their_reason_and_change_nothing() {
    let input =
        [b"e2e5\r\nKe2\n\xff\x1b[2J\nundo\nlevel 11\nsave\n", &vec![b'x'; 2 << 20][..], b"\nfen"].concat();
    let reasons = [
        "Cannot play e2e5: a pawn does not move that way.",
        "Cannot play Ke2: ",
        "is not a move",
        "You have no move to take back.",
        "The levels are 0 to 10.",
        "Name a file",
        "Skipped: a line cannot be longer than 1 MiB.",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n",
    ];
    assert_says(&play(&[], input), &reasons);
}

#[test]
fn undo_hint_flip_help_and_resign_work() {
    let flags = ["--level", "0", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"];
    let output = play(&flags, "Kd2\nundo\nhint\nflip\nhelp\nresign\n");
    let parts =
        ["Dyad plays 1... ", "Hint: Ra8#", "h  g  f", "take back", "White resigns, 0-1.", "\"]\n\n0-1\n"];
    assert_says(&output, &parts);
}

#[test]
fn the_engine_opens_every_variant_and_a_seed_repeats_it() {
    for variant in ["chess", "chess960", "3check", "octad", "crazyhouse"] {
        let flags = ["--variant", variant, "--color", "black", "--level", "1", "--seed", "7"];
        let [first, second] = [(); 2].map(|()| play(&flags, "fen\nquit\n"));
        assert_says(&first, &["Dyad plays 1. ", "1... Black > ", " b "]);
        assert_eq!(first.split("[Event").next(), second.split("[Event").next());
    }
}

#[test]
fn two_players_castle_in_octad_and_draw_by_repetition_in_chess() {
    let octad = play(&["--variant", "octad", "--color", "both"], "c2\nb3\n0-0-0\no\n");
    assert_says(&octad, &["Castle with O", "[Variant \"Octad\"]", "1. c2 b3 2. O-O-O O *"]);
    let chess = play(&["--color", "both"], "nf3\nnf6\nng1\nng8\n".repeat(2));
    assert_says(&chess, &["Draw by repetition, 1/2-1/2.", "4. Ng1 Ng8 1/2-1/2"]);
}

#[test]
fn crazyhouse_shows_the_pockets_and_takes_drops() {
    let flags = ["--variant", "crazyhouse", "--color", "both", "--fen", "4k3/8/8/8/8/8/8/Q~3K3[BPP] w"];
    let parts = [
        "N@f3",
        "1  Q~ .  .",
        "In hand: White B P×2, Black nothing.",
        "Cannot play N@f3: ",
        "In hand: White P, Black nothing.",
        "[Variant \"Crazyhouse\"]",
        "1. B@c4 Ke7 2. P@e4 *",
    ];
    assert_says(&play(&flags, "N@f3\nb@c4\nKe7\n@e4\n"), &parts);
}

#[test]
fn a_game_that_cannot_be_saved_is_printed() {
    let done = run(&["play", "--color", "both", "--pgn", "no/such/folder.pgn"], "e4\n");
    assert_eq!(done.status, Some(1));
    assert!(done.stderr.contains("cannot write no/such/folder.pgn") && done.stdout.ends_with("1. e4 *\n"));
}

/// `script` lends the game a terminal.
#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_unless_it_is_turned_off() {
    for (no_color, is_colored) in [("", true), ("1", false)] {
        let mut script = std::process::Command::new("script");
        script.args(["-qec", "\"$DYAD\" play </dev/null", "/dev/null"]).env("DYAD", common::DYAD);
        let output = script.env("TERM", "xterm").env("NO_COLOR", no_color).output().unwrap();
        let screen = String::from_utf8(output.stdout).unwrap();
        assert_eq!(
            [screen.contains("38;5;231m ♚ "), !screen.contains("R  N  B")],
            [is_colored; 2],
            "{screen}"
        );
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_game() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    let mut command = Command::new(common::DYAD);
    command.args(["play", "--color", "both"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    stdin.write_all(b"e4\ne5\nfen\n").unwrap();
    assert!((&mut stdout).lines().any(|line| line.unwrap().ends_with(" 0 2")));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(std::io::read_to_string(stdout).unwrap().ends_with("\n\n1. e4 e5 *\n"));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
