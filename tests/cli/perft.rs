//! `dyad perft`: the published counts, by every method, and finding the bug in another program.

use crate::common::{DYAD, json, public_data, python, run};
use dyad::perft::{Counter, Method, PerftOptions, plain};
use logic::variants::{AnyPosition, Variant};
use serde_json::json;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

#[test]
fn every_method_hash_and_thread_count_gives_the_published_stats() {
    let expected = json!({
        "nodes": 4_085_603, "captures": 757_163, "en_passant": 1929, "castles": 128_013,
        "promotions": 15_172, "checks": 25_523, "mates": 43,
    });
    for method in Method::available() {
        for (threads, hash) in [("1", "0"), ("3", "1")] {
            let flags = ["--method", &method.to_string(), "--threads", threads, "--hash", hash];
            let counts = json(&run(
                &[&["perft", "4", "--fen", KIWIPETE, "--stats", "--json"][..], &flags].concat(),
                "",
            ));
            for (field, count) in expected.as_object().unwrap() {
                assert_eq!(&counts[field], count, "{field} with {flags:?}");
            }
        }
    }
}

#[test]
fn divide_adds_up_with_a_hash_table_that_overflows() {
    let counts = json(&run(&["perft", "6", "--divide", "--hash", "1", "--json"], ""));
    let moves = counts["moves"].as_object().unwrap();
    assert_eq!((moves.len(), &counts["nodes"]), (20, &json!(119_060_324)));
    assert_eq!(moves.values().map(|count| count.as_u64().unwrap()).sum::<u64>(), 119_060_324);
}

/// The second and third come from python-chess, and the last from the Go library that defines Octad.
#[test]
fn every_variant_has_its_known_counts() {
    for (variant, suite) in [
        ("chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - ;D1 14 ;D5 674624"),
        ("chess960", "1r2k1r1/1p4p1/8/2b5/5B2/8/1P4P1/R2K2R1 w AGbg - ;D3 25354"),
        ("3check", "r3k2r/8/8/3Q4/3q4/8/8/R3K2R w KQkq - 1+2 0 1 ;D3 44194"),
        ("octad", "# blocks\nid start\nepd ppkn/4/4/NKPP w NCFncf -\nperft 1 10\nperft 6 183931"),
    ] {
        for method in Method::available() {
            let done =
                run(&["perft", "--suite", "-", "--variant", variant, "--method", &method.to_string()], suite);
            assert_eq!(done.status, Some(0), "{variant} by {method}: {done:?}");
        }
    }
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn the_public_suites_are_right_at_shallow_depths() {
    let suites = [
        ("perft/standard.epd", "chess", "4"),
        ("perft/stress.epd", "chess", "4"),
        ("perft/tricky.perft", "chess960", "4"),
        ("perft/fischer.epd", "chess960", "3"),
        ("perft/3check.perft", "3check", "4"),
        ("perft/crazyhouse.perft", "crazyhouse", "4"),
        ("octad/perft.epd", "octad", "6"),
    ];
    for (name, variant, depth) in suites {
        let path = public_data(name);
        for method in [Method::Bulk, Method::fastest()] {
            let flags = ["--variant", variant, "--max-depth", depth, "--method", &method.to_string()];
            let done = run(&[&["perft", "--suite", path.to_str().unwrap()][..], &flags].concat(), "");
            assert_eq!(done.status, Some(0), "{name}: {done:?}");
        }
    }
}

#[test]
fn crazyhouse_agrees_with_python_chess_on_random_positions() {
    const SUITE: &str = "
import chess.variant, random
def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    nodes = 0
    for move in list(board.legal_moves):
        board.push(move)
        nodes += perft(board, depth - 1)
        board.pop()
    return nodes
random.seed(1)
board = chess.variant.CrazyhouseBoard()
for number in range(1000):
    for _ in range(7):
        moves = list(board.legal_moves)
        if not moves or board.ply() > 200:
            board.reset()
            continue
        # Uniform random moves would empty the pockets at once, and seldom promote.
        board.push(random.choices(moves, [30 if move.promotion else 1 if move.drop else 6 for move in moves])[0])
    depths = [1, 2] if number % 10 == 0 else [1]
    print(board.fen(), *(f';D{depth} {perft(board, depth)}' for depth in depths))
";
    let suite = std::process::Command::new(python()).args(["-c", SUITE]).output().unwrap();
    assert!(suite.status.success(), "{suite:?}");
    let done = run(&["perft", "--variant", "crazyhouse", "--hash", "0", "--suite", "-"], suite.stdout);
    assert_eq!(done.stdout, "1100 of 1100 counts are right\n", "{done:?}");
}

#[test]
fn a_suite_may_end_its_lines_with_nul() {
    let done = run(&["perft", "--suite", "-"], format!("{KIWIPETE} ;D1 48\0\r\n{KIWIPETE} ;D2 2039\n\0"));
    assert_eq!((done.status, &done.stdout[..]), (Some(0), "2 of 2 counts are right\n"), "{done:?}");
}

#[test]
fn a_suite_names_its_wrong_counts_and_bad_lines() {
    let done = run(&["perft", "--suite", "-"], format!("{KIWIPETE} ;D1 48 ;D2 2040\rno position ;D1 1\r\n"));
    assert_eq!(done.status, Some(1));
    assert!(
        done.stdout.contains("line 1, depth 2: expected 2040, counted 2039")
            && done.stderr.contains("line 2")
    );
}

#[test]
fn against_walks_down_to_the_missing_move() {
    const WITHOUT_EN_PASSANT: &str = "
import chess, sys
def counts(board, depth):
    for move in [move for move in board.legal_moves if not board.is_en_passant(move)]:
        board.push(move)
        yield move, 1 if depth == 1 else sum(count for _, count in counts(board, depth - 1))
        board.pop()
for move, count in counts(chess.Board(sys.argv[2]), int(sys.argv[1])):
    print(f'{move}: {count}')
";
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, WITHOUT_EN_PASSANT).unwrap();
    let against = |command: &str| {
        run(&["perft", "3", "--fen", "4k3/3p4/8/4P3/8/8/8/K7 b", "--json", "--against", command], "")
    };
    let done = against(&format!("{} {} {{depth}} {{fen}}", python(), script.path().display()));
    let difference = &json(&done)["difference"];
    assert_eq!(
        (done.status, &difference["path"], &difference["missing"]),
        (Some(1), &json!(["d7d5"]), &json!(["e5d6"]))
    );
    assert_eq!(json(&against(&format!("{DYAD} perft {{depth}} --divide --fen {{fen}}")))["agree"], true);
}

#[test]
fn against_tells_a_wrong_count_from_wrong_moves() {
    // Right at depth 1, and one too many for e2e4 at depth 2.
    let wrong = format!(
        "sh -c '\"$0\" perft $1 --divide --fen \"$2\" | sed \"s/^e2e4: 20/e2e4: 21/\"' {DYAD} {{depth}} {{fen}}"
    );
    let done = run(&["perft", "2", "--against", &wrong], "");
    assert!(
        done.stdout.contains("differs after e2e4\n") && done.stdout.contains("It counts 21 "),
        "{done:?}"
    );
}

#[test]
fn the_perft_table_tells_pockets_and_promoted_pieces_apart() {
    let options = PerftOptions { hash_mb: 1, ..PerftOptions::default() };
    let mut counter = Counter::new(options).unwrap();
    let full = format!("q~2K4[{}]", "P".repeat(60));
    for end in ["q2K4[]", "q~2K4[]", "q2K4[P]", "q2K4[N]", "q2K4[p]", &full] {
        let mut position =
            AnyPosition::from_fen(Variant::Crazyhouse, &format!("7k/8/8/8/8/8/R7/{end} w")).unwrap();
        assert_eq!(counter.count(&position, 4).unwrap().nodes, plain::bulk(&mut position, 4).into(), "{end}");
    }
}
