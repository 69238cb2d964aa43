//! The engine under the real xboard, polyglot and python-chess.

use crate::common::{DYAD, python};
use std::process::Command;

fn drive_with_python_chess(protocol: &str) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/guis/drive.py");
    let output = Command::new(python()).args([script, DYAD, protocol]).output().unwrap();
    assert_eq!(output.stdout, b"all is well\n", "{}", String::from_utf8_lossy(&output.stderr));
    // python-chess warns of a feature that it has no use for, and of the answer to its own `.`.
    let is_expected = |line: &str| line.contains("Rejecting feature sigterm=0") || line.contains("'stat01: ");
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(warnings.lines().all(is_expected), "{warnings}");
}

#[test]
fn python_chess_over_uci() {
    drive_with_python_chess("uci");
}

#[test]
fn python_chess_over_cecp() {
    drive_with_python_chess("xboard");
}

/// Plays two games in xboard with all logs switched on. Both must end by the rules.
fn xboard_match(display: &str, arguments: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("xvfb-run");
    command
        .args(["-a", "-n", display, "timeout", "-k", "5", "200", "xboard", "-noGUI", "-xexit", "-mg", "2"]);
    command.args([
        "-saveSettingsOnExit",
        "false",
        "-soundProgram",
        "",
        "-matchPause",
        "100",
        "-sgf",
        "games.pgn",
    ]);
    command.args(["-autoCallFlag", "true", "-legal", "-xponder", "-tc", "5", "-depth", "3", "-fcp", DYAD]);
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    command.args(arguments).current_dir(&folder).env("PATH", path).env("RUST_LOG", "debug");
    let output = command.output().expect("xvfb-run is installed");
    // A dialogue that xboard would have shown the user comes out on stderr.
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.lines().all(|line| line.contains("final score")), "{said}");
    let games = std::fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    let is_last_line = |line: &&str| ["} 1-0", "} 0-1", "} 1/2-1/2"].iter().any(|end| line.ends_with(end));
    let endings: Vec<String> = games.lines().filter(is_last_line).map(str::to_lowercase).collect();
    let is_by_the_rules = |ending: &String| {
        ["mate", "3rd check", "repetition", "move rule", "material", "resigns"]
            .iter()
            .any(|word| ending.contains(word))
            && !ending.contains("false")
    };
    assert!(endings.len() == 2 && endings.iter().all(is_by_the_rules), "{games}");
}

#[test]
fn xboard_against_fairy_max_with_pondering() {
    // Fairy-Max sometimes crashes on `computer`, so it is not sent.
    xboard_match("110", &["-ponder", "-scp", "fairymax", "-secondComputerString", ""]);
}

#[test]
fn xboard_chess960_through_polyglot() {
    xboard_match("120", &["-variant", "fischerandom", "-scp", DYAD, "-sUCI"]);
}

#[test]
fn xboard_three_check() {
    xboard_match("130", &["-variant", "3check", "-scp", DYAD]);
}

#[test]
fn xboard_octad() {
    xboard_match("140", &["-variant", "octad", "-xlegal", "-scp", &format!("{DYAD} --level 0")]);
}

#[test]
fn xboard_crazyhouse_with_pondering() {
    xboard_match("150", &["-variant", "crazyhouse", "-ponder", "-scp", DYAD]);
}
