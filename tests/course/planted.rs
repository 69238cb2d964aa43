//! Bugs of the kinds that students make, planted in `course/` one at a time. Each has to come out as one
//! finding that names its cause, with a session that fails on that engine and passes on the correct one.

use crate::common::{json, run};
use crate::concurrently;
use crate::engine::{COURSE, build, succeed};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

const CONTROLLER: &str = "controller.rs";
const LOGIC: &str = "logic/mod.rs";
const UPDATE: &str = "logic/update.rs";
const PAWN: &str = "logic/generators/pawn.rs";
const ATTACKS: &str = "logic/generators/attacks.rs";
const GENERATORS: &str = "logic/generators/mod.rs";

/// A name, a file, an expression in it, and the expression with the bug. Then the check that has to fail, and
/// words of the finding.
#[rustfmt::skip]
const BUGS: [[&str; 6]; 24] = [
    ["no word move", CONTROLLER, r#"println!("move {mv}")"#, r#"println!("{mv}")"#, "reply", "without the word `move`"],
    ["go keeps the side", CONTROLLER, "self.engine_side = self.link.flags.side_to_move()", "()", "go", "whose turn it is"],
    ["force is ignored", CONTROLLER, r#"self.link.flags.set(Flags::FORCE, true),"#, "(),", "force", "in force mode"],
    ["new keeps the board", LOGIC, "self.game.truncate(1)", "()", "new", "On `new`"],
    ["new keeps force mode", CONTROLLER, "self.link.flags.set(Flags::all(), false)", "self.link.flags.set(Flags::BLACK_TO_MOVE, false)", "new", "leave force mode"],
    ["new keeps the turn", CONTROLLER, "self.link.flags.set(Flags::all(), false)", "self.link.flags.set(Flags::FORCE, false)", "new", "give White the move"],
    ["quit is ignored", CONTROLLER, "break,", "(),", "quit", "keeps running"],
    ["debugging text", CONTROLLER, r#"log::debug!("controller: obeys {line}")"#, r#"eprintln!("Drawing the board")"#, "stray output", "claim of a draw"],
    ["victim stays", UPDATE, "next.remove(to)", "()", "", "captured"],
    ["en passant victim stays", UPDATE, "next.remove(Square { file: to.file, rank: from.rank })", "()", "opponent's en passant", "remove the pawn"],
    ["rook stays", UPDATE, "is_castling(position, mv) {", "false {", "opponent's castling", "move the rook"],
    ["king keeps its rights", UPDATE, "rank(us.own_rank(0))", "from.bit()", "castling rights", "no right to castle"],
    ["captured rook keeps its right", UPDATE, "!(disturbed | to.bit())", "!disturbed", "castling rights", "no right to castle"],
    ["en passant never expires", UPDATE, "if is_double_step { from.halfway_to(to).bit() } else { 0 }", "if is_double_step { from.halfway_to(to).bit() } else { position.en_passant }", "illegal en passant", "straight after"],
    ["always a queen", UPDATE, "mv.promotion.unwrap_or(kind)", "mv.promotion.map_or(kind, |_| Kind::Queen)", "opponent's promotion", "fifth letter"],
    ["double step jumps", PAWN, "shift(one_step, (0, us.forward()))", "shift(from.bit(), (0, 2 * us.forward()))", "pawn moves", "empty squares"],
    ["double step anywhere", PAWN, "rank(us.own_rank(3))", "!0", "pawn moves", "starting rank"],
    ["no en passant", PAWN, "position.en_passant", "0", "en passant", "double step"],
    ["knight lacks a jump", ATTACKS, "leap(pieces, &JUMPS)", "leap(pieces, &JUMPS[..7])", "every piece", "knight"],
    ["kings may touch", ATTACKS, "position.pieces(attacker, kind)", "if kind == Kind::King { 0 } else { position.pieces(attacker, kind) }", "king safety", "other king"],
    ["knights give no check", ATTACKS, "of(attacker.opponent(), kind, squares, position.occupied())", "of(attacker.opponent(), kind, squares, position.occupied()) * u64::from(kind != Kind::Knight)", "check", "knight"],
    ["own pieces are captured", GENERATORS, "!position.side(us)", "!position.pieces(us, Kind::King)", "every piece", "own side"],
    ["check is ignored", GENERATORS, "!attacks::is_in_check(&update::after(position, mv), position.side_to_move)", "true", "check", "not attacked"],
    ["castles through check", GENERATORS, "from.bit() | from.halfway_to(to).bit() | to.bit()", "from.bit() | to.bit()", "castling through check", "attacked square"],
];

/// One program that has all the bugs, each behind a switch in its environment.
fn buggy_engine() -> &'static str {
    static PROGRAM: OnceLock<String> = OnceLock::new();
    PROGRAM.get_or_init(|| {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("planted");
        let _ = fs::remove_dir_all(folder.join("src"));
        fs::create_dir_all(&folder).unwrap();
        succeed(
            Command::new("cp")
                .args(["-R", "Cargo.toml", "Cargo.lock", "src"])
                .arg(&folder)
                .current_dir(COURSE),
        );
        for [name, file, right, wrong, ..] in BUGS {
            let path = folder.join("src").join(file);
            let text = fs::read_to_string(&path).unwrap();
            // What the two have in common at their ends only locates them.
            let tail = [",", " {"].into_iter().find(|tail| right.ends_with(tail)).unwrap_or("");
            let [right_part, wrong_part] = [right, wrong].map(|text| text.strip_suffix(tail).unwrap());
            let switch =
                format!("(if crate::has_bug({name:?}) {{ {wrong_part} }} else {{ {right_part} }}){tail}");
            assert!(text.contains(right), "{name}");
            fs::write(path, text.replacen(right, &switch, 1)).unwrap();
        }
        let switch = r#"pub fn has_bug(name: &str) -> bool {
            static BUG: std::sync::OnceLock<String> = std::sync::OnceLock::new();
            BUG.get_or_init(|| std::env::var("BUG").unwrap()) == name
        }"#;
        let lib = fs::read_to_string(folder.join("src/lib.rs")).unwrap();
        fs::write(folder.join("src/lib.rs"), lib + switch).unwrap();
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--locked", "--target-dir", "target"]).env("CARGO_PROFILE_DEV_DEBUG", "0");
        succeed(cargo.current_dir(&folder));
        folder.join("target/debug/course").display().to_string()
    })
}

/// What is wrong with the findings for a bug, if anything.
fn mistake([name, .., check, words]: [&str; 6]) -> Option<String> {
    let (folder, switch) = (tempfile::tempdir().unwrap(), format!("BUG={name}"));
    let (saved, engine) = (folder.path().to_str().unwrap(), ["--", "env", &switch, buggy_engine(), "2"]);
    let timeout = if ["no word move", "go keeps the side"].contains(&name) || name.starts_with("new") {
        "3"
    } else {
        "30"
    };
    let flags = ["check", "--stage", "2", "--json", "--timeout", timeout, "--save", saved];
    let report = json(&run(&[&flags[..], &engine].concat(), ""));
    let failures: Vec<_> =
        report["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == false).collect();
    let texts: Vec<String> =
        failures.iter().map(|it| format!("{}: {} {}", it["name"], it["reason"], it["advice"])).collect();
    println!("{name}: {texts:#?}");
    let is_named =
        texts.len() == 1 && texts[0].contains(words) && (check.is_empty() || failures[0]["name"] == check);
    let status = |engine: &[&str]| run(&[&["session", saved][..], engine].concat(), "").status;
    let statuses = [status(&engine), status(&["--", &format!("{COURSE}/engine"), "2"])];
    (!is_named || statuses != [Some(1), Some(0)])
        .then(|| format!("{name}: {texts:#?}, sessions end with {statuses:?}"))
}

#[test]
fn a_bug_in_the_protocol_the_update_or_a_generator_is_named() {
    build();
    let names = ["new keeps the turn", "rook stays", "knight lacks a jump", "no en passant"];
    let bugs = BUGS.into_iter().filter(|bug| names.contains(&bug[0]));
    assert_eq!(concurrently(bugs, mistake), [const { None }; 4]);
}

#[test]
#[ignore = "takes minutes"]
fn slow_every_planted_bug_is_named() {
    build();
    let mistakes: Vec<String> =
        BUGS.chunks(4).flat_map(|bugs| concurrently(bugs.to_vec(), mistake)).flatten().collect();
    // A king that keeps its rights also crashes the engine, when it castles from a square that it has left.
    assert!(
        mistakes.iter().all(|mistake| mistake.starts_with("king keeps its rights")),
        "{}",
        mistakes.join("\n")
    );
}
