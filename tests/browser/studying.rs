//! Analysis, the review of a game, and setting up a position.

use crate::webdriver::Browser;

fn review(browser: &Browser) {
    browser.click("#review-tab");
    browser.fill("#effort", "30000");
    browser.click("#start-review");
    browser.wait_until("!$('#annotate').disabled");
}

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
    review(&browser);
    browser.reload();
    browser.click("#review-tab");
    browser.click("#graph");
    assert!(["3", "4"].contains(&&browser.path()[..]));
    assert_eq!(browser.list("#moments .move:first-of-type", "textContent"), "3... Nf6??");
    browser.click("#moments .move");
    assert_eq!(
        (browser.list("#reply .move", "textContent"), browser.pgn()),
        ("4. Qxf7#".into(), loaded.clone())
    );
    browser.click("#better .move");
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
    browser.wait_until("$('#setup-check').textContent == 'White has 0 kings' && $('#setup-done').disabled");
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

#[test]
fn adding_notes_again_replaces_the_reviews_and_keeps_the_players() {
    let browser = Browser::desktop();
    browser.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
    review(&browser);
    browser.click("#annotate");
    browser.click("#edit-tab");
    browser.go_to("6");
    browser.type_into("#comment", "I saw it too late.");
    let extended = browser.movetext();
    assert!(extended.contains("[%dyad ??]} {I saw it too late.} (3... "), "{extended}");
    browser.click("#review-tab");
    browser.click("#annotate");
    assert_eq!(browser.movetext(), extended);
    browser.click("#play-tab");
    browser.go_to("5.0.1");
    browser.click("#last");
    browser.click("#back");
    assert_eq!(browser.movetext(), extended);
}

#[test]
fn a_review_is_no_edit_and_goes_out_of_date_when_the_game_goes_on() {
    let browser = Browser::desktop();
    browser.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 *\n\n1. d4 *");
    browser.click("#found .game");
    review(&browser);
    for (list, count) in [("''", "0 games"), ("$('#source :last-child').value", "2 games")] {
        browser.evaluate(&format!(
            "$('#source').value = {list}, $('#source').dispatchEvent(new Event('change'))"
        ));
        browser.wait_until(&format!("$('#count').textContent == {count:?}"));
    }
    assert!(!browser.text("#found").contains("Edited"));
    browser.click("#last");
    browser.drag("g8", "f6");
    browser.drag("h5", "f7");
    assert_eq!(browser.text("#moments"), "The review is out of date: the game has changed.");
    browser.wait_until("$('#annotate').disabled && $('#found').textContent.includes('Edited')");
}

#[test]
fn an_untouched_set_up_gives_the_same_position_and_an_edit_keeps_the_rest() {
    let browser = Browser::desktop();
    browser.new_game("chess", "both");
    let positions = [
        ("Three-check", "4k3/8/8/8/8/8/P7/4K3 w - - 1+2 7 30", "", "4k3/8/8/8/8/8/8/4K3 w - - 1+2 0 1"),
        ("Crazyhouse", "4k3/8/8/8/8/8/P7/1Q~2K3[Nq] b - - 0 9", "b1", "4k3/8/8/8/8/8/8/1Q~2K3[Nq] b - - 0 1"),
        ("Chess960", "rr2k3/8/8/8/8/8/P7/RR2K3 w Bb - 3 4", "", "rr2k3/8/8/8/8/8/8/RR2K3 w Bb - 0 1"),
    ];
    for (variant, fen, promoted, edited) in positions {
        browser.load(&format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n*"));
        assert_eq!(browser.squares(".promoted"), promoted);
        for (tap, expected) in [("#setup-title", fen), ("#setup [data-square=a2]", edited)] {
            browser.click("#open-setup");
            browser.click(tap);
            browser.wait_until("!$('#setup-done').disabled");
            browser.click("#setup-done");
            assert_eq!(browser.fen(), expected);
        }
    }
}
