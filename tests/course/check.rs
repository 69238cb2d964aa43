//! `check`, on engines of ours that have students' habits and students' faults.

use crate::common::{DYAD, example, json, python, run};
use serde_json::Value;

/// The report on the mock engine `script`, which is given `traits`.
fn check(flags: &[&str], script: &str, traits: &[&str]) -> Value {
    let script = format!("{}/tests/course/{script}.py", env!("CARGO_MANIFEST_DIR"));
    report(&[flags, &["--", &python(), &script], traits].concat())
}

fn report(arguments: &[&str]) -> Value {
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
    let report = report(&["--skip", "clock", "--", DYAD]);
    assert_passes(&report);
    assert_eq!((&report["stage"], &report["advice"]), (&3.into(), &Value::Array(Vec::new())));
}

#[test]
fn an_evaluator_or_a_generator_can_be_plugged_in() {
    for name in ["own_evaluator", "own_generator"] {
        assert_passes(&report(&["--only", "pins", "--only", "fork", "--", &example(name)]));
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
    for file in ["a", "b", "c", "d", "f", "g", "h"] {
        assert_passes(&check(&only(&["pawn capture", "pawn promotion"]), "one_pawn", &[file, "no letter"]));
    }
}

#[test]
fn features_are_not_required() {
    assert_passes(&check(&only(&["reply", "go", "quit"]), "one_pawn", &["no features"]));
}

#[test]
fn an_engine_may_think_for_more_than_ten_seconds() {
    assert_passes(&check(&only(&["reply"]), "one_pawn", &["slow"]));
}

#[test]
fn features_are_heard_though_they_come_after_xboard_has_stopped_waiting() {
    assert_passes(&check(&only(&["handshake"]), "one_pawn", &["slow start"]));
}

#[test]
fn a_pawn_mover_must_show_all_that_a_pawn_does() {
    for (fault, name, reason) in [
        ("lazy", "pawn capture", "resigns, though it could play"),
        ("never captures", "pawn capture", "resigns, though it could play"),
        ("never promotes", "pawn promotion", "resigns, though it could play"),
        ("misses captures", "resign", "illegal move"),
    ] {
        let checks = only(&["pawn capture", "pawn promotion", "resign", "pawn games"]);
        only_failure(&check(&checks, "one_pawn", &[fault]), name, reason);
    }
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
        assert_eq!(String::from_utf8(pasted.unwrap().stderr).unwrap(), "out of bounds\n");
    }
}

#[test]
fn an_engine_must_castle() {
    assert_passes(&check(&only(&["castling"]), "faulty", &["none"]));
    only_failure(&check(&only(&["castling"]), "faulty", &["never castles"]), "castling", "does not castle");
}

#[test]
fn a_skipped_check_is_not_run_and_required_advice_counts() {
    let flags = ["--only", "pawn capture", "--only", "quit", "--skip", "pawn capture"];
    assert_eq!(names(check(&flags, "one_pawn", &["lazy"])["checks"].as_array().unwrap()), ["quit"]);
    let report = check(&["--stage", "1", "--require", "handshake"], "one_pawn", &["never done"]);
    only_failure(&report, "handshake", "never sends done=1");
}

#[test]
fn each_planted_fault_is_named() {
    let faults = [
        ("never done", "handshake", "done=1"),
        ("hangs", "reply", "engine does not"),
        ("floods", "go", "in time"),
        ("ignores force", "force", "in force mode"),
        ("keeps the board", "new", "engine"),
        ("crashes", "unknown commands", "ValueError"),
        ("ignores quit", "quit", "keeps running"),
        ("chatters", "stray output", "a claim of a draw"),
        ("early pong", "ping", "pong before its move"),
        ("ignores pins", "pins", "pinned"),
        ("no en passant", "en passant", "could play h5g6"),
        ("castles through check", "castling through check", "attacked square"),
        ("claims nothing", "checkmate", "says nothing"),
    ];
    assert_passes(&check(&only(&faults.map(|fault| fault.1)), "faulty", &["none"]));
    for (fault, name, reason) in faults {
        let timeout = if matches!(fault, "hangs" | "floods" | "claims nothing") { "1" } else { "30" };
        only_failure(&check(&["--only", name, "--timeout", timeout], "faulty", &[fault]), name, reason);
    }
}

#[test]
fn a_fault_that_a_trap_has_shown_is_not_reported_again_by_the_games() {
    let report = check(&only(&["pins", "full games"]), "faulty", &["ignores pins"]);
    only_failure(&report, "pins", "pinned");
    assert_eq!(report["blocked"][0]["cause"], "pins");
}

#[test]
fn an_engine_that_declares_crazyhouse_is_graded_in_it() {
    let checks = only(&["new", "drops", "opponent's drops", "illegal drops"]);
    let report = check(&checks, "faulty", &["none", "skeleton"]);
    assert_passes(&report);
    assert_eq!(report["variant"], "crazyhouse");
    only_failure(&check(&only(&["drops"]), "faulty", &["never drops", "skeleton"]), "drops", "could play P@");
    let report = check(&only(&["illegal drops"]), "faulty", &["drops pawns anywhere", "skeleton"]);
    only_failure(&report, "illegal drops", "illegal move, P@");
}

#[test]
fn a_drop_in_chess_suggests_crazyhouse() {
    let report = check(&only(&["full games"]), "faulty", &["drops unannounced"]);
    assert_eq!((&report["variant"], &report["suggested_variant"]), (&"chess".into(), &"crazyhouse".into()));
    only_failure(&report, "full games", "@");
}

#[test]
fn a_claim_after_three_checks_suggests_three_check() {
    let report = check(&only(&["full games"]), "faulty", &["counts checks"]);
    assert_eq!(report["suggested_variant"], "3check");
}

#[test]
fn moves_that_a_fault_does_not_need_are_cut_from_its_script() {
    let report = check(&only(&["double check"]), "faulty", &["ignores double check"]);
    let script =
        only_failure(&report, "double check", "only the king may move")["script"].as_array().unwrap();
    // The trap itself is fourteen plies long.
    assert!(
        script.iter().filter(|line| line.as_str().unwrap().starts_with("usermove")).count() < 14,
        "{script:?}"
    );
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
