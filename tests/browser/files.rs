//! Loading files, their lists, and saving their games again.

use crate::common::{public_data, python};
use crate::encodings;
use crate::webdriver::{Browser, ESCAPE};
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
    browser.load_bytes((1..=6).map(game).collect::<String>());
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

    browser.fill("#filter", "1/2");
    let (name, downloaded) = browser.download("#download-list");
    assert_eq!((&name[..], &browser.notice()[..]), ("club (2 of 6 games).pgn", "Downloaded 2 of 6 games."));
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
        browser.list("#refused-text", "textContent").contains("line 2: moves can follow a position only")
    );
    browser.click("#close-games");
    let games = b"1. d5 *\r\n\r\n[White \"<img src=x> R\xe9ti, whose name goes on and on and on and on and on\"]\r\n1. d4 d5 1-0";
    browser.load_file(file_of(games).path());
    browser.click("#refused-count");
    assert!(["line 1", "d5"].iter().all(|word| browser.text("#refused-text").contains(word)));
    assert_eq!(browser.text("#found .number"), "2");
    browser.click("#found .game");
    assert!(browser.text("#players").starts_with("<img src=x> Réti"));
    assert_eq!(browser.evaluate("$('[src=x]') ?? document.documentElement.scrollWidth - innerWidth"), 0);
}

#[test]
fn the_download_of_a_whole_list_has_its_edits_and_what_could_not_be_read() {
    let browser = Browser::desktop();
    let unread = [
        "Club night, round 3",
        "[Variant \"Atomic\"]\n[White  \"Réti\"]\n\n1.e4   e5 {boom} *",
        "[Event \"x\"]\n1. e4 {never closed\n\n[Event \"y\"]\n1. e5 *",
        "Sent from my phone",
    ];
    let file = [unread[0], &game(1), unread[1], &game(2), unread[2], &game(3), unread[3]].join("\n\n");
    browser.load_bytes(file.replace('\n', "\r\n"));
    browser.click("#found li:nth-child(2) .game");
    browser.type_move("d4");
    browser.reload();
    browser.open_games("3 games");
    let (name, text) = browser.download("#download-list");
    let parts = [unread[0], "Table 1", unread[1], "Table 2", "(1. d4)", unread[2], "Table 3", unread[3]];
    parts.iter().fold(&text[..], |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {text}")).1
    });
    assert_eq!(name, "club.pgn");
}

#[test]
fn names_and_comments_read_right_in_every_encoding() {
    let browser = Browser::desktop();
    for encodings::Sample { bytes, texts: [white, black, comment], legacy } in encodings::samples() {
        browser.load_bytes(bytes);
        assert_eq!(browser.list("#players, .comment", "textContent"), format!("{white} – {black} {comment}"));
        assert_eq!(browser.notice().strip_prefix("Read as ").and_then(|name| name.strip_suffix('.')), legacy);
    }
    browser.fill("#encoding", "Windows-1250");
    browser.load_bytes(b"[White \"So\xe6ko\"]\n[Result \"1-0\"]\n1. e4");
    assert_eq!(browser.text("#players"), "Soćko – ?");
    assert!(browser.notice().contains("may be cut off"));
}

#[test]
fn the_filter_finds_names_however_they_are_typed() {
    let browser = Browser::desktop();
    browser.load(
        &["Garry Kasparov", "Bjørn Møller", "Radosław Weiß"]
            .map(|name| game(1).replace("Guests", name))
            .concat(),
    );
    for (words, number) in
        [("Kasparov, Garry", "1"), ("kasparov,G.", "1"), ("bjorn", "2"), ("radoslaw weiss", "3")]
    {
        browser.fill("#filter", words);
        assert_eq!(browser.list("#found .number", "textContent"), number, "{words}");
    }
}

#[test]
fn cancel_stops_a_load() {
    let browser = Browser::desktop();
    browser.hold_requests();
    browser.click("#open-load");
    browser.fill("#pasted", &game(1));
    browser.click("#read");
    browser.click("#load [data-close]");
    browser.evaluate("release()");
    browser.wait_until("!$('#read').disabled");
    browser.settle();
    assert_eq!((browser.moves(), browser.text("#load-problem")), ("".into(), "".into()));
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
