//! Each stated limit, met under a cap on memory and processor time.

#![cfg(target_os = "linux")]

use crate::common;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// In kilobytes of address space, of which the default hash table takes a quarter.
const MEMORY: usize = 256 << 10;
const SECONDS: u32 = 120;
const MEGABYTE: usize = 1 << 20;

/// Feeds the program each part the given number of times. Returns its exit status, stdout and stderr.
fn capped(arguments: &str, parts: &[(&str, usize)]) -> (Option<i32>, String, String) {
    let line = format!("ulimit -v {MEMORY}; ulimit -t {SECONDS}; exec \"$0\" {arguments}");
    let mut command = Command::new("sh");
    command
        .args(["-c", &line, common::DYAD])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        let mut pieces = parts.iter().flat_map(|&(text, times)| std::iter::repeat_n(text, times));
        scope.spawn(move || pieces.try_for_each(|text| stdin.write_all(text.as_bytes())));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_protocol_line_larger_than_memory_is_skipped() {
    let (status, output, _) = capped("", &[("xboard\n", 1), (&"z".repeat(MEGABYTE), 300), ("\nping 1\n", 1)]);
    assert!(status == Some(0) && output.contains("1 MiB") && output.ends_with("pong 1\n"), "{output}");
}

#[test]
fn a_game_ends_at_20_000_plies() {
    let (status, output, _) =
        capped("", &[("force\n", 1), ("b1c3\nb8c6\nc3b1\nc6b8\n", 5000), ("e2e4\ngo\nundo\nping 1\n", 1)]);
    assert!(
        status == Some(0)
            && output.starts_with("Illegal move (a game cannot be longer than 20000 plies): e2e4\n")
    );
    assert!(output.ends_with("pong 1\n") && !output.contains("\nmove"), "{output}");
}

#[test]
fn pgn_past_a_limit_loses_only_that_game() {
    let long = "z".repeat(MEGABYTE);
    for (parts, message) in [
        (vec![("[Event \"", 1), (long.as_str(), 300), ("\"]\n1. e4 *", 1)], "1 MiB"),
        (vec![("1. e4 {", 1), (&long, 300), ("} *", 1)], "1 MiB"),
        (vec![("1. e4 ", 1), (&long, 300), (" *", 1)], "1 MiB"),
        (vec![("Nc3 Nc6 Nb1 Nb8 ", 5001), ("*", 1)], "20000"),
        (vec![("1. e4 ", 1), ("(1. d4 ", 257), (")", 257), (" *", 1)], "256"),
    ] {
        let (status, games, output) =
            capped("pgn -", &[parts, vec![("\n\n[Event \"Next\"]\n1. h4 *\n", 1)]].concat());
        assert!(
            status == Some(1) && output.contains(message) && games.contains("1. h4 *"),
            "{message}: {output}"
        );
    }
}

#[test]
fn a_pgn_file_larger_than_memory_is_streamed() {
    let game = format!("[Event \"Wordy\"]\n1. e4 {{{}}} *\n\n", "z".repeat(MEGABYTE / 2));
    let (status, positions, _) = capped("pgn - --final-fen", &[(&game, 600)]);
    assert_eq!((status, positions.lines().count()), (Some(0), 600));
}

#[test]
fn hash_and_threads_beyond_the_machines_means_are_rejected() {
    let (status, output, _) = capped("", &[("memory 4000\ncores 500\nsd 3\ngo\n", 1)]);
    let lines: Vec<&str> = output.lines().collect();
    assert!(status == Some(0) && lines.len() == 3, "{output}");
    assert!(
        lines[0].contains("cannot allocate 4000 MB") && lines[1].contains("cannot start 500 threads"),
        "{output}"
    );
    assert!(lines[2].starts_with("move "), "{output}");
}

/// Memory that the system hands over only when it is first written to would be paid for on the clock.
#[test]
fn the_hash_table_is_resident_when_the_engine_says_that_it_is_ready() {
    for (commands, ready, megabytes) in [
        ("uci\nisready\n", "readyok", 64),
        ("uci\nsetoption name Hash value 96\nucinewgame\nisready\n", "readyok", 96),
        ("xboard\nnew\nping 1\n", "pong 1", 64),
        ("xboard\nmemory 96\nnew\nping 1\n", "pong 1", 96),
    ] {
        let mut child =
            Command::new(common::DYAD).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
        assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == ready));
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        child.wait().unwrap();
        let resident = status.split_once("VmRSS:").and_then(|(_, rest)| rest.split_whitespace().next());
        assert!(resident.unwrap().parse::<usize>().unwrap() >= megabytes << 10, "{commands}{status}");
    }
}

#[test]
fn a_position_with_over_256_moves_is_counted_and_searched() {
    let fen = "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1";
    let moves = common::json(&common::run(&["perft", "1", "--json", "--fen", fen], ""))["nodes"].as_u64();
    assert!(moves > Some(256), "{moves:?}");
    let (status, output, _) = capped("", &[(&format!("setboard {fen}\nsd 3\ngo\n"), 1)]);
    assert!(status == Some(0) && output.ends_with("1-0 {White mates}\n"), "{output}");
}

#[test]
fn a_full_disk_gets_a_clear_error() {
    for arguments in
        ["bench --depth 1", "perft 2", "svg", "pgn -", "tree 1", "eval", "bitboard pinned", "man", ""]
    {
        let input = if arguments.is_empty() { "ping 1\n" } else { "1. e4 *" };
        let (status, _, output) = capped(&format!("{arguments} >/dev/full"), &[(input, 1)]);
        assert!(status == Some(1) && output.contains("No space left"), "{arguments}: {output}");
    }
}

#[test]
fn an_error_that_cannot_be_printed_still_gives_its_status() {
    for arguments in ["pgn missing.pgn", "perft 1 --fen nonsense", "--script missing"] {
        assert_eq!(capped(&format!("{arguments} 2>/dev/full"), &[]).0, Some(1), "{arguments}");
    }
}
