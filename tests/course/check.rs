//! `check`, on engines of ours that have students' habits and students' bugs.

use crate::common::{DYAD, example, json, python, run};
use crate::{at_depth, concurrently};
use logic::notation::looks_like_move;
use serde_json::Value;

/// The report on the mock engine `script`, which is given `traits`.
fn check(flags: &[&str], script: &str, traits: &[&str]) -> Value {
    let script = format!("{}/tests/course/{script}.py", env!("CARGO_MANIFEST_DIR"));
    report_on(&[flags, &["--", &python(), &script], traits].concat())
}

fn report_on(arguments: &[&str]) -> Value {
    let run = run(&[&["check", "--json"], arguments].concat(), "");
    let report = json(&run);
    assert_ne!(report["checks"], Value::Array(Vec::new()));
    assert_eq!(run.status, Some(i32::from(!failures(&report).is_empty())), "{report:#}");
    report
}

fn failures(report: &Value) -> Vec<&Value> {
    report["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == false).collect()
}

fn names<'a>(checks: impl IntoIterator<Item = &'a Value>) -> Vec<&'a str> {
    checks.into_iter().map(|check| check["name"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_passes(report: &Value) {
    assert_eq!(failures(report), [] as [&Value; 0]);
}

/// The one failure, which must be of this check and give this reason.
#[track_caller]
fn only_failure<'a>(report: &'a Value, name: &str, reason: &str) -> &'a Value {
    let failures = failures(report);
    assert_eq!(names(failures.clone()), [name], "{report:#}");
    assert!(failures[0]["reason"].as_str().unwrap().contains(reason), "{:#}", failures[0]);
    failures[0]
}

fn only<'a>(checks: &[&'a str]) -> Vec<&'a str> {
    checks.iter().flat_map(|&name| ["--only", name]).collect()
}

#[test]
fn dyad_passes_every_check_and_needs_no_advice() {
    let report = report_on(&[&["--skip", "clock", "--"][..], &at_depth("6"), &[DYAD]].concat());
    assert_passes(&report);
    assert_eq!((&report["stage"], &report["advice"]), (&3.into(), &Value::Array(Vec::new())));
}

#[test]
fn an_evaluator_or_a_generator_can_be_plugged_in() {
    for name in ["own_evaluator", "own_generator"] {
        assert_passes(&report_on(&["--only", "pins", "--only", "fork", "--", &example(name)]));
    }
}

#[test]
fn one_pawn_completes_stage_1_and_fails_stage_2_for_one_reason() {
    let report = check(&["--stage", "2"], "one_pawn", &["never done"]);
    only_failure(&report, "check", "its king stays in check");
    assert_eq!(report["stage"], 1);
    assert_eq!(names(report["advice"].as_array().unwrap()), ["handshake"]);
    assert!(names(report["blocked"].as_array().unwrap()).contains(&"pins"));
}

#[test]
fn any_pawn_is_led_to_a_capture_and_a_promotion() {
    concurrently(["a", "b", "c", "d", "f", "g", "h"], |file| {
        assert_passes(&check(&only(&["pawn capture", "pawn promotion"]), "one_pawn", &[file, "no letter"]));
    });
}

/// Each case outlasts the ten seconds for which xboard waits for features.
#[test]
fn an_engine_may_lack_features_think_for_long_or_start_slowly() {
    let cases =
        [("no features", &["reply", "go", "quit"][..]), ("slow", &["reply"]), ("slow start", &["handshake"])];
    concurrently(cases, |(habit, checks)| assert_passes(&check(&only(checks), "one_pawn", &[habit])));
}

#[test]
fn a_pawn_mover_must_show_all_that_a_pawn_does() {
    let bugs = [
        ("lazy", "pawn capture", "resigns with legal moves left"),
        ("never captures", "pawn capture", "resigns with legal moves left"),
        ("never promotes", "pawn promotion", "resigns with legal moves left"),
        ("misses captures", "resign", "illegal move"),
    ];
    let checks = only(&["pawn capture", "pawn promotion", "resign", "pawn games"]);
    concurrently(bugs, |(bug, name, reason)| {
        _ = only_failure(&check(&checks, "one_pawn", &[bug]), name, reason)
    });
}

#[test]
fn a_crash_is_reported_once_with_the_shortest_conversation() {
    let report = check(&["--stage", "1"], "one_pawn", &["crashes"]);
    let failure = only_failure(&report, "reply", "After 1. e4 the engine exits with status 1");
    assert_eq!(failure["script"], serde_json::json!(["xboard", "protover 2", "new", "e2e4"]));
    assert_eq!(report["stage"], 0);
    if cfg!(unix) {
        let pasted =
            std::process::Command::new("sh").args(["-c", failure["reproduce"].as_str().unwrap()]).output();
        assert!(
            String::from_utf8(pasted.unwrap().stdout).unwrap().contains("Stderr:\n        out of bounds\n")
        );
    }
}

#[test]
fn an_engine_must_castle() {
    assert_passes(&check(&only(&["castling"]), "buggy", &["none"]));
    only_failure(&check(&only(&["castling"]), "buggy", &["never castles"]), "castling", "does not castle");
}

#[test]
fn a_skipped_check_is_not_run_and_required_advice_counts() {
    let flags = ["--only", "pawn capture", "--only", "quit", "--skip", "pawn capture"];
    assert_eq!(names(check(&flags, "one_pawn", &["lazy"])["checks"].as_array().unwrap()), ["quit"]);
    let others = dyad::grader::check_names().filter(|&name| name != "handshake");
    let flags: Vec<&str> =
        ["--require", "handshake"].into_iter().chain(others.flat_map(|name| ["--skip", name])).collect();
    let report = check(&flags, "one_pawn", &["never done"]);
    only_failure(&report, "handshake", "never sends done=1");
}

#[test]
fn each_planted_bug_is_named() {
    let bugs = [
        ("never done", "handshake", "done=1"),
        ("hangs", "reply", "in time"),
        ("floods", "go", "in time"),
        ("ignores force", "force", "in force mode"),
        ("keeps the board", "new", "refuses the legal move 1. e4"),
        ("crashes", "unknown commands", "ValueError"),
        ("ignores quit", "quit", "keeps running"),
        ("chatters", "stray output", "a claim of a draw"),
        ("early pong", "ping", "pong before its move"),
        ("ignores pins", "pins", "pinned"),
        ("no en passant", "en passant", "could play h5g6"),
        ("splits promotions", "promotion", "on the next line"),
        ("throws", "reply", "StackOverflowError / at Search.run(Search.java:1)\""),
        ("castles through check", "castling through check", "attacked square"),
        ("claims nothing", "checkmate", "says nothing"),
    ];
    assert_passes(&check(&only(&bugs.map(|bug| bug.1)), "buggy", &["none"]));
    concurrently(bugs, |(bug, name, reason)| {
        // These would fail in the same way if the machine were too slow for the time limit.
        let timeout = if matches!(bug, "hangs" | "floods" | "claims nothing") { "1" } else { "30" };
        only_failure(&check(&["--only", name, "--timeout", timeout], "buggy", &[bug]), name, reason);
    });
}

#[test]
fn a_bug_that_a_trap_has_shown_is_not_reported_again_by_the_games() {
    let report = check(&only(&["king safety", "full games"]), "buggy", &["walks into check"]);
    only_failure(&report, "king safety", "an attacked square");
    assert_eq!(report["blocked"][0]["cause"], "king safety", "{report:#}");
}

#[test]
fn an_engine_that_declares_crazyhouse_is_graded_in_it() {
    let checks = only(&["new", "drops", "opponent's drops", "illegal drops"]);
    let report = check(&checks, "buggy", &["none", "skeleton"]);
    assert_passes(&report);
    assert_eq!(report["variant"], "crazyhouse");
    let bugs = [
        ("never drops", "drops", "could play P@"),
        ("drops pawns anywhere", "illegal drops", "illegal move, P@"),
    ];
    concurrently(bugs, |(bug, name, reason)| {
        only_failure(&check(&only(&[name]), "buggy", &[bug, "skeleton"]), name, reason);
    });
}

#[test]
fn a_drop_in_chess_suggests_crazyhouse() {
    let report = check(&only(&["full games"]), "buggy", &["drops unannounced"]);
    assert_eq!((&report["variant"], &report["suggested_variant"]), (&"chess".into(), &"crazyhouse".into()));
    only_failure(&report, "full games", "@");
}

#[test]
fn a_claim_after_three_checks_suggests_three_check() {
    let report = check(&only(&["full games"]), "buggy", &["counts checks"]);
    assert_eq!(report["suggested_variant"], "3check");
}

#[test]
fn moves_that_a_bug_does_not_need_are_cut_from_its_script() {
    let report = check(&only(&["double check"]), "buggy", &["ignores double check"]);
    let script =
        only_failure(&report, "double check", "only the king may move")["script"].as_array().unwrap();
    // The trap itself is fourteen plies long.
    assert!(script.iter().filter(|line| looks_like_move(line.as_str().unwrap())).count() < 14, "{script:?}");
}

#[test]
fn a_match_speaks_to_a_beginners_engine_as_xboard_does() {
    let script = format!("{}/tests/course/one_pawn.py", env!("CARGO_MANIFEST_DIR"));
    let engine = |file| format!("cecp:{}", shlex::try_join([python().as_str(), &script, file]).unwrap());
    let flags = [
        "--variant",
        "3check",
        "--games",
        "2",
        "--opening-plies",
        "0",
        "--max-moves",
        "3",
        "--tc",
        "60",
        "--json",
    ];
    let result = json(&run(
        &[&["match", "--engine", &engine("a"), "--engine", &engine("h")], &flags[..]].concat(),
        "",
    ));
    assert_eq!((&result["draws"], &result["forfeits"]), (&2.into(), &0.into()));
}

#[test]
fn a_bug_that_comes_by_chance_is_one_finding_with_its_rate_wherever_it_strikes() {
    let checks = only(&["force", "pins", "illegal en passant", "castling rights", "full games"]);
    let count = tempfile::NamedTempFile::new().unwrap();
    let report = check(&checks, "buggy", &["resigns by chance", count.path().to_str().unwrap()]);
    let failure = only_failure(&report, "full games", "resigns with legal moves left");
    assert!(failure["reason"].as_str().unwrap().contains("by chance") && failure["runs"].as_u64() >= Some(3));
    assert_eq!(report["checks"].as_array().unwrap().len(), 5, "{report:#}");
}

#[test]
fn a_session_that_always_fails_is_no_chance_though_it_fails_in_different_ways() {
    let folder = tempfile::tempdir().unwrap();
    let stamp = folder.path().join("crashed").display().to_string();
    let report =
        check(&only(&["new", "pawn games"]), "buggy", &["keeps the board, and crashes once", &stamp]);
    let failure = only_failure(&report, "new", "no such piece");
    assert_eq!(failure["failed_runs"], failure["runs"], "{failure:#}");
}

#[test]
fn chance_that_is_seeded_by_the_clock_is_not_taken_for_certainty() {
    let folder = tempfile::tempdir().unwrap();
    let stamp = folder.path().join("second").display().to_string();
    let report = check(&only(&["pins", "full games"]), "buggy", &["resigns by the clock", &stamp]);
    only_failure(&report, "full games", "by chance");
    assert_eq!(report["checks"][0]["passed"], true);
}

#[test]
fn a_random_movers_failing_game_is_kept_whole_and_its_session_shows_the_bug() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().to_str().unwrap();
    let report = check(&["--only", "full games", "--save", saved], "buggy", &["errs late"]);
    let conversation = only_failure(&report, "full games", "a1a1")["conversation"].as_array().unwrap();
    assert!(conversation.iter().filter(|line| line.as_str().unwrap().starts_with("< move ")).count() > 20);
    let script = format!("{}/tests/course/buggy.py", env!("CARGO_MANIFEST_DIR"));
    let session = |engine: &[&str]| run(&[&["session", saved, "--"], engine].concat(), "");
    assert!(session(&[&python(), &script, "errs late"]).stdout.contains("illegal move, a1a1"));
    assert_eq!(session(&[DYAD, "--level", "0"]).status, Some(0));
}

#[test]
fn a_side_to_move_that_new_leaves_stale_fails() {
    assert_passes(&check(&only(&["new"]), "one_pawn", &[]));
    only_failure(&check(&["--only", "new", "--timeout", "2"], "one_pawn", &["stale turn"]), "new", "in time");
}

#[test]
fn a_search_that_misses_one_puzzle_is_credited_with_its_wins_and_a_random_mover_is_not() {
    let checks = only(&["free piece", "beats random"]);
    let report = check(&checks, "buggy", &["greedy"]);
    only_failure(&report, "free piece", "wins the queen");
    assert_eq!(names(report["checks"].as_array().unwrap()), ["free piece", "beats random"]);
    let report = report_on(&[&checks[..], &["--", DYAD, "--level", "0", "--seed", "2"]].concat());
    assert_eq!(report["blocked"][0]["cause"], "free piece", "{report:#}");
}

#[cfg(unix)]
#[test]
fn a_run_that_checks_nothing_does_not_pass() {
    only_failure(&report_on(&["--only", "ping", "--", "false"]), "ping", "exits with status 1");
    let run = run(&["check", "--only", "drops", "--", DYAD], "");
    assert!(run.status == Some(1) && run.stdout.contains("No check could be run"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn saving_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("reply.cecp"), "mine").unwrap();
    report_on(&["--only", "reply", "--save", folder.path().to_str().unwrap(), "--", "false"]);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("reply.cecp") == "mine" && read("reply-2.cecp").contains("! as xboard\n= reply: "));
}
