//! The small engine in `course/`: against Dyad's perft, under the grader and xboard, and as a starter.

use crate::common::{json, python, run};
use crate::{at_depth, concurrently};
use logic::variants::{AnyPosition, Position, Variant};
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::Once;

pub const COURSE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/course");
const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/course");
/// Cargo would take one copy of the crate for another, so the starters are built apart, and one at a time.
const STARTERS_TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/starters");

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into_owned()
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", said(&output));
    said(&output)
}

pub fn build() {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        let in_course = |program, arguments: &[&str]| {
            succeed(Command::new(program).args(arguments).current_dir(COURSE).env("CARGO_TARGET_DIR", TARGET))
        };
        in_course("cargo", &["build", "--release", "--locked", "--example", "divide"]);
        in_course("make", &["build"]);
    });
}

#[test]
fn its_perft_is_dyads() {
    build();
    let divide = format!("'{TARGET}/release/examples/divide' {{depth}} {{fen}}");
    let compare = |depth: &str, fen: &str| {
        let run = run(&["perft", depth, "--fen", fen, "--against", &divide], "");
        assert_eq!(run.status, Some(0), "{fen}: {run:?}");
    };
    let roots = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        "r3k2r/1P4P1/8/2pP4/5p2/8/1p2P1p1/R3K2R w KQkq c6 0 1",
    ];
    let mut random = fastrand::Rng::with_seed(16);
    for root in roots {
        compare("4", root);
        let mut position = AnyPosition::from_fen(Variant::Chess, root).unwrap();
        for ply in 1..=60 {
            let Some(mv) = random.choice(position.legal_moves()) else { break };
            position.make(mv);
            if ply % 10 == 0 {
                compare("3", &position.fen());
            }
        }
    }
}

#[test]
fn each_stage_passes_its_own_check_and_no_later_one() {
    build();
    concurrently(1..=3, |stage| {
        let (asked, setting) = ((stage + 1).min(3).to_string(), format!("STAGE={stage}"));
        let limit = if stage == 3 { &at_depth("3")[..] } else { &[] };
        let engine = ["make", "-sC", COURSE, "run", &setting];
        let run = run(&[&["check", "--json", "--stage", &asked, "--"], limit, &engine].concat(), "");
        assert_eq!(json(&run)["stage"], stage, "{}", run.stdout);
    });
    let run = run(&["check", "--only", "clock", "--", &format!("{COURSE}/engine"), "3"], "");
    assert_eq!(run.status, Some(0), "{}", run.stdout);
}

#[test]
fn each_stage_passes_its_own_sessions_and_not_the_next_ones() {
    build();
    for stage in 1..=3 {
        let passes = |of: u8| {
            let (folder, engine) =
                (format!("{COURSE}/sessions/stage{of}"), format!("{COURSE}/engine {stage}"));
            run(&["session", &folder, "--concurrency", "2", "--", &engine], "").status == Some(0)
        };
        assert!(passes(stage) && (stage == 3 || !passes(stage + 1)), "stage {stage}");
    }
    let pawn_mover = format!("{}/tests/course/one_pawn.py", env!("CARGO_MANIFEST_DIR"));
    let run = run(
        &[
            "session",
            &format!("{COURSE}/sessions/stage1"),
            "--concurrency",
            "4",
            "--",
            &python(),
            &pawn_mover,
        ],
        "",
    );
    assert_eq!(run.status, Some(0), "{}", run.stdout);
}

/// The node counts of the exercises start from the last of these.
#[test]
fn the_guide_shows_what_it_prints() {
    build();
    let guide = fs::read_to_string(format!("{COURSE}/../docs/guide.md")).unwrap();
    let mut commands = guide.lines().filter(|line| line.ends_with("| RUST_LOG=debug course/engine 3"));
    let mut run_next = || {
        let command = format!("{} 2>&1", commands.next().unwrap());
        succeed(Command::new("sh").args(["-c", &command]).current_dir(env!("CARGO_MANIFEST_DIR")))
    };
    let log = run_next();
    assert!(guide.contains(&format!("```text\n{log}```")), "{log}");
    let log = run_next();
    assert!(guide.contains("263,077 at depth 5") && log.contains(" 263077 nodes"), "{log}");
}

#[test]
fn stage_3_beats_stage_2_in_xboard() {
    build();
    let folder = tempfile::tempdir().unwrap();
    let mut xboard = Command::new("xvfb-run");
    xboard.args("-a -n 160 timeout -k 5 200 xboard -noGUI -xexit -saveSettingsOnExit false".split(' '));
    xboard.args("-mg 2 -matchPause 100 -legal -tc 5 -depth 4 -sgf games.pgn -reuseFirst false".split(' '));
    xboard.args(["-soundProgram", "", "-fd", COURSE, "-fcp", "make -s run"]);
    xboard.args(["-sd", COURSE, "-scp", "make -s run STAGE=2"]);
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let score = succeed(xboard.current_dir(&folder).env("PATH", path).env("RUST_LOG", "debug"));
    let games = fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    assert!(score.contains("final score 2-0-0"), "{score}{games}");
    assert_eq!(games.matches('#').count(), 2, "{games}");
}

/// `make test`, which shows what each stage's tests came to. Without optimisation it builds much sooner.
fn make_test(starter: &Path) -> (bool, Vec<String>) {
    let mut make = Command::new("make");
    make.arg("test")
        .current_dir(starter)
        .env("CARGO_TARGET_DIR", STARTERS_TARGET)
        .env("CARGO_TERM_COLOR", "never");
    let output =
        make.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "0").output().unwrap();
    let said = said(&output);
    assert!(!said.contains("warning") && !said.contains("could not compile"), "{said}");
    let results = said.lines().filter_map(|line| line.strip_prefix("test result: "));
    (output.status.success(), results.map(String::from).collect())
}

#[test]
fn a_starters_tests_fail_until_its_stage_is_done() {
    for stage in 1..=3 {
        let folder = tempfile::tempdir().unwrap();
        let starter = folder.path().join("my engine");
        succeed(Command::new("sh").arg(format!("{COURSE}/starter.sh")).arg(stage.to_string()).arg(&starter));
        let (passed, results) = make_test(&starter);
        assert!(!passed && results.len() == stage, "{results:?}");
        assert!(results[stage - 1].starts_with("FAILED. 0 passed"), "{results:?}");

        // The files that its README lists are all that the stage needs.
        let readme = fs::read_to_string(starter.join("README.md")).unwrap();
        assert!(["`force`", "engine-intf.html", "dyad check"].iter().all(|text| readme.contains(text)));
        assert!(!readme.contains("](") && starter.join(format!("sessions/stage{stage}")).is_dir());
        for file in readme.lines().filter_map(|line| line.strip_prefix("- `")?.strip_suffix('`')) {
            fs::write(starter.join(file), fs::read(Path::new(COURSE).join(file)).unwrap()).unwrap();
        }
        let (passed, results) = make_test(&starter);
        assert!(passed && results.len() == stage, "{results:?}");
    }
}

#[test]
fn a_starter_replaces_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("sh").arg(format!("{COURSE}/starter.sh")).arg("1").arg(folder.path()).output();
    assert!(!output.unwrap().status.success());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
