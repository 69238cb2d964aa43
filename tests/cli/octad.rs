//! `solve` and `verify` as users run them, and the proof that the engine's own book makes.

use crate::common::{Run, run};
use logic::models::Color;
use logic::notation::{MoveFormat, write_move};
use logic::octad_book::probe;
use logic::variants::{AnyPosition, Octad, Position, Setup};
use serde_json::json;
use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// Tables of five pieces are built in a moment, and the search makes up for the rest.
fn solve(arguments: &[&str]) -> Run {
    static CACHE: LazyLock<String> = LazyLock::new(|| {
        let cache = format!("{}/octad-tables", env!("CARGO_TARGET_TMPDIR"));
        fs::remove_dir_all(&cache).ok();
        assert_eq!(run(&["solve", "--men", "5", "--cache", &cache, "--time", "0"], "").status, Some(0));
        cache
    });
    run(&[&["solve", "--men", "5", "--cache", &CACHE], arguments].concat(), "")
}

fn solve_json(arguments: &[&str]) -> serde_json::Value {
    let result = solve(&[&["--json"], arguments].concat());
    assert_eq!((result.status, result.stderr.as_str()), (Some(0), ""));
    serde_json::from_str(&result.stdout).unwrap()
}

fn verify(folder: &Path) -> Run {
    run(&["verify", folder.to_str().unwrap()], "")
}

#[test]
fn the_start_is_a_draw_and_four_first_moves_lose() {
    let moves = json!({
        "a1c2": "draw", "b1a2": "draw", "b1b2": "draw", "c1c2": "draw", "d1d2": "draw", "b1a1": "draw",
        "a1b3": "loss", "c1c3": "loss", "d1d3": "loss", "b1c1": "loss",
    });
    assert_eq!(solve_json(&["--time", "600000"]), json!({ "value": "draw", "moves": moves }));
    assert_eq!(solve_json(&["--time", "0"])["value"], "unknown");
}

#[test]
fn values_are_listed_best_first_and_a_finished_game_says_so() {
    let text = solve(&["--fen", "k3/4/K3/3R w - - 49 40"]).stdout;
    assert!(
        text.starts_with("White to move: win\n  Rd4#     d1d4   win\n") && text.ends_with("draw\n"),
        "{text}"
    );
    let mate = ["--fen", "1k1Q/1p2/1K2/n3 b - - 0 6"];
    assert_eq!(solve(&mate).stdout, "Black to move: loss\nThe game is over: White mates\n");
    assert_eq!(solve_json(&mate), json!({ "value": "loss", "moves": {} }));
}

#[test]
fn bad_input_is_refused_and_a_bad_cache_is_only_noted() {
    let result = solve(&["--fen", "4/4/4/KR2 w - - 0 1"]);
    assert_eq!(
        (result.status, result.stderr.as_str()),
        (Some(1), "dyad: bad octad position: Black has 0 kings\n")
    );
    assert_eq!(solve(&["--variant", "chess"]).status, Some(2));
    assert_eq!(solve(&["--proof", "folder", "--json"]).status, Some(2));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("octad-3.tables");
    fs::write(&file, "damaged").unwrap();
    for (cache, note) in [(file.as_path(), "Cannot save"), (folder.path(), "truncated or corrupt")] {
        let result = run(&["solve", "--fen", "3k/4/4/KR2 w", "--cache", cache.to_str().unwrap()], "");
        assert!(
            result.stdout.starts_with("White to move: win") && result.stderr.contains(note),
            "{result:?}"
        );
    }
}

#[test]
fn a_written_proof_is_accepted_and_damaged_ones_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("white.txt"));
    assert_eq!(solve(&["--proof", folder.to_str().unwrap()]).status, Some(0));
    let good = fs::read_to_string(&file).unwrap();
    let utf16 = good.replace('\n', "\r").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{}", good.replace('\n', " \r\n\r\n")).into_bytes(), utf16] {
        fs::write(&file, saved).unwrap();
        let result = verify(folder);
        assert!(result.status == Some(0) && result.stdout.ends_with("Octad is a draw.\n"), "{result:?}");
    }

    let start = "ppkn/4/4/NKPP w NCFncf -";
    let (rest, last) = good.trim_end().rsplit_once('\n').unwrap();
    let without_first = good.split_once('\n').unwrap().1;
    for (text, message) in [
        (rest.to_string(), format!("no move is given for {}, after ", last.rsplit_once(' ').unwrap().0)),
        (without_first.to_string(), format!("no move is given for {start}, the start")),
        (format!("{start} c1c3\n{without_first}"), ", after c3 ".to_string()),
        (format!("{start} c1c3\n{good}"), "line 2: an earlier line gives another move".to_string()),
        (format!("{start} b1b3\n"), "line 1: the move cannot be played".to_string()),
        (format!("{start} 0000\n"), "line 1: a pass is not a move".to_string()),
        (format!("\n{start}\n"), "line 2: it is not four OFEN fields and a move".to_string()),
        ("ppkn/4/4/NKPP b - - a4a3".to_string(), "not White's turn".to_string()),
        ("x".repeat(2 << 20), "longer than 1 MiB".to_string()),
    ] {
        fs::write(&file, text).unwrap();
        let result = verify(folder);
        assert_eq!((result.status, result.stdout.as_str()), (Some(1), ""));
        assert!(result.stderr.contains("white.txt") && result.stderr.contains(&message), "{result:?}");
    }
    fs::remove_file(&file).unwrap();
    assert!(verify(folder).stderr.contains("cannot read"));
}

/// Follows every choice that `pick` offers `side`, and every reply, breadth first, for at limit `limit` positions.
fn explore(
    side: Color,
    limit: usize,
    mut pick: impl FnMut(&Octad) -> Vec<logic::models::Move>,
    mut visit: impl FnMut(&mut Octad, logic::models::Move),
) {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([Octad::start()]));
    while let Some(mut position) = queue.pop_front().filter(|_| seen.len() < limit) {
        let is_ours = position.side_to_move() == side;
        for mv in if is_ours { pick(&position) } else { position.legal_moves().to_vec() } {
            if is_ours {
                visit(&mut position, mv);
            }
            position.make(mv);
            if seen.insert(position.key()) {
                queue.push_back(
                    Octad::from_setup(Setup { halfmove_clock: 0, ..Setup::of(&position) }).unwrap(),
                );
            }
            position.unmake();
        }
    }
}

#[test]
fn a_strategy_that_walks_into_mate_is_refused() {
    let mut text = String::new();
    let first_move = |position: &Octad| position.legal_moves().into_iter().take(1).collect();
    explore(Color::White, 50_000, first_move, |position, mv| {
        let ofen = AnyPosition::from(position.clone()).fen();
        text += &format!(
            "{} {}\n",
            ofen.rsplitn(3, ' ').last().unwrap(),
            write_move(position, mv, MoveFormat::Coordinates)
        );
    });
    let error = dyad::octad::verify(Color::White, text.as_bytes()).unwrap_err();
    assert!(error.to_string().starts_with("the strategy is mated in"), "{error}");
}

#[test]
#[ignore = "takes a minute"]
fn slow_every_line_of_the_book_is_safe() {
    for side in Color::ALL {
        let mut count = 0;
        let pick = |position: &Octad| match position.outcome() {
            None => probe(position).expect("book").to_vec(),
            Some(outcome) => {
                assert_eq!(outcome.winner, None);
                Vec::new()
            }
        };
        explore(side, usize::MAX, pick, |_, _| count += 1);
        assert!(count > 10_000);
    }
}

#[test]
fn a_proof_of_version_1_is_read_and_followed_to_its_first_gap() {
    let sample = include_bytes!("../samples/version-1.proof");
    let error = dyad::octad::verify(Color::White, &sample[..]).unwrap_err();
    assert!(error.to_string().ends_with(", after Kb2 Nc2"), "{error}");
}
