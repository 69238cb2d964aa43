//! No game is lost: not with its tab, not to another game, and not to a failure.

use crate::chromium::Browser;
use crate::page::ANNOTATED;
use serde_json::json;

#[test]
fn closing_the_tab_a_new_game_loading_and_resigning_lose_nothing() {
    let browser = Browser::desktop();
    browser.new_game("chess", "both");
    ["d4", "d5", "c4"].into_iter().for_each(|text| browser.type_move(text));
    browser.click("#resign");
    assert_eq!(browser.text("#status"), "White wins, 1-0");
    browser.close_tabs();
    // The browser lets go of a closed tab's locks a moment later.
    browser.visit("icon.svg");
    browser.evaluate(
        "navigator.locks.query().then(({ held }) => Promise.all(held.map(({ name }) => navigator.locks.request(name, () => {}))))",
    );
    browser.open_tab();
    assert_eq!(browser.movetext(), "1. d4 d5 2. c4 1-0");
    browser.click("#undo");
    assert_eq!(browser.movetext(), "1. d4 d5 2. c4 *");

    browser.new_game("octad", "both");
    browser.click("#offer");
    assert_eq!(browser.moves(), "d4 d5 c4");
    browser.load(ANNOTATED);
    browser.open_games("2 games");
    assert_eq!(browser.list("#found .players", "textContent"), "First teamSecond team 1. d4 d5 2. c4");
    browser.click("#found li:last-child .discard");
    browser.wait_until("$('#count').textContent == '1 game'");
    browser.click("#offer");
    browser.wait_until("$('#count').textContent == '2 games'");
    browser.click("#found li:last-child .game");
    browser.click("#undo");
    assert_eq!(browser.moves(), "d4 d5");
}

#[test]
fn each_tab_has_its_own_game_and_two_that_edit_one_keep_both_versions() {
    let browser = Browser::desktop();
    browser.load("1. e4 *");
    let first = browser.open_tab();
    assert_eq!(browser.moves(), "");
    browser.open_games("1 game");
    browser.click("#found .game");
    browser.type_move("d4");
    browser.switch_to(&first);
    browser.type_move("c4");
    browser.reload();
    assert_eq!(browser.movetext(), "1. e4 (1. c4) *");
    browser.open_games("2 games");
    browser.click("#found li:last-child .game");
    assert_eq!(browser.movetext(), "1. e4 (1. d4) *");
}

#[test]
fn what_release_1_stored_opens_whole() {
    let browser = Browser::desktop();
    let settings = json!({ "side": "both", "level": 7, "isFlipped": true, "analyses": false });
    let stored = json!({ "settings": settings, "pgn": ANNOTATED, "ply": 5 }).to_string();
    browser.evaluate(&format!(
        "sessionStorage.clear(), localStorage.clear(), sessionStorage.setItem('dyad-1', {})",
        json!(stored)
    ));
    browser.reload();
    assert_eq!(
        (browser.pgn(), browser.path(), browser.text("#level")),
        (ANNOTATED.into(), "5".into(), "7".into())
    );
    assert!(browser.squares(".square").starts_with("h1"));
    browser.reload();
    browser.open_games("1 game");
}

#[test]
fn a_full_store_and_a_stopped_server_are_reported_and_the_game_can_still_be_saved() {
    let mut browser = Browser::desktop();
    browser.new_game("chess", "both");
    browser.evaluate("IDBObjectStore.prototype.put = function () { this.transaction.abort() }");
    browser.type_move("e4");
    assert_eq!(browser.text("#notice-text"), "This browser cannot keep the game. Save it before you leave.");
    assert_eq!(browser.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))"), false);
    browser.site.stop();
    for button in ["#previous", "#undo"] {
        browser.click(button);
        assert!(browser.text("#notice-text").starts_with("No answer."));
        assert_eq!((browser.movetext(), browser.path()), ("1. e4 *".into(), "1".into()));
    }
}
