//! Navigating and editing a tree.

use super::random::{assert_reads_back, random_record};
use super::*;
use logic::notation::read_move;
use logic::variants::Position;

fn path(text: &str) -> Path {
    text.parse().unwrap()
}

fn add(record: &mut Record, at: &str, san: &str) -> String {
    let mv = read_move(record.game_at(&path(at)).unwrap().position(), san).unwrap();
    record.add_move(&path(at), mv).unwrap().to_string()
}

fn paths(record: &Record) -> Vec<Path> {
    let mut paths = vec![Path::default()];
    record.walk(|item| {
        paths.extend(if let Item::Move { path, .. } = item { Some(path.clone()) } else { None })
    });
    paths
}

#[test]
fn a_move_in_the_middle_starts_a_variation_and_is_never_doubled() {
    let mut record = only_game("1. e4 e5 (1... c5) {Now} 2. Nf3 1-0");
    assert_eq!([add(&mut record, "1", "e5"), add(&mut record, "1", "c5")], ["2", "1.0.1"]);
    assert_eq!([add(&mut record, "1", "e6"), add(&mut record, "1.1.1", "d4")], ["1.1.1", "1.1.2"]);
    assert_eq!(movetext(&record), "1. e4 e5 (1... c5) (1... e6 2. d4) {Now} 2. Nf3 1-0");
    assert_eq!(record.continuations(&path("1")), ["2", "1.0.1", "1.1.1"].map(path));
}

#[test]
fn only_an_unfinished_game_is_extended() {
    let mut resigned = only_game("1. e4 1-0");
    assert_eq!(["e5", "c5", "e5"].map(|san| add(&mut resigned, "1", san)), ["0.0.2", "0.0.1.0.1", "0.0.2"]);
    assert_eq!(movetext(&resigned), "1. e4 (1. e4 e5 (1... c5)) 1-0");
    let mut open = only_game("1. f3 e5 2. g4 *");
    add(&mut open, "3", "Qh4");
    assert_eq!(movetext(&open), "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn a_declared_result_goes_with_its_line() {
    let text = "1. e4 e5 $1 {solid} (1... c5 2. Nf3) (1... e6) 2. Nf3 1-0";
    let mut record = only_game(text);
    assert_eq!(record.promote(&path("1.0.2")), Ok(path("3")));
    assert_eq!(movetext(&record), "1. e4 c5 (1... e5 $1 {solid} 2. Nf3 {1-0}) (1... e6) 2. Nf3 *");
    record.promote(&path("1.0.1")).unwrap();
    assert_eq!(movetext(&record), text);
}

#[test]
fn promoting_and_promoting_back_leaves_every_comment_where_it_was() {
    let cases = [
        ("1. e4 e5 {a} 2. Nf3 ({Worse is} 2. Qh5) 2... Nc6 *", "2.0.1"),
        ("{Game} 1. e4 ({Or} {else} 1. d4 {a}) *", "0.0.1"),
        ("1. d4 {a} (1. e4) {b} ({c} 1. c4 {d}) {e} 1... d5 *", "0.1.1"),
        ("1. e4 (1. d4) {a} 1... e5 ({b} 1... c5) {c} *", "1.0.1"),
        ("1. e4 e5 ({a} 1... c5 ({b} 1... e6) {c} 2. c3) *", "1.0.0.0.1"),
    ];
    for (text, at) in cases {
        let mut record = only_game(text);
        record.promote(&path(at)).unwrap();
        assert_ne!(movetext(&record), text);
        record = only_game(record.to_string());
        record.promote(&path(at)).unwrap();
        assert_eq!(movetext(&record), text);
    }
}

#[test]
fn deleting_a_move_spares_its_alternatives() {
    let cases = [
        ("1.0.1", "1. e4 e5 (1... e6) {then} 2. Nf3 1-0", "1"),
        ("1.0.2", "1. e4 e5 (1... c5) (1... e6) {then} 2. Nf3 1-0", "1.0.1"),
        ("2", "1. e4 c5 (1... e6) 2. c3 *", "1"),
        ("1", "*", "0"),
    ];
    for (at, left, before) in cases {
        let mut record = only_game("1. e4 e5 (1... c5 2. c3) (1... e6) {then} 2. Nf3 1-0");
        assert_eq!(record.delete(&path(at)), Ok(path(before)));
        assert_eq!(movetext(&record), left);
    }
}

#[test]
fn a_glyph_replaces_those_that_it_contradicts() {
    let mut record = only_game("1. e4 $1 $14 *");
    [2, 14, 36].into_iter().for_each(|glyph| record.toggle_glyph(&path("1"), glyph).unwrap());
    assert_eq!(movetext(&record), "1. e4 $2 $36 *");
}

#[test]
fn a_refused_edit_changes_nothing() {
    let original =
        only_game(format!("1. e4 {}{} e5 *", "(1. d4 ".repeat(MAX_NESTING), ")".repeat(MAX_NESTING)));
    let (mut record, e4) = (original.clone(), original.main_line.nodes[0].mv);
    let deepest = path(&format!("{}1", "0.0.".repeat(MAX_NESTING)));
    let [d5, e5] =
        ["d5", "e5"].map(|san| read_move(record.game_at(&deepest).unwrap().position(), san).unwrap());
    assert!(matches!(record.add_move(&deepest, e4), Err(EditError::Illegal(_))));
    assert_eq!(record.add_move(&path("3"), e4), Err(EditError::NoSuchPath));
    assert_eq!(record.promote(&path("1")), Err(EditError::NoVariation));
    assert_eq!(record.delete(&path("0")), Err(EditError::NoMove));
    assert_eq!(record.delete(&path("0.1.1")), Err(EditError::NoSuchPath));
    assert_eq!(record, original);
    record.add_move(&deepest, d5).unwrap();
    assert_eq!(record.add_move(&deepest, e5), Err(EditError::TooDeep));
    assert!(["", "1.2", "1.0.0", "-1", "x"].iter().all(|text| text.parse::<Path>().is_err()));
}

#[test]
fn any_edits_leave_a_tree_that_reads_back_and_only_deleting_loses_moves() {
    let mut random = fastrand::Rng::with_seed(11);
    let positions = |record: &Record| {
        let mut all: Vec<_> =
            paths(record).iter().map(|at| record.game_at(at).unwrap().position().key()).collect();
        all.sort_unstable();
        all
    };
    for &variant in Variant::ALL.iter().cycle().take(40) {
        let mut record = random_record(variant, 10, &mut random);
        for _ in 0..25 {
            let (at, before) = (random.choice(paths(&record)).unwrap(), positions(&record));
            let position = record.game_at(&at).unwrap().position().clone();
            match (random.u8(..6), random.choice(position.legal_moves())) {
                (0..=2, Some(mv)) => {
                    let next = record.add_move(&at, mv).unwrap();
                    assert_eq!((record.node(&next).unwrap().mv, next.ply()), (mv, at.ply() + 1));
                    let after = positions(&record);
                    assert!(before.iter().all(|key| after.contains(key)));
                }
                (3, _) if !at.is_main_line() => {
                    let moved = record.promote(&at).unwrap();
                    assert_eq!(record.game_at(&moved).unwrap().position(), &position);
                    assert_eq!(positions(&record), before);
                }
                (4, _) if at.ply() > 0 => {
                    let back = record.delete(&at).unwrap();
                    assert!(paths(&record).contains(&back) && positions(&record).len() < before.len());
                }
                _ => record.node_mut(&at).into_iter().for_each(|node| node.add_comment("note".into())),
            }
            assert_reads_back(&record);
        }
    }
}
