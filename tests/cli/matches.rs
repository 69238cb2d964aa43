//! `dyad match`: sound engines in every variant, engines that let it down, and tournaments.
#![cfg(target_os = "linux")]

use crate::common::{DYAD, json, run};
use dyad::pgn::{Reader, Record};
use logic::variants::{Position, Variant};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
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
    let path = folder.path().join(format!("mock-{}.sh", folder.path().read_dir().unwrap().count()));
    fs::write(&path, script).unwrap();
    format!("cecp:sh '{}'", path.display())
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

#[test]
fn each_opening_is_played_with_both_colours_in_every_variant_and_protocol() {
    let engines = [dyad("cecp", "--level 0 --seed 1"), dyad("uci", "--seed 1")];
    for variant in Variant::ALL {
        let flags =
            format!("--variant {variant} --games 4 --depth 2 --seed 1 --concurrency 2 --first name=Weak");
        let (report, mut games) = play([&engines[0], &engines[1]], &flags);
        assert_eq!((&report["games"], &report["forfeits"]), (&4.into(), &0.into()), "{report}");
        games.sort_by_key(|game| game.tag("Round").unwrap().to_string());
        let opening = |game: &Record| (game.start.fen(), game.main_line.moves().take(2).collect::<Vec<_>>());
        for [first, second] in games.as_chunks().0 {
            assert_eq!((first.start.variant(), opening(first)), (*variant, opening(second)));
            assert_eq!([first.tag("White"), second.tag("Black")], [Some("Weak"); 2]);
        }
        let is_by_the_rules = |game: &Record| game.result == game.final_position().outcome().into();
        assert!(
            games.iter().all(is_by_the_rules) && report["losses"].as_u64() > report["wins"].as_u64(),
            "{report}"
        );
    }
}

#[test]
fn each_forfeit_is_named_with_its_cause() {
    let folder = TempDir::new().unwrap();
    for (turn, cause, termination) in [
        ("echo move a1a1", "makes an illegal move, a1a1", "rules infraction"),
        ("echo '1/2-1/2 {I say so}'", "makes a false claim", "rules infraction"),
        ("echo 'out of ideas' >&2; exit 3", "exits with status 3 after \"out of ideas\"", "abandoned"),
        ("kill -KILL $$", "dies of signal 9", "abandoned"),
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
fn a_sequential_test_stops_once_it_can_tell() {
    let folder = TempDir::new().unwrap();
    let engines = [dyad("uci", ""), mock(&folder, "echo resign")];
    for (order, verdict) in [([0, 1], "H1"), ([1, 0], "H0")] {
        let (report, games) = play(order.map(|index| &engines[index][..]), "--sprt 0,100 --depth 1");
        assert!(report["sprt"]["accepted"] == verdict && games.len() < 100, "{report}");
    }
}

#[test]
fn openings_come_from_a_file_however_it_was_saved() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("cecp", ""));
    let (path, fen) = (folder.path().join("openings"), "4k3/pppp4/8/8/8/8/PPPP4/4K3 b - - 0 1");
    let flags = format!("--games 2 --depth 1 --max-moves 1 --openings {}", path.display());
    fs::write(&path, format!("\u{feff}# Pawns\r\n{fen}\r\n")).unwrap();
    assert!(play([&engine, &engine], &flags).1.iter().all(|game| game.start.fen() == fen));
    fs::write(&path, "1. h4 a5 2. Rh3 *\r").unwrap();
    assert!(play([&engine, &engine], &flags).1[1].to_string().contains("2. Rh3 {book}"));
}

#[test]
fn what_an_engine_cannot_do_is_an_error_before_any_game() {
    let (folder, sound) = (TempDir::new().unwrap(), dyad("uci", ""));
    let plain = r#"cecp:sh -c 'echo "feature variants=normal done=1"; cat >/dev/null'"#;
    let pgn = folder.path().join("games.pgn");
    for (engine, flags, cause) in [
        ("no-such-engine", "--games 2", "cannot be started"),
        (plain, "--variant octad", "does not play octad"),
        (&sound, "--option Colour=red", "has no option Colour"),
        (&sound, "--option Level=11", "cannot set Level to 11"),
    ] {
        let done = run(&arguments([engine, &sound], &pgn, flags), "");
        assert!(done.status == Some(1) && done.stderr.contains(cause) && !pgn.exists(), "{done:?}");
    }
}

#[test]
fn an_engine_that_declares_no_variants_plays_any() {
    let folder = TempDir::new().unwrap();
    let engines = [mock(&folder, "echo resign"), dyad("uci", "")];
    let (report, _) = play([&engines[0], &engines[1]], "--variant 3check --games 2 --depth 1");
    assert_eq!((&report["losses"], &report["forfeits"]), (&2.into(), &0.into()), "{report}");
}

fn openings_file(folder: &TempDir, text: &str) -> String {
    let path = folder.path().join("openings");
    fs::write(&path, text).unwrap();
    format!("--openings {} --in-order", path.display())
}

#[test]
fn a_fallen_flag_is_a_draw_if_the_opponent_could_never_mate() {
    let folder = TempDir::new().unwrap();
    let engines = [mock(&folder, ":"), dyad("uci", "")];
    for (fen, result) in [
        ("8/6k1/3b4/8/2Q5/5K2/8/8 w - -", "1/2-1/2"),
        ("8/6k1/8/8/2Q5/5K2/8/8 w - -", "1/2-1/2"),
        ("8/6k1/3b4/8/2N5/5K2/8/8 w - -", "0-1"),
    ] {
        let flags = format!("--games 1 --first tc=0.05 {}", openings_file(&folder, fen));
        let (report, games) = play([&engines[0], &engines[1]], &flags);
        assert_eq!((games[0].result.to_string(), &report["forfeits"]), (result.into(), &1.into()), "{fen}");
    }
}

#[test]
fn a_clock_may_be_all_increment() {
    let (report, games) =
        play([&dyad("cecp", ""), &dyad("uci", "")], "--games 2 --tc 0+20 --depth 2 --max-moves 3");
    assert_eq!((&report["draws"], &report["forfeits"]), (&2.into(), &0.into()), "{report}");
    assert_eq!(games[0].tag("TimeControl"), Some("0+20"));
}

#[test]
fn a_bad_opening_is_named_and_skipped() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("uci", ""));
    let (pgn, good) = (folder.path().join("games.pgn"), "4k3/pppp4/8/8/8/8/PPPP4/4K3 b - - 0 1");
    for (text, complaint, expected) in [
        ("1. e4 e5 2. Ke3 *\n\n1. h4 a5 *\n".into(), "\"Ke3\"", "1. h4 {book}"),
        ("[Variant \"Three-check\"]\n\n1. e4 *\n\n1. a4 h5 *\n".into(), "it is 3check", "1. a4 {book}"),
        ("1. Sf3 d5 *\n\n1. g4 a5 *\n".into(), "try --language de", "1. g4 {book}"),
        (format!("8/8/8/8/8/8/8/8 w - -\n{good}\n"), "line 1", good),
    ] {
        let flags = format!("--games 2 --depth 1 --max-moves 1 {}", openings_file(&folder, &text));
        let done = run(&arguments([&engine, &engine], &pgn, &flags), "");
        assert!(done.status == Some(0) && done.stderr.contains("skipping opening 1: "), "{done:?}");
        assert!(done.stderr.contains(complaint), "{done:?}");
        assert!(games_in(&pgn).pop().unwrap().to_string().contains(expected));
    }
    let done = run(&arguments([&engine, &engine], &pgn, &openings_file(&folder, "1. e4 e5 2. Ke3 *")), "");
    assert!(done.status == Some(1) && done.stderr.contains("opening 1"), "{done:?}");
}

#[test]
fn openings_may_be_in_another_language_and_are_never_written_to() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("uci", ""));
    let flags =
        format!("--games 1 --depth 1 --max-moves 1 --language de {}", openings_file(&folder, "1. Sf3 *"));
    assert!(play([&engine, &engine], &flags).1[0].to_string().contains("1. Nf3 {book}"));
    let openings = folder.path().join("openings");
    let done = run(&arguments([&engine, &engine], &openings, &flags), "");
    assert!(done.status == Some(1) && done.stderr.contains("also an input"), "{done:?}");
    assert_eq!(fs::read_to_string(openings).unwrap(), "1. Sf3 *");
}

/// Each engine's name, points and games, best first.
fn standings(report: &Value) -> String {
    let row = |row: &Value| format!("{} {}/{}", row["name"].as_str().unwrap(), row["points"], row["games"]);
    report["standings"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_tournament_ranks_its_field_and_outlives_an_engine_that_does_not_start() {
    let folder = TempDir::new().unwrap();
    let (quitter, sound) = (mock(&folder, "echo resign"), dyad("uci", ""));
    let engines = [&quitter, &sound, "sh -c 'exit 3'", &sound];
    let flags = "--games 2 --depth 1 --max-moves 2 --concurrency 2 --set 1 name=Q 3 name=Dead --second name=A --set 4 name=A";
    let (report, games) = play(engines, flags);
    assert_eq!(standings(&report), "A 5.0/6, A (2) 5.0/6, Q 2.0/6, Dead 0.0/6");
    assert_eq!(
        (games.len(), &report["forfeits"], &report["standings"][3]["forfeits"]),
        (12, &6.into(), &6.into())
    );
    assert_eq!(report["standings"][2]["against"].to_string(), "[0.0,0.0,null,2.0]");
    let elos = [0, 1, 2, 3].map(|place| report["standings"][place]["elo"].as_f64().unwrap());
    assert!(elos[0] == elos[1] && elos[1] > 0.0 && 0.0 > elos[2] && elos[2] > elos[3], "{elos:?}");

    let (report, _) = play(engines, &format!("{flags} --gauntlet"));
    assert_eq!(standings(&report), "A 2.0/2, A (2) 2.0/2, Q 2.0/6, Dead 0.0/2");
}

#[test]
fn a_resumed_tournament_ends_as_an_unbroken_one_does() {
    let folder = TempDir::new().unwrap();
    let pgn = folder.path().join("games.pgn");
    let engines =
        [dyad("uci", "--seed 1"), dyad("cecp", "--level 0 --seed 1"), mock(&folder, "echo move a1a1")];
    let resume = |flags: &str| {
        let flags = format!("--resume --depth 1 --max-moves 10 {flags}");
        run(&arguments(engines.each_ref().map(String::as_str), &pgn, &flags), "")
    };
    let moves = |games: Vec<Record>| -> Vec<Vec<_>> {
        games.iter().map(|it| it.main_line.moves().collect()).collect()
    };
    let (unbroken, games) = (json(&resume("--games 4")), games_in(&pgn));
    assert_eq!((games.len(), &unbroken["forfeits"]), (12, &8.into()));

    // Somebody else's game, seven of ours, and the beginning of the eighth.
    let kept: String = games[..7].iter().map(|game| format!("{game}\n")).collect();
    fs::write(&pgn, format!("1. e4 e5 1-0\n\n{kept}[Event \"Round robin\"]\n").replace('\n', "\r\n"))
        .unwrap();
    let done = resume("--games 4");
    assert!(done.stderr.contains("after 7 game") && done.stderr.matches("Game ").count() == 5, "{done:?}");
    assert_eq!(json(&done), unbroken);
    let mut resumed = games_in(&pgn);
    resumed.retain(|game| game.tag("Seed").is_some());
    assert_eq!(moves(resumed), moves(games));

    let whole = fs::read(&pgn).unwrap();
    let refused = resume("--games 6 --tc 60");
    assert!(refused.status == Some(1) && refused.stderr.contains("time control"), "{refused:?}");
    assert_eq!(fs::read(&pgn).unwrap(), whole);
    assert_eq!(json(&resume("--games 4")), unbroken);
    assert_eq!(resume("--games 5").stderr.matches("Game ").count(), 3);
}

#[test]
fn flags_that_do_not_fit_the_field_are_wrong_usage() {
    for flags in ["--sprt 0,10", "--set 4 name=D", "--set name=D dir=.", "--set 0 name=D", "--resume"] {
        let line = format!("match --engine a --engine b --engine c {flags}");
        let done = run(&line.split(' ').collect::<Vec<_>>(), "");
        assert!(done.status == Some(2) && done.stderr.contains("--"), "{done:?}");
    }
}
