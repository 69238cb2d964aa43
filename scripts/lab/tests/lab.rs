//! The lab as its users run it, at a tiny size.

use logic::evaluator::{Evaluator, Nnue, nnue::Network};
use logic::variants::{AnyPosition, Variant};
use std::fs;
use std::path::Path;
use std::process::Command;

const LAB: &str = env!("CARGO_BIN_EXE_lab");
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Returns whether it succeeded, and all that it said.
fn lab(folder: &Path, line: &str) -> (bool, String) {
    let output = Command::new(LAB).args(line.split(' ')).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn evaluate(network: &Path, fen: &str) -> i32 {
    let network = Network::open(network).unwrap();
    let position = AnyPosition::from_fen(network.variant(), fen).unwrap();
    Nnue::new(network.into()).evaluate_once(&position).0
}

const QUEEN_UP: &str = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn one_command_goes_from_nothing_to_a_network_that_has_learnt_something() {
    let folder = tempfile::tempdir().unwrap();
    let mut script = Command::new(format!("{ROOT}/scripts/train.sh"));
    // With far fewer games, training ends before the loss begins to fall.
    script.envs([("LAB", LAB), ("GENERATIONS", "2"), ("GAMES", "500"), ("NODES", "40"), ("WIDTH", "32")]);
    let output = script.arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let best = folder.path().join("best.nnue");
    let (up, down) = (evaluate(&best, QUEEN_UP), evaluate(&best, &QUEEN_UP.replace(" w ", " b ")));
    assert!(up > 50 && down < -50, "{up} and {down}");
}

#[test]
fn self_play_that_was_cut_off_goes_on_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, cut) = (folder.path().join("whole"), folder.path().join("cut"));
    assert!(lab(folder.path(), "selfplay whole --games 6 --nodes 50").0);
    let bytes = fs::read(&whole).unwrap();
    fs::write(&cut, &bytes[..bytes.len() / 2]).unwrap();
    assert!(lab(folder.path(), "selfplay cut --games 6 --nodes 50 --threads 2").0);
    assert!(fs::read(&cut).unwrap() == bytes);
}

#[test]
fn middlegames_are_shorter_than_whole_games_except_for_those_played_out() {
    let folder = tempfile::tempdir().unwrap();
    let size = |name: &str, flags: &str| {
        assert!(lab(folder.path(), &format!("selfplay {name} --nodes 50 {flags}")).0);
        fs::metadata(folder.path().join(name)).unwrap().len()
    };
    assert_eq!(size("cut", "--games 1 --middlegames"), size("whole", "--games 1"));
    assert!(size("cut", "--games 8 --middlegames") < size("whole", "--games 8"));
}

#[test]
fn self_play_against_another_network_is_a_match() {
    let folder = tempfile::tempdir().unwrap();
    let mut blind = Network::built_in(Variant::Chess).dequantize();
    blind.outputs.fill(0.0);
    fs::write(folder.path().join("blind"), Network::quantize(Variant::Chess, &blind).unwrap().to_bytes())
        .unwrap();
    let (succeeded, said) = lab(folder.path(), "selfplay a --games 6 --nodes 200 --against blind");
    assert!(succeeded && said.contains("and lost 0: +"), "{said}");
    let (succeeded, said) = lab(folder.path(), "selfplay b --games 1 --varied --variant crazyhouse");
    assert!(!succeeded && said.contains("--varied is for chess"), "{said}");
}

#[test]
fn scored_pgn_is_imported_and_a_game_without_scores_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = "1. e4 {+0.31/12 0.05s} e5 {-0.20/11} 1-0\n\n[Event \"Bare\"]\n1. d4 d5 0-1\n";
    fs::write(folder.path().join("in.pgn"), pgn).unwrap();
    let (succeeded, said) = lab(folder.path(), "import in.pgn out.games");
    assert!(
        !succeeded && said.contains("game 2 is skipped") && said.contains("1 games with 2 plies"),
        "{said}"
    );
}

#[test]
fn files_of_version_1_open_whole() {
    let (folder, samples) = (tempfile::tempdir().unwrap(), Path::new(ROOT).join("tests/samples"));
    fs::copy(samples.join("version-1.games"), folder.path().join("old.games")).unwrap();
    assert!(lab(folder.path(), "selfplay old.games --games 4").1.contains("has 4 games with 456 plies"));
    assert!(lab(folder.path(), "fit old.games").0);
    assert_eq!(evaluate(&samples.join("version-1.nnue"), QUEEN_UP), 713);
}

#[test]
fn a_chess_network_grows_into_one_for_crazyhouse_and_neither_is_taken_for_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| lab(folder.path(), line);
    fs::copy(Path::new(ROOT).join("tests/samples/version-1.nnue"), folder.path().join("chess.nnue")).unwrap();
    assert!(run("selfplay drops.games --variant crazyhouse --games 4 --nodes 30").0);
    let train = "train drops.games --from chess.nnue --out drops.nnue --epochs 1";
    assert!(run(&format!("{train} --variant crazyhouse --width 160 --heads 2")).0);
    let network = Network::open(&folder.path().join("drops.nnue")).unwrap();
    assert_eq!((network.variant(), network.dequantize().feature_biases.len()), (Variant::Crazyhouse, 160));

    for (line, cause) in [
        (train, "it has games of crazyhouse, and the network is for chess"),
        ("train drops.games --from drops.nnue --out other.nnue", "does not fit into one for chess"),
        ("selfplay other.games --games 1 --network drops.nnue", "it is for crazyhouse, not for chess"),
        (
            "selfplay other.games --games 1 --variant crazyhouse --network chess.nnue",
            "it is for chess, not for crazyhouse",
        ),
    ] {
        let (succeeded, said) = run(line);
        assert!(!succeeded && said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn a_positional_layer_is_added_once_and_kept_in_later_training() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(Path::new(ROOT).join("tests/samples/version-1.nnue"), folder.path().join("plain")).unwrap();
    assert!(lab(folder.path(), "selfplay games --games 4 --nodes 30").0);
    for (from, out, flags, has_layer) in [
        ("plain", "same", "", false),
        ("plain", "first", " --positional", true),
        ("first", "second", "", true),
    ] {
        assert!(lab(folder.path(), &format!("train games --from {from} --out {out} --epochs 1{flags}")).0);
        assert_eq!(
            !Network::open(&folder.path().join(out)).unwrap().dequantize().positional_outputs.is_empty(),
            has_layer
        );
        assert!((evaluate(&folder.path().join(out), QUEEN_UP) - 713).abs() < 30, "{out}");
    }
}

#[test]
fn a_network_of_version_2_loads_and_is_rejected_once_corrupted() {
    loads_and_is_rejected_once_corrupted("tests/samples/version-2.nnue", Variant::Crazyhouse);
}

#[test]
fn a_network_of_version_3_loads_and_is_rejected_once_corrupted() {
    let path = "tests/samples/version-3.nnue";
    assert_eq!(fs::read(Path::new(ROOT).join(path)).unwrap()[8], 3);
    loads_and_is_rejected_once_corrupted(path, Variant::Chess);
    assert_eq!(evaluate(&Path::new(ROOT).join(path), QUEEN_UP), 359);
}

#[test]
fn networks_of_version_4_open_whole_and_read_pockets_and_checks() {
    let board = "r1b1kb1r/ppp2ppp/2n5/4p1N1/2B5/8/PPP2PPP/R1BQK2R";
    for (name, variant, rest, score) in [
        ("crazyhouse", Variant::Crazyhouse, "[NPPqnpp] w KQkq - 0 9", 487),
        ("three-check", Variant::ThreeCheck, " w KQkq - 1+2 0 9", 1307),
    ] {
        let path = format!("tests/samples/version-4-{name}.nnue");
        assert_eq!(fs::read(Path::new(ROOT).join(&path)).unwrap()[8], 4);
        loads_and_is_rejected_once_corrupted(&path, variant);
        assert_eq!(evaluate(&Path::new(ROOT).join(&path), &format!("{board}{rest}")), score);
    }
}

fn loads_and_is_rejected_once_corrupted(path: &str, variant: Variant) {
    let bytes = fs::read(Path::new(ROOT).join(path)).unwrap();
    let network = Network::from_bytes(&bytes).unwrap();
    assert!(network.variant() == variant && network.to_bytes() == bytes);
    for (place, byte, cause) in [
        (0, b'X', "not a Dyad network"),
        (8, 5, "version 5"),
        (16, bytes[16] + 1, "its header implies"),
        (20, b'b', &format!("\"b{}\"", &variant.to_string()[1..])),
        (5000, !bytes[5000], "checksum"),
    ] {
        let mut damaged = bytes.clone();
        damaged[place] = byte;
        let error = Network::from_bytes(&damaged).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!((0..60).chain([bytes.len() - 1]).all(|length| Network::from_bytes(&bytes[..length]).is_err()));
}
