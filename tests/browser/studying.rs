//! Analysis, the review of a game, and setting up a position.

use crate::chromium::Browser;

#[test]
fn a_resigned_games_last_position_is_analysed_in_several_lines_and_a_click_plays_one() {
    let browser = Browser::desktop();
    browser.load("1. f3 e5 2. g4 0-1");
    browser.click("#last");
    browser.click("#analyse");
    browser.wait_until(
        "$$('#lines li').length == 3 && $('.score').textContent == '#-1' && $('#bar').ariaValueNow == '0'",
    );
    browser.click("#lines .move");
    assert_eq!(browser.movetext(), "1. f3 e5 2. g4 (2. g4 Qh4#) 0-1");

    browser.click("#analyse");
    browser.load("[FEN \"4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1\"]\n1. Ke2 1/2-1/2");
    browser.click("#last");
    browser.fill("#line-count", "1");
    browser.click("#analyse");
    browser.wait_until(
        "$$('#lines li').length == 1 && $('#bar').ariaValueNow > 90 && $$('#lines .move').length > 2",
    );
    browser.click(".score");
    assert!(browser.path().starts_with("0.0.") && browser.moves() == "Ke2");
}

#[test]
fn a_far_mate_in_octad_is_just_a_win() {
    let browser = Browser::desktop();
    browser.load("[Variant \"Octad\"]\n1. c3 *");
    browser.click("#last");
    browser.fill("#line-count", "1");
    browser.click("#analyse");
    // On a busy machine the usual time may not be enough to find the mate.
    browser
        .wait_until("($('#deeper').hidden || $('#deeper').click(), /#|wins/.test($('#lines').textContent))");
    assert_eq!(browser.list(".score", "textContent"), "Black wins");
    browser.click("#analyse");
}

#[test]
fn a_review_draws_a_graph_to_tap_and_writes_its_notes_only_when_asked() {
    let browser = Browser::phone();
    browser.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Mine.} 4. Qxf7# 1-0");
    let loaded = browser.pgn();
    browser.click("#review-tab");
    browser.fill("#effort", "30000");
    browser.click("#start-review");
    browser.wait_until("!$('#findings').hidden");
    browser.reload();
    browser.click("#review-tab");
    browser.click("#graph");
    assert!(["3", "4"].contains(&&browser.path()[..]));
    assert_eq!(browser.list("#moments .move:first-of-type", "textContent"), "3... Nf6??");
    browser.click("#moments .move");
    assert_eq!(
        (browser.list("#verdict .line:last-child .move", "textContent"), browser.pgn()),
        ("4. Qxf7#".into(), loaded.clone())
    );
    browser.click("#verdict .move");
    assert_eq!(browser.path(), "5.0.1");
    browser.click("#annotate");
    assert!(
        ["Nf6 $4", "[%eval #1]", "Mine."].iter().all(|note| browser.movetext().contains(note)),
        "{}",
        browser.pgn()
    );
    (0..2).for_each(|_| browser.click("#undo"));
    assert_eq!(browser.pgn(), loaded);
}

#[test]
fn a_position_is_set_up_by_finger() {
    let browser = Browser::phone();
    let on = |name: &str| format!("#setup [data-square={name}]");
    browser.click("#open-setup");
    browser.click("#setup-clear");
    browser.wait_until("$('#setup-verdict').textContent == 'White has 0 kings' && $('#setup-done').disabled");
    browser.drag(&on("white-king"), &on("e1"));
    browser.drag(&on("black-king"), &on("a8"));
    browser.drag(&on("a8"), &on("b8"));
    ["white-rook", "a1", "h1", "d4", "white-rook", "d4"]
        .into_iter()
        .for_each(|name| browser.click(&on(name)));
    browser.click("#rights [value=Q]");
    browser.fill("#setup-turn", "black");
    browser.wait_until("!$('#setup-done').disabled");
    browser.click("#setup-done");
    assert_eq!(
        (browser.fen(), browser.text("#status")),
        ("1k6/8/8/8/8/8/8/R3K2R b K - 0 1".into(), "Your move".into())
    );
}
