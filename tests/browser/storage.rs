//! No game is lost: not with its tab, not to another game, and not to a failure.

use crate::http::Server;
use crate::page::ANNOTATED;
use crate::webdriver::Browser;
use serde_json::{Value, json};

#[test]
fn closing_the_tab_a_new_game_loading_and_resigning_lose_nothing() {
    let browser = Browser::desktop();
    browser.new_game("chess", "both");
    ["d4", "d5", "c4"].into_iter().for_each(|text| browser.type_move(text));
    browser.resign();
    assert_eq!(browser.text("#status"), "White wins, 1-0");
    // A blank second tab does not become the last game.
    browser.open_tab();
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

const TWO_GAMES: &str = "1. e4 *\n\n1. g3 *";

#[test]
fn two_tabs_share_their_edits() {
    let browser = Browser::desktop();
    browser.load(TWO_GAMES);
    browser.click("#found .game");
    let first = browser.open_tab();
    assert_eq!(browser.moves(), "");
    browser.open_games("2 games");
    for (row, text) in [(2, "b3"), (1, "d4")] {
        browser.click(&format!("#found li:nth-child({row}) .game"));
        browser.type_move(text);
    }
    browser.switch_to(&first);
    browser.wait_until("$('#notice-text').textContent == 'This game was changed in another tab.'");
    browser.settle();
    browser.type_move("c4");
    assert_eq!(browser.movetext(), "1. e4 (1. d4) (1. c4) *");
    let (_, text) = browser.download("#download-list");
    assert!(text.contains("1. e4 (1. d4) (1. c4) *") && text.contains("1. g3 (1. b3) *"), "{text}");
}

#[test]
fn a_conflict_is_announced_and_the_download_has_both_versions() {
    let browser = Browser::desktop();
    browser.load(TWO_GAMES);
    browser.click("#found .game");
    let first = browser.open_tab();
    // As if the first tab were frozen, or edited in the same instant.
    browser.evaluate("BroadcastChannel.prototype.postMessage = () => {}");
    browser.open_games("2 games");
    browser.click("#found .game");
    browser.type_move("d4");
    assert!(browser.download("#download-list").1.contains("(1. d4)"));
    browser.switch_to(&first);
    browser.type_move("c4");
    browser.wait_until("$('#notice-text').textContent.startsWith('Another tab changed this game')");
    browser.type_move("c5");
    let (_, text) = browser.download("#download-list");
    assert!(
        ["1. e4 (1. d4) *", "1. e4 (1. c4 c5) *", "1. g3 *"].iter().all(|game| text.contains(game)),
        "{text}"
    );
    assert_eq!(browser.list("#found .number", "textContent"), "1 1 2");
}

/// The sample is a dump of the storage after a session in release 1.1's page, with what its Save gave.
#[test]
fn what_release_1_1_stored_opens_whole() {
    let browser = Browser::desktop();
    let sample: Value = serde_json::from_str(include_str!("stored-by-1.1.json")).unwrap();
    let saved = |name: &str| sample["saved"][name].as_str().unwrap();
    browser.visit("icon.svg");
    browser.evaluate(&format!(
        "(async (sample) => {{
           for (const area of ['localStorage', 'sessionStorage']) Object.assign(window[area], sample[area]);
           const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
           const opening = indexedDB.open('dyad', 1);
           opening.onupgradeneeded = () => Object.keys(sample.stores).forEach((name) => opening.result.createObjectStore(name));
           const database = await done(opening);
           for (const [name, records] of Object.entries(sample.stores)) {{
             for (const [key, value] of Object.entries(records)) {{
               await done(database.transaction(name, 'readwrite').objectStore(name).put(value, key));
             }}
           }}
         }})({sample})"
    ));
    browser.visit("");
    browser.settle();
    assert_eq!(browser.pgn(), saved("listed"));
    browser.open_games("2 games");
    let (name, text) = browser.download("#download-list");
    assert!(
        name == "club (2 of 3 games).pgn" && text.contains("Réti") && text.ends_with(saved("listed")),
        "{name}: {text}"
    );

    browser.fill("#source", "");
    browser.wait_until("$('#count').textContent == '3 games'");
    browser.click("#found li:nth-child(3) .game");
    assert_eq!(
        (browser.pgn(), browser.text("#side"), browser.text("#level")),
        (saved("played").into(), "white".into(), "2".into())
    );
    browser.click("#found li:nth-child(2) .game");
    assert_eq!(browser.pgn(), saved("annotated"));
    browser.click("#review-tab");
    assert_eq!(browser.list("#moments .move:first-of-type", "textContent"), "3... Nf6??");
    browser.click("#annotate");
    let again = browser.movetext();
    assert!(
        again.contains("Nf6 $1 {")
            && again.matches("Blunder").count() == 1
            && again.matches("[%eval").count() == 6,
        "{again}"
    );
    (0..4).for_each(|_| browser.click("#undo"));
    assert_eq!(browser.pgn(), saved("loaded"));
}

#[test]
fn a_busy_default_port_is_announced_and_the_browser_is_asked_to_keep_its_storage() {
    // If this fails, the port is busy all the same.
    let _busy = std::net::TcpListener::bind("127.0.0.1:8064");
    let browser = Browser::on(Server::dyad_with(&[]));
    assert!(browser.notice().starts_with("Port 8064 was busy."), "{}", browser.notice());
    browser.evaluate("navigator.storage.persist = () => (window.isAsked = true)");
    browser.load("1. e4 *");
    browser.wait_until("window.isAsked");
}

#[test]
fn a_tabs_game_in_dyad_1_opens_whole() {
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
    browser.wait_until(
        "$('#notice-text').textContent == 'This browser cannot store the game. Save it before you leave.'",
    );
    assert_eq!(browser.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))"), false);
    browser.site.stop();
    for button in ["#previous", "#undo"] {
        browser.click(button);
        assert!(browser.text("#notice-text").starts_with("No answer."));
        assert_eq!((browser.movetext(), browser.path()), ("1. e4 *".into(), "1".into()));
    }
}
