//! `dyad match`: the test engines, and matches with engines that crash, hang or cheat.
#![cfg(target_os = "linux")]

mod adjudication;
mod openings;
mod protocols;
mod resume;
mod tournaments;

use crate::common::{DYAD, Run, json, run};
use dyad::pgn::{Reader, Record};
use logic::models::Move;
use logic::variants::{Position, Variant};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

fn dyad(protocol: &str, flags: &str) -> String {
    format!("{protocol}:'{DYAD}' {flags}")
}

/// A CECP engine that runs a line of shell whenever it should move.
fn mock(folder: &TempDir, turn: &str) -> String {
    let script = format!(
        "while read -r word rest; do case $word in
            protover) echo 'feature usermove=1 ping=1 setboard=1 done=1' ;;
            ping) echo \"pong $rest\" ;;
            go) {turn} ;;
            quit) exit ;;
        esac; done"
    );
    script_engine(folder, "cecp", &script)
}

fn script_engine(folder: &TempDir, protocol: &str, script: &str) -> String {
    let path = folder.path().join(format!("mock-{}.sh", folder.path().read_dir().unwrap().count()));
    fs::write(&path, script).unwrap();
    format!("{protocol}:sh '{}'", path.display())
}

/// Sets `$move` to the move for `$ply` of a game without captures, pawn moves or repetitions.
const NEXT_MOVE: &str = "set -- g1f3 g8f6 b1c3 b8c6 f3g1 f6g8 g1h3 g8h6 h3g5 h6g4; shift $ply; move=$1";

/// A UCI engine that plays that game. It runs `greeting` before `uciok`, and `search` before each move.
fn uci_mock(folder: &TempDir, greeting: &str, search: &str) -> String {
    let script = format!(
        "while read -r word rest; do case $word in
            uci) {greeting}; echo uciok ;;
            isready) echo readyok ;;
            position) set -- $rest; ply=$(($# > 1 ? $# - 2 : 0)) ;;
            go) {NEXT_MOVE}; {search}; echo bestmove $move ;;
        esac; done"
    );
    script_engine(folder, "uci", &script)
}

/// The same in CECP. `$offered` is set once it has been offered a draw.
fn cecp_mock(folder: &TempDir, features: &str, search: &str) -> String {
    let script = format!(
        "turn() {{ {NEXT_MOVE}; {search}; [ -z \"$move\" ] || echo move $move; ply=$((ply + 1)); }}
        while read -r word rest; do case $word in
            protover) echo 'feature usermove=1 ping=1 setboard=1 {features} done=1' ;;
            ping) echo \"pong $rest\" ;;
            new) ply=0 playing= ;;
            draw) offered=1 ;;
            usermove) ply=$((ply + 1)); [ -z \"$playing\" ] || turn ;;
            go) playing=1; turn ;;
        esac; done"
    );
    script_engine(folder, "cecp", &script)
}

fn arguments<'a, const N: usize>(engines: [&'a str; N], pgn: &'a Path, flags: &'a str) -> Vec<&'a str> {
    let fixed = ["match", "--json", "--pgn", pgn.to_str().unwrap()];
    let engines = engines.into_iter().flat_map(|engine| ["--engine", engine]);
    fixed.into_iter().chain(engines).chain(flags.split(' ')).collect()
}

fn games_in(pgn: &Path) -> Vec<Record> {
    Reader::new(fs::File::open(pgn).unwrap(), Variant::Chess).map(Result::unwrap).collect()
}

/// Plays a match to its end, and returns its report and its games.
fn play<const N: usize>(engines: [&str; N], flags: &str) -> (Value, Vec<Record>) {
    let pgn = tempfile::NamedTempFile::new().unwrap();
    let done = run(&arguments(engines, pgn.path(), flags), "");
    assert_eq!(done.status, Some(0), "{done:?}");
    (json(&done), games_in(pgn.path()))
}

/// A process that has ended may linger as a zombie, where nothing adopts it.
fn is_running(pid: &str) -> bool {
    let status = fs::read_to_string(format!("/proc/{pid}/status"));
    status.is_ok_and(|status| !status.contains("(zombie)"))
}

fn assert_all_end(pid_file: &Path) {
    let pids = fs::read_to_string(pid_file).unwrap();
    assert!(!pids.is_empty());
    // A signal takes a moment to arrive. Only a process that was left behind lasts all the rounds.
    let is_gone = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !pids.lines().any(is_running)
    };
    assert!((0..3000).any(is_gone), "{pids}");
}

fn openings_file(folder: &TempDir, text: &str) -> String {
    let path = folder.path().join("openings");
    fs::write(&path, text).unwrap();
    format!("--openings {} --in-order", path.display())
}

/// The flag for a book of White's twenty first moves.
fn first_moves_book(folder: &TempDir) -> String {
    let pawns = ('a'..='h').flat_map(|file| [format!("{file}3"), format!("{file}4")]);
    let moves = pawns.chain(["Na3", "Nc3", "Nf3", "Nh3"].map(String::from));
    openings_file(folder, &moves.map(|mv| format!("1. {mv} *\n\n")).collect::<String>())
        .replace(" --in-order", "")
}

/// Plays a match without forfeits, and returns its `--log`.
fn log_of(engines: [&str; 2], flags: &str) -> String {
    let log = tempfile::NamedTempFile::new().unwrap();
    let (summary, _) = play(engines, &format!("{flags} --log {}", log.path().display()));
    assert_eq!(summary["forfeits"], 0, "{summary}");
    fs::read_to_string(log).unwrap()
}

#[test]
fn each_forfeit_is_named_with_its_cause() {
    let folder = TempDir::new().unwrap();
    for (turn, cause, termination) in [
        ("echo move a1a1", "makes an illegal move, a1a1", "rules infraction"),
        ("echo '1/2-1/2 {I say so}'", "makes a false claim", "rules infraction"),
        ("echo 'out of ideas' >&2; exit 3", "exits with status 3 after \"out of ideas\"", "abandoned"),
        ("kill -KILL $$", "is killed by signal 9", "abandoned"),
    ] {
        let (report, games) =
            play([&mock(&folder, turn), &dyad("cecp", "")], "--games 2 --second depth=1 tc=none");
        assert_eq!((&report["losses"], &report["forfeits"]), (&2.into(), &2.into()), "{report}");
        assert!(report["forfeited"][1]["cause"].as_str().unwrap().starts_with(cause), "{report}");
        assert_eq!(games[1].tag("Termination"), Some(termination));
    }
}

#[test]
fn an_engine_that_hangs_or_floods_loses_on_time_and_is_ended_with_its_children() {
    let folder = TempDir::new().unwrap();
    let pids = folder.path().join("pids");
    for stall in ["sleep 600", "yes thinking"] {
        let engine = mock(&folder, &format!("{stall} & echo $! >>'{}'; wait", pids.display()));
        let (report, _) = play([&engine, &dyad("uci", "")], "--games 2 --first tc=0.5 --second depth=1");
        assert_eq!(
            (&report["losses"], &report["forfeited"][0]["cause"]),
            (&2.into(), &"loses on time".into())
        );
    }
    assert_all_end(&pids);
}

#[test]
fn ctrl_c_keeps_the_finished_games_and_ends_the_engines() {
    let folder = TempDir::new().unwrap();
    let (pids, pgn) = (folder.path().join("pids"), folder.path().join("games.pgn"));
    let engine = format!("cecp:sh -c 'echo $$ >>\"$0\"; exec \"$1\"' '{}' '{DYAD}'", pids.display());
    let mut command = Command::new(DYAD);
    command.args(arguments([&engine, &engine], &pgn, "--games 100000 --depth 1 --max-moves 10"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.nth(2).unwrap().unwrap().starts_with("Game 3: "));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    progress.for_each(drop);

    let output = child.wait_with_output().unwrap();
    let (report, games): (Value, _) = (serde_json::from_slice(&output.stdout).unwrap(), games_in(&pgn).len());
    assert_eq!((output.status.code(), &report["complete"]), (Some(130), &false.into()));
    assert!(games >= 3 && report["games"] == games && report["forfeits"] == 0, "{report}");
    assert_all_end(&pids);
}

#[test]
fn an_sprt_stops_once_it_accepts_a_hypothesis() {
    let folder = TempDir::new().unwrap();
    let engines = [dyad("uci", ""), mock(&folder, "echo resign")];
    for (order, model, accepted) in [([0, 1], "logistic", "H1"), ([1, 0], "normalized", "H0")] {
        let flags = format!("--sprt 0,100 --sprt-model {model} --depth 1");
        let (report, games) = play(order.map(|index| &engines[index][..]), &flags);
        assert_eq!(report["sprt"]["model"], model);
        assert!(report["sprt"]["accepted"] == accepted && games.len() < 100, "{report}");
    }
}

#[test]
fn a_clean_sweep_has_an_interval_above_zero() {
    let folder = TempDir::new().unwrap();
    let (summary, _) =
        play([&dyad("uci", ""), &mock(&folder, "echo resign")], "--games 46 --depth 1 --option Threads=1");
    let [elo, error, los] = ["elo", "error", "los"].map(|field| summary[field].as_f64().unwrap());
    assert!(summary["wins"] == 46 && (300.0..310.0).contains(&(elo - error)) && los > 0.999, "{summary}");
    assert!(summary["interval"][1].is_null() && summary["nelo"].is_null(), "{summary}");
}
