//! Loading files, their lists, and saving their games again.

use crate::chromium::{Browser, ESCAPE};
use crate::common::{public_data, python};
use std::process::Command;

fn game(round: usize) -> String {
    let result = ["1-0", "0-1", "1/2-1/2"][round % 3];
    format!(
        "[Event \"Open\"]\n[Round \"{round}\"]\n[White \"Table {round}\"]\n[Black \"Guests\"]\n\n1. e4 e5 {result}\n\n"
    )
}

fn file_of(content: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    file
}

#[test]
fn a_files_games_are_a_numbered_list_that_stays() {
    let browser = Browser::desktop();
    browser.load_file(file_of((1..=6).map(game).collect::<String>()).path());
    assert_eq!(browser.list("#found .number", "textContent"), "1 2 3 4 5 6");
    assert_eq!(browser.text("#found li:nth-child(2) .outcome"), "1/2-1/2\nRound 2");
    browser.click("#found li:nth-child(2) .game");
    browser.type_move("d4");
    browser.click("#found li:nth-child(5) .game");
    assert_eq!(browser.text("#players"), "Table 5 – Guests");
    browser.load("1. c4 *");
    browser.reload();
    browser.open_games("6 games");
    browser.click("#found li:nth-child(2) .game");
    assert_eq!(browser.movetext(), "1. e4 (1. d4) 1... e5 1/2-1/2");

    browser.evaluate("URL.createObjectURL = (blob) => ((window.downloaded = blob), '#')");
    browser.fill("#filter", "1/2");
    browser.click("#download-list");
    let downloaded = browser.evaluate("downloaded.text()").as_str().unwrap().to_string();
    assert!(downloaded.matches("[Event ").count() == 2 && downloaded.contains("(1. d4)"), "{downloaded}");
    browser.click("#forget");
    browser.wait_until("$('#count').textContent == '2 games'");
    browser.click("#offer");
    browser.wait_until("$('#count').textContent == '6 games'");
}

#[test]
fn ten_thousand_games_are_listed_and_filtered() {
    let browser = Browser::desktop();
    let games = (1..=10_000).map(game).collect::<String>().replace("Table 7777\"", "Réti\"");
    browser.load_file(file_of(games.replace("e5", "e5 {Enough to need more than 1 MiB in all.}")).path());
    assert_eq!(browser.text("#count"), "10,000 games");
    browser.evaluate("$('#scroller').scrollTop = 1e9");
    browser.wait_until(
        "$('#found li:last-child .number').textContent == '10000' && $$('#found li').length < 40",
    );
    browser.fill("#filter", "guests RETI");
    assert_eq!(
        (browser.text("#count"), browser.text("#found .number")),
        ("1 of 10,000 games".into(), "7777".into())
    );
    browser.click("#found .game");
    assert_eq!(browser.text("#players"), "Réti – Guests");
}

#[test]
fn what_cannot_be_read_is_named_and_text_stays_text() {
    let browser = Browser::phone();
    browser.load("not chess");
    assert_eq!(browser.text("#load-problem"), "This holds neither a game nor a position.");
    browser.press(&[ESCAPE]);
    browser.load("[Event \"?\"]\n\n1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 1-0");
    assert!(["Sf3", "German"].iter().all(|word| browser.text("#load-problem").contains(word)));
    browser.fill("#language", "de");
    browser.click("#read");
    browser.finish_loading();
    assert_eq!(browser.moves(), "e4 e5 Nf3 Nc6 Bc4 Bc5");

    browser.load("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n1. Ta8#");
    assert!(
        browser.list("#refused-text", "textContent").starts_with("line 2: moves can follow a position only")
    );
    browser.click("#close-games");
    let games = b"1. d5 *\r\n\r\n[White \"<img src=x> R\xe9ti, whose name goes on and on and on and on and on\"]\r\n1. d4 d5 1-0";
    browser.load_file(file_of(games).path());
    browser.click("#refused-count");
    assert!(["line 1", "d5"].iter().all(|word| browser.text("#refused-text").contains(word)));
    assert_eq!(browser.text("#found .number"), "2");
    browser.click("#found .game");
    assert!(browser.text("#players").starts_with("<img src=x> Réti"));
    assert_eq!(browser.evaluate("$('[src=x]') ?? document.documentElement.scrollWidth"), 375);
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn each_public_game_is_saved_as_python_chess_read_it() {
    let folder = public_data("pgn");
    let (browser, mut compared) = (Browser::desktop(), 0);
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        browser.load_file(&path);
        if browser.evaluate("$('#load').open") == true {
            assert!(browser.text("#load-problem").contains("unknown variant \"Antichess\""), "{path:?}");
            browser.press(&[ESCAPE]);
            continue;
        }
        let save =
            |number: usize| browser.evaluate(&format!("({}).save({number})", include_str!("actions.js")));
        let saved: serde_json::Value = (1..).map(save).take_while(|pgn| pgn.is_string()).collect();
        let (script, saved_file) =
            (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/compare.py"), file_of(saved.to_string()));
        let done = Command::new(python()).arg(script).arg(&path).arg(saved_file.path()).output().unwrap();
        assert!(done.status.success(), "{path:?}: {}", String::from_utf8_lossy(&done.stderr));
        compared += saved.as_array().unwrap().len();
    }
    assert!(compared >= 490, "{compared}");
}
