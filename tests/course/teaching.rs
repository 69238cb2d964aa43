//! The commands that show a search at work.

use crate::common::{json, run};

#[test]
fn both_trees_have_one_score_and_alpha_beta_is_smaller() {
    let fen = "r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1";
    let [all, some] = ["minimax", "alpha-beta"]
        .map(|algorithm| json(&run(&["tree", "3", "--fen", fen, "--algorithm", algorithm, "--json"], "")));
    assert_eq!((&all["move"], &all["mate"]), (&"e2e8".into(), &2.into()));
    assert_eq!((&all["move"], &all["score"]), (&some["move"], &some["score"]));
    assert!(some["nodes"].as_u64() < all["nodes"].as_u64());
}

#[test]
fn a_small_tree_is_drawn_and_a_large_one_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let draw = |depth| run(&["tree", depth, "--svg", file.path().to_str().unwrap()], "");
    assert_eq!(draw("2").status, Some(0));
    assert!(draw("5").stderr.contains("too many to draw"));
    assert_eq!(std::fs::read_to_string(&file).unwrap().matches("19 cut off").count(), 19);
}

#[test]
fn terms_and_bitboards_are_printed() {
    let fen = "4k3/4r3/8/8/8/8/4N3/4K3 w";
    let terms = run(&["eval", "--fen", fen], "").stdout;
    assert!(terms.contains("mobility") && terms.contains("-180"), "{terms}");
    let pinned = run(&["bitboard", "pinned", "--fen", fen], "").stdout;
    assert!(pinned.contains("2 . . . . x . . .\n") && pinned.ends_with("0x0000000000001000\n"), "{pinned}");
    assert!(run(&["bitboard", "attacks", "a1", "--fen", fen], "").stderr.contains("no piece on a1"));
}

#[test]
fn a_drop_is_no_pieces_move() {
    let fen = "6rk/6pp/8/8/8/8/8/KR6[P] w";
    let moves = run(&["bitboard", "moves", "b1", "--variant", "crazyhouse", "--fen", fen], "").stdout;
    assert!(moves.ends_with("0x02020202020202fc\n"), "{moves}");
}
