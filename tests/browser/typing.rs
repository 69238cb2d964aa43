//! What is typed is stored and saved whole, where it was typed, whatever the server is doing.

use crate::webdriver::Browser;

fn editing(pgn: &str, path: &str) -> Browser {
    let browser = Browser::desktop();
    browser.load(pgn);
    browser.click("#edit-tab");
    browser.go_to(path);
    browser
}

#[test]
fn typing_needs_no_request_and_survives_an_immediate_reload() {
    let browser = editing("1. e4 e5 *", "1");
    browser.hold_requests();
    browser.type_into("#comment", "Best by test, they say");
    assert_eq!(browser.movetext(), "1. e4 {Best by test, they say} 1... e5 *");
    assert_eq!(browser.evaluate("requests"), 0);
    // The reload comes before the database has the last keys.
    browser
        .evaluate("IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) })");
    browser.type_into("#comment", " still");
    browser.reload();
    assert_eq!(browser.movetext(), "1. e4 {Best by test, they say still} 1... e5 *");
    browser.open_games("1 game");
    assert!(browser.download("#download-list").1.contains("they say still"));
}

#[test]
fn text_typed_while_an_answer_is_late_goes_to_the_chosen_move_and_stays() {
    let browser = editing("1. e4 e5 2. Nf3 *", "1");
    browser.hold_requests();
    browser.evaluate("$('[data-path=\"3\"]').click()");
    browser.type_at_once("#comment", "Develops");
    browser.evaluate("$('[data-mark=\"1\"]').click()");
    browser.type_at_once("#comment", " a piece");
    assert_eq!(browser.movetext(), "1. e4 e5 2. Nf3 {Develops a piece} *");
    browser.evaluate("release()");
    browser.settle();
    // This time the edit's own request is late.
    browser.hold_requests();
    browser.evaluate("$('[data-mark=\"14\"]').click()");
    browser.type_at_once("#comment", " at last");
    browser.evaluate("release()");
    browser.settle();
    assert_eq!(browser.movetext(), "1. e4 e5 2. Nf3 $1 $14 {Develops a piece at last} *");
}

#[test]
fn dyads_reply_does_not_take_the_field_away() {
    let browser = Browser::desktop();
    browser.click("#edit-tab");
    browser.evaluate(
        "((fetch, gate) => { window.fetch = async (url, ...rest) => (url.includes('think') && await gate, fetch(url, ...rest)) })
         (window.fetch, new Promise((resolve) => (window.release = resolve)))",
    );
    browser.evaluate("$('#typed').value = 'e4', $('#typing').requestSubmit()");
    browser.wait_until("$('#status').textContent.includes('thinking')");
    browser.type_at_once("#comment", "My favou");
    browser.evaluate("release()");
    browser.settle();
    browser.press(&["r", "i", "t", "e"]);
    assert!(browser.movetext().starts_with("1. e4 {My favourite} 1... "), "{}", browser.movetext());
}

#[test]
fn comments_and_details_typed_while_the_server_is_down_are_saved_and_stored() {
    let mut browser = editing("1. e4 e5 *", "2");
    browser.site.stop();
    browser.type_into("#comment", "Offline {really}");
    browser.click("#open-tags");
    browser.fill("#tags [name=White]", "Ada");
    browser.click("#tags-done");
    let (name, saved) = browser.download("#download");
    assert!(
        name == "Ada.pgn"
            && saved.contains("[White \"Ada\"]")
            && saved.ends_with("e5 {Offline (really)} *\n"),
        "{saved}"
    );
    browser.site.restart();
    browser.reload();
    assert_eq!(browser.pgn(), saved);
}

#[test]
fn each_comment_is_edited_where_it_stands() {
    let game = "1. e4 e5 2. Nf3 {First [%clk 0:05:00]} ({Worse is} 2. Qh5) {Second} 2... Nc6 *";
    let browser = editing(game, "3");
    browser.type_into("#comment", " one");
    browser.type_into("#comment1", " one");
    let edited = game.replace("First", "First one").replace("Second", "Second one");
    assert_eq!(browser.movetext(), edited);
    for (main_line, preface) in [("e4 e5 Qh5", "Worse is"), ("e4 e5 Nf3 Nc6", "")] {
        browser.go_to("2.0.1");
        browser.click("#promote");
        assert_eq!((&browser.moves()[..], &browser.list("#preface", "value")[..]), (main_line, preface));
        browser.reload();
        browser.click("#edit-tab");
    }
    assert_eq!(browser.movetext(), edited);
}

#[test]
fn a_typed_command_is_there_once_and_can_be_removed() {
    let browser = editing("1. e4 {[%clk 0:05:00]} *", "1");
    browser.type_into("#comment", "[%cal Gd2d4] then d4");
    assert_eq!(browser.movetext(), "1. e4 {[%clk 0:05:00] [%cal Gd2d4] then d4} *");
    assert_eq!(browser.list("#drawings *", "tagName"), "path");
    browser.reload();
    assert_eq!(browser.text("#comment"), "[%cal Gd2d4] then d4");
    browser.fill("#comment", "");
    assert_eq!(browser.movetext(), "1. e4 {[%clk 0:05:00]} *");
}
