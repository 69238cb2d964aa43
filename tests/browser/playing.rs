//! Playing games, in every variant.

use crate::page::ANNOTATED;
use crate::webdriver::{Browser, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP};
use logic::settings::Settings;

#[test]
fn chess_is_played_to_mate_and_a_pawn_becomes_a_knight() {
    let browser = Browser::desktop();
    browser.new_game("chess", "both");
    browser.click("e2");
    assert_eq!(browser.squares(".target"), "e4 e3");
    browser.click("e4");
    browser.drag("e7", "e4");
    assert_eq!(browser.moves(), "e4");
    for (from, to) in [("e7", "e5"), ("f1", "c4"), ("b8", "c6"), ("d1", "h5"), ("g8", "f6"), ("h5", "f7")] {
        browser.drag(from, to);
    }
    assert_eq!(browser.text("#status"), "White mates, 1-0");
    assert_eq!((browser.squares(".check"), browser.squares(".movable")), ("e8".into(), "".into()));
    browser.click("#open-save");
    assert!(browser.text("#pgn").ends_with("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n"));
    browser.click("#save [data-close]");

    browser.load("6nb/5Ppk/7p/8/8/8/8/K5R1 w - - 0 1");
    browser.drag("f7", "f8");
    assert_eq!(browser.list("#choice[open] button", "textContent"), "queen rook bishop knight");
    browser.press(&[ESCAPE]);
    assert_eq!(browser.moves(), "");
    browser.click("f7");
    browser.click("f8");
    browser.click("#choice button:last-child");
    assert_eq!((browser.moves(), browser.text("#status")), ("f8=N#".into(), "White mates, 1-0".into()));
}

#[test]
fn every_castling_of_octad_and_chess960_is_offered_and_played() {
    let browser = Browser::desktop();
    browser.new_game("octad", "both");
    browser.click("b1");
    assert_eq!(
        (browser.squares(".castling"), browser.list(".badge", "textContent")),
        ("a1 c1".into(), "O O-O".into())
    );
    browser.click("a1");
    browser.drag("c4", "b4");
    assert_eq!((browser.moves(), browser.fen()), ("O O-O".into(), "pkpn/4/4/KNPP w - - 0 2".into()));

    browser.click("#back");
    browser.click("#back");
    browser.type_move("c2");
    browser.type_move("b3");
    assert_eq!(browser.list("#castlings :enabled small", "textContent"), "near far");
    browser.click("#castlings .white:nth-child(3)");
    assert_eq!(
        (browser.moves(), browser.fen()),
        ("c2 b3 O-O-O".into(), "p1kn/1p2/2P1/NPK1 b nf - 0 2".into())
    );

    // These rights make sense only in Chess960.
    browser.load("1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq - 0 1");
    assert!(browser.text("#occasion").starts_with("Chess960"));
    browser.drag("f1", "g1");
    browser.drag("f8", "c8");
    assert_eq!(browser.moves(), "O-O O-O-O");
}

#[test]
fn pieces_are_dropped_from_the_pockets_by_mouse_and_finger() {
    let browser = Browser::desktop();
    assert_eq!(browser.list("#play .slot", "dataset.count"), "");
    browser.new_game("crazyhouse", "both");
    ["e4", "d5", "exd5", "Qxd5", "Nc3", "Qxg2", "Bxg2", "Nf6"]
        .into_iter()
        .for_each(|text| browser.type_move(text));
    assert_eq!(browser.list("#near-pocket .movable", "ariaLabel"), "1 white pawn 1 white queen");
    browser.drag("#play [data-square=white-queen]", "e2");
    browser.become_phone(375, 667);
    browser.click("#far-pocket [data-square=black-pawn]");
    assert!(browser.squares(".target").starts_with("d7 a6") && browser.squares(".target").ends_with("h3"));
    browser.click("h3");
    browser.drag("#play [data-square=white-pawn]", "g8");
    browser.drag("#play [data-square=white-pawn]", "e6");
    assert!(browser.moves().ends_with("Nf6 Q@e2 P@h3 P@e6"), "{}", browser.moves());
    assert_eq!(browser.squares(".last"), "e6");
    assert!(browser.fen().contains("[p] b"));
}

#[test]
fn the_engine_replies_and_gives_hints() {
    let browser = Browser::desktop();
    browser.new_game("3check", "black");
    assert!(browser.squares(".square").starts_with("h1 g1"));
    assert_eq!(browser.text("#occasion"), "Checks to go: White 3, Black 3");
    let opening = browser.moves();
    for way_back in ["#back", "#undo"] {
        browser.drag("a7", "a6");
        assert_eq!(browser.moves().split(' ').count(), 3);
        browser.click(way_back);
        assert_eq!(browser.moves(), opening);
    }
    browser.new_game("chess", "white");
    browser.load("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    browser.click("#hint");
    browser.wait_until("$('#status').textContent == 'Try Ra8#' && $('#advice path')");
}

#[test]
fn after_a_loaded_game_dyad_replies_and_the_names_follow_the_sides() {
    let browser = Browser::desktop();
    browser.load(ANNOTATED);
    browser.fill("#side", "black");
    assert_eq!(browser.text("#players"), "First team – Second team");
    assert!(browser.squares(".square").starts_with("h1"));
    browser.go_to("1");
    browser.type_move("c5");
    assert!(browser.movetext().contains(" e5 (1... c5 2. ") && browser.movetext().ends_with(" 1/2-1/2"));
    browser.fill("#side", "both");
    browser.click("#open-new");
    browser.click("#start");
    browser.drag("e2", "e4");
    assert_eq!(
        (browser.moves().split(' ').count(), &browser.text("#players")[..]),
        (2, "Player – Dyad level 3")
    );
    browser.fill("#side", "black");
    assert_eq!(
        (browser.moves().split(' ').count(), &browser.text("#players")[..]),
        (3, "Dyad level 3 – Player")
    );
    assert!(browser.pgn().contains("[White \"Dyad level 3\"]\n[Black \"Player\"]"));

    browser.load("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"Back rank\"; c0 \"see [1] {p. 3}\";");
    assert_eq!(browser.fen(), "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    assert_eq!(browser.text("#occasion"), "Chess · Back rank");
    assert!(browser.text("#moves").contains("see [1]"));
}

#[test]
fn the_keyboard_alone_plays_moves() {
    let browser = Browser::desktop();
    browser.new_game("chess", "both");
    browser.evaluate("$('#open-setup').focus()");
    browser.press(&[TAB]);
    assert_eq!(browser.squares(":focus"), "a1");
    browser.press(&[RIGHT, ENTER, UP, UP, LEFT, ENTER]);
    browser.type_move("e7e4");
    assert!(browser.text("#notice-text").starts_with("Cannot play e7e4: "));
    assert_eq!(browser.moves(), "Na3");
}

#[test]
fn hint_is_a_few_tabs_from_the_board_and_the_lines_keep_the_focus() {
    let browser = Browser::desktop();
    browser.load("1. e4 e5 *");
    browser.click("#analyse");
    browser.wait_until("$$('#lines .move').length > 3");
    browser.evaluate("$('#board [tabindex=\"0\"]').focus()");
    let is_on_hint = |_: &u32| {
        browser.press(&[TAB]);
        browser.evaluate("document.activeElement.id") == "hint"
    };
    assert!((1..=11).any(|tabs| is_on_hint(&tabs)));
    browser
        .evaluate("$('#lines .move').focus(), window.depth = $('#depth').textContent, $('#deeper').click()");
    browser.wait_until("$('#depth').textContent != window.depth");
    assert_eq!(browser.list("#lines :focus", "className"), "move");
    browser.press(&[ENTER]);
    assert_eq!(browser.list("#lines :focus", "tagName"), "BUTTON");
    browser.click("#analyse");
}

#[test]
fn a_game_against_dyad_has_its_own_level_and_no_analysis() {
    let browser = Browser::desktop();
    let is_analysing = || browser.evaluate("[$('#analyse').checked, $$('#lines li').length]").to_string();
    browser.load("1. e4 *");
    browser.click("#analyse");
    for level in ["1", "10"] {
        browser.click("#open-new");
        browser.fill("#new-level", level);
        browser.click("#start");
        assert_eq!(is_analysing(), "[false,0]");
        browser.type_move("d4");
        if level == "1" {
            browser.click("#analyse");
            browser.wait_until("$('#lines .move')");
        }
    }
    browser.open_games("3 games");
    browser.click("#found li:nth-child(2) .game");
    browser.reload();
    browser.evaluate("((fetch) => (window.fetch = (url, how) => (url.includes('think') && (window.asked = how.body), fetch(url, how))))(fetch)");
    browser.type_move("a3");
    assert_eq!(browser.evaluate("asked.text().then((text) => JSON.parse(text).level)"), 1);
    assert_eq!(browser.list("#level :checked", "text"), format!("1 ({} Elo)", Settings::LEVEL_RATINGS[0]));
    assert_eq!(browser.text("#players"), "Player – Dyad level 1");
}

/// Black's only moves are Kg8 and back, and White mates with Ra8.
const CORNERED: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";

#[test]
fn stepping_back_and_playing_on_continues_a_game_against_dyad() {
    let browser = Browser::desktop();
    browser.load(CORNERED);
    browser.type_move("Ra2");
    (0..2).for_each(|_| browser.click("#previous"));
    browser.type_move("Ra8");
    assert_eq!(browser.movetext(), "1. Ra8# (1. Ra2 Kg8) 1-0");
    browser.click("#back");
    assert_eq!(browser.movetext(), "1. Ra2 Kg8 *");
}

#[test]
fn a_position_that_is_loaded_as_mate_has_its_result() {
    let browser = Browser::desktop();
    for text in ["R6k/8/6K1/8/8/8/8/8 b - - 0 1", "[FEN \"R6k/8/6K1/8/8/8/8/8 b - - 0 1\"]\n*"] {
        browser.load(text);
        assert!(browser.pgn().contains("[Result \"1-0\"]") && browser.movetext() == "1-0");
    }
}

#[test]
fn a_server_that_stops_while_dyad_thinks_is_reported_and_the_retry_stays() {
    let mut browser = Browser::desktop();
    // The search is made long enough to be under way when the server stops.
    browser.fill("#level", "10");
    browser.evaluate(
        "((fetch) => (window.fetch = async (url, how) => {
           if (!url.includes('think') || window.isThinking) return fetch(url, how);
           const body = new Blob([(await how.body.text()).replace(':1000', ':60000')], { type: how.body.type });
           return fetch(url, { ...how, body }).finally(() => (window.isThinking = true));
         }))(fetch)",
    );
    browser.evaluate("$('#typed').value = 'a3', $('#typing').requestSubmit()");
    browser.wait_until("window.isThinking");
    browser.site.stop();
    for action in ["#status", "#flip", "#previous", "#offer"] {
        browser.click(action);
        browser
            .wait_until("$('#status').textContent == 'Dyad cannot answer' && $('#offer').checkVisibility()");
        assert!(browser.notice().starts_with("No answer."));
    }
    browser.site.restart();
    browser.click("#offer");
    assert_eq!((browser.moves().split(' ').count(), &browser.text("#status")[..]), (2, "Your move"));
}
