//! A game is a tree: it is shown, stepped through and edited, and every edit can be undone.

use crate::common::public_data;
use crate::page::ANNOTATED;
use crate::webdriver::{Browser, DOWN, LEFT, RIGHT, UP};
use serde_json::json;

#[test]
fn a_move_in_the_middle_is_a_variation_and_taking_it_back_deletes_nothing_else() {
    play_and_take_back(ANNOTATED);
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn taking_back_deletes_nothing_of_a_public_annotated_game() {
    let browser = play_and_take_back(&std::fs::read_to_string(public_data("pgn/barnes-horton.pgn")).unwrap());
    let loaded = browser.pgn();
    browser.go_to("54");
    browser.type_move("Bd6+");
    browser.click("#back");
    assert!(browser.pgn() == loaded && browser.movetext().contains("(28. Bd6+ {wins})"));
}

fn play_and_take_back(game: &str) -> Browser {
    let browser = Browser::desktop();
    browser.load(game);
    let (loaded, moves) = (browser.pgn(), browser.moves());
    browser.go_to("18");
    browser.drag("a2", "a4");
    assert!(browser.movetext().contains("(10. a4) 10... ") && browser.movetext().ends_with(" 1/2-1/2"));
    assert_eq!((browser.moves(), browser.path()), (moves.clone(), "18.0.1".into()));

    let varied = browser.pgn();
    for known in ["a4", moves.split(' ').nth(18).unwrap()] {
        browser.click("#previous");
        browser.type_move(known);
        assert_eq!(browser.pgn(), varied);
    }
    browser.go_to("18.0.1");
    for path in ["18", "17"] {
        browser.click("#back");
        assert_eq!((browser.pgn(), browser.path()), (loaded.clone(), path.into()));
    }

    browser.click("#last");
    browser.type_move("h4");
    browser.type_move("h5");
    assert!(browser.moves() == moves && browser.movetext().ends_with(") 1/2-1/2"));
    (0..3).for_each(|_| browser.click("#back"));
    assert_eq!(browser.pgn(), loaded);
    browser
}

#[test]
fn comments_variations_and_marks_are_shown_and_each_key_press_is_one_ply() {
    let browser = Browser::desktop();
    browser.load(&ANNOTATED.replace("Too slow.", "[%cal Gd6d5] [%csl Rc2] Too <b>slow</b>."));
    assert_eq!(browser.list("#moves .comment", "textContent"), "A quiet game. Too <b>slow</b>.");
    assert_eq!(browser.list("#moves .variation .move", "textContent"), "12. Bxe6 Rxe6 12... fxe6 13. Be3");
    assert_eq!(browser.list("#moves [data-path='23']", "textContent"), "Bc2?!");
    browser.press(&[RIGHT; 20]);
    assert_eq!(browser.path(), "20");
    browser.click("a1");
    browser.press(&[RIGHT; 3]);
    assert_eq!((browser.path(), browser.list("#drawings *", "tagName")), ("23".into(), "path circle".into()));
    browser.press(&[DOWN, RIGHT, DOWN]);
    assert_eq!((browser.path(), browser.squares(".last")), ("22.0.1.0.1".into(), "f7 e6".into()));
    browser.press(&[LEFT, UP, RIGHT]);
    assert_eq!(browser.path(), "24");
}

#[test]
fn a_finger_edits_comments_marks_variations_and_tags() {
    let browser = Browser::phone();
    browser.load("1. e4 {[%clk 0:05:00] Old.} e5 (1... c5 2. Nf3 (2. c3 d5)) 2. Nf3 1-0");
    let loaded = browser.pgn();
    browser.click("#edit-tab");
    browser.go_to("1");
    assert_eq!(browser.text("#comment"), "Old.");
    browser.type_into("#comment", " And new.");
    browser.click("[data-mark='2']");
    browser.click("[data-mark='1']");
    browser.click("[data-mark='14']");
    browser.go_to("1.0.1");
    browser.type_into("#preface", "Or");
    let noted = "1. e4 $1 $14 {[%clk 0:05:00] Old. And new.}";
    assert_eq!(browser.movetext(), format!("{noted} 1... e5 ({{Or}} 1... c5 2. Nf3 (2. c3 d5)) 2. Nf3 1-0"));

    browser.go_to("1.0.1.0.2");
    browser.click("#promote");
    assert!(browser.movetext().contains("c5 2. c3 (2. Nf3) 2... d5)"));
    browser.click("#make-main");
    assert_eq!((browser.moves(), browser.path()), ("e4 c5 c3 d5".into(), "4".into()));
    browser.go_to("2");
    browser.click("#delete");
    assert_eq!(browser.moves(), "e4 e5 Nf3");
    browser.click("#offer");
    assert_eq!(browser.moves(), "e4 c5 c3 d5");
    browser.click("#open-tags");
    browser.fill("#tags [name=White]", "A \"quoted\" name");
    browser.fill("#tags [name=Result]", "0-1");
    browser.click("#tags-done");
    assert!(browser.pgn().contains("[White \"A \\\"quoted\\\" name\"]\n[Black \"?\"]\n[Result \"0-1\"]"));

    // A comment is one step, however many keys it took.
    (0..8).for_each(|_| browser.click("#undo"));
    assert_eq!((browser.pgn(), browser.evaluate("$('#undo').disabled")), (loaded, json!(true)));
}

#[test]
fn take_back_spares_the_authors_moves_and_any_move_with_a_note() {
    let browser = Browser::desktop();
    browser.load("1. f3 e5 2. g4 (2. e4 {holds}) (2. d4) Qh4# 0-1");
    let loaded = browser.pgn();
    for text in ["e4", "d4"] {
        browser.go_to("2");
        browser.type_move(text);
        browser.click("#back");
        assert_eq!((browser.pgn(), browser.path()), (loaded.clone(), "2".into()));
    }
    browser.go_to("4");
    browser.click("#back");
    assert_eq!((browser.pgn(), browser.path()), (loaded, "3".into()));

    for (text, field) in [("d5", "#comment"), ("d6", "#preface")] {
        browser.type_move(text);
        browser.fill(field, "Mine");
        browser.reload();
        browser.click("#back");
    }
    assert!(
        browser.movetext().ends_with("Qh4# (2... d5 {Mine}) ({Mine} 2... d6) 0-1"),
        "{}",
        browser.movetext()
    );
}
