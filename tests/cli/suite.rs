//! `dyad suite`.

use crate::common::{DYAD, json, run};
use serde_json::Value;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

fn suite() -> String {
    let tasks = [
        "bm Ra7 Ra8#; id \"best\";",
        "bm Ra7; id \"wrong\";",
        "am Ra7;",
        "am a1a8;",
        "bm #1;",
        "dm 2;",
        "bm #-1;",
        "bm Ra7; c8 \"100 40\"; c9 \"a1a7 a1a8\";",
        "bm Ra8; c0 \"Ra8#=10, Ra7=3\";",
    ];
    tasks.map(|task| format!("{MATE_IN_ONE} {task}\r\n")).concat()
        + "7k/R7/6K1/8/8/8/8/8 b - - bm #-1; c0 \"a remark\""
}

#[test]
fn every_kind_of_task_is_scored() {
    let done = run(&["suite", "-", "--depth", "4"], suite());
    let expected = "\
solved  best: Ra8#, mate in 1
missed  wrong: Ra8#, mate in 1 (wanted Ra7)
solved  line 3: Ra8#, mate in 1
missed  line 4: Ra8#, mate in 1 (wanted not Ra8#)
solved  line 5: Ra8#, mate in 1
solved  line 6: Ra8#, mate in 1
missed  line 7: Ra8#, mate in 1 (wanted mated in 1)
missed  line 8: Ra8#, mate in 1, 40 points (wanted Ra7)
solved  line 9: Ra8#, mate in 1, 10 points
solved  line 10: Kg8, mated in 1
6 of 10 solved, 50 of 110 points
";
    assert_eq!((done.status, &done.stdout[..]), (Some(0), expected));
}

#[test]
fn another_engine_is_scored_alike_in_either_protocol() {
    for protocol in ["uci", "cecp"] {
        let engine = format!("{protocol}:'{DYAD}'");
        let done = run(&["suite", "-", "--depth", "4", "--json", "--engine", &engine], suite());
        let totals: Value = serde_json::from_str(&done.stdout).expect(&done.stderr);
        assert_eq!(totals, serde_json::json!({ "solved": 6, "total": 10, "points": 50, "max_points": 110 }));
    }
}

#[test]
fn a_node_limit_reaches_every_engine() {
    // A mate in three, which one node cannot announce.
    let task = "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - dm 3;";
    let (uci, cecp) = (format!("uci:'{DYAD}'"), format!("cecp:'{DYAD}'"));
    for engine in [&[][..], &["--engine", &uci], &["--engine", &cecp]] {
        let solved =
            |nodes| json(&run(&[&["suite", "-", "--json", "--nodes", nodes], engine].concat(), task));
        assert_eq!([&solved("1")["solved"], &solved("200000")["solved"]], [0, 1], "{engine:?}");
    }
    for flags in [&["--nodes", "0"][..], &["--nodes", "9", "--time", "9"], &["--nodes", "9", "--depth", "9"]]
    {
        assert_eq!(run(&[&["suite", "-"], flags].concat(), task).status, Some(2));
    }
}

#[test]
fn a_legacy_encoding_is_named_and_can_be_chosen() {
    let line = format!("{MATE_IN_ONE} bm Ra8; id \"Последняя горизонталь\";");
    let bytes = encoding_rs::WINDOWS_1251.encode(&line).0;
    let guessed = run(&["suite", "-", "--depth", "1"], &bytes);
    assert!(guessed.stdout.contains("Последняя") && guessed.stderr.contains("windows-1251"), "{guessed:?}");
    assert!(run(&["suite", "-", "--depth", "1", "--encoding", "latin1"], &bytes).stdout.contains("Ïîñë"));
}

#[test]
fn bad_lines_are_reported_and_the_rest_are_run() {
    let lines =
        ["bm Qd1;", "id \"idle\";", "bm #x;", "bm Ra8;"].map(|task| format!("{MATE_IN_ONE} {task}\n"));
    let done = run(&["suite", "-", "--time", "20"], lines.concat() + "8/8/8/8/8/8/8/8 w - - bm e4;");
    assert_eq!(done.status, Some(1));
    assert!(done.stdout.ends_with(" of 1 solved\n"), "{}", done.stdout);
    for cause in [
        "line 1: cannot play \"Qd1\"",
        "line 2: the position has no bm",
        "line 3: \"#x\"",
        "line 5: bad position",
    ] {
        assert!(done.stderr.contains(cause), "{}", done.stderr);
    }
    assert!(run(&["suite", "-"], "").stderr.contains("stdin holds no test positions"));
}
