//! What holds after any series of actions. `actions.js` has the actions.

use crate::page::ANNOTATED;
use crate::webdriver::Browser;
use dyad::pgn::{Item, Reader, Record};
use logic::variants::Variant;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const ALL_EDITS: &str =
    "move branch visit step takeBack resign promote preface delete mark comment side tags undo redo";
const WITHOUT_DELETE: &str =
    "move move branch visit step takeBack takeBack type type typeAhead side review filter choose";

fn run(browser: &Browser, call: &str) -> Value {
    browser.evaluate(&format!("({}).{call}", include_str!("actions.js")))
}

/// Takes `count` of the named actions at random, and returns the names of those that changed the game.
fn act(browser: &Browser, names: &str, count: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let names: Vec<_> = names.split(' ').collect();
    let actions: Vec<_> =
        (0..count).map(|_| (random.choice(&names), random.u16(..), random.u16(..))).collect();
    serde_json::from_value(run(browser, &format!("act({})", json!(actions)))).unwrap()
}

#[test]
fn any_series_of_actions_all_undone_gives_the_game_that_was_loaded() {
    let browser = Browser::desktop();
    browser.fill("#level", "0");
    let games =
        [ANNOTATED, "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 *", "[Variant \"Octad\"]\n1. c2 b3 0-1"];
    let mut effective = BTreeSet::new();
    for (seed, game) in (0..).zip(games.iter().cycle().take(4)) {
        let mut random = fastrand::Rng::with_seed(seed);
        browser.load(game);
        let loaded = browser.pgn();
        for _ in 0..2 {
            effective.extend(act(&browser, ALL_EDITS, 25, &mut random));
            browser.reload();
        }
        run(&browser, "exhaust('#redo')");
        let edited = browser.pgn();
        assert_ne!(edited, loaded, "seed {seed}");
        run(&browser, "exhaust('#undo')");
        assert_eq!(browser.pgn(), loaded, "seed {seed}");
        run(&browser, "exhaust('#redo')");
        assert_eq!(browser.pgn(), edited, "seed {seed}");
    }
    assert!(effective.len() >= 10, "too few kinds of action changed a game: {effective:?}");
}

const UNREADABLE: &str = "[Event \"Torn\"]\n\n1. e4 e5 2. Ke3 {so it says} 1-0";
const MORE_GAMES: &str = r#"[Event "Mate"]
[Annotator "Ada"]
[Result "0-1"]

1. f3 {[%clk 0:05:00] Réti's [%cal Ge2e4] idea [%eval -0.5,30]} e5 $1 2. g4 $3 {First} ({Better is} 2. e4) {Between}
(2. d4) {Last} 2... Qh4# 0-1

[Event "Adjourned"]
[Variant "Crazyhouse"]

1. e4 d5 2. exd5 (2. e5) Qxd5 *
"#;

/// Each node by its moves, with its glyphs and the words of the comments that follow it.
fn nodes(record: &Record) -> Vec<(String, Vec<String>)> {
    let mut nodes = vec![(String::new(), Vec::new())];
    record.walk(|item| match item {
        Item::Move { path, node, .. } => {
            let moves = format!("{:?}", record.game_at(path).unwrap().moves());
            let words = node.comments().flat_map(|comment| comment.split(' ')).map(str::to_string);
            nodes.push((moves, node.glyphs.iter().map(u8::to_string).chain(words).collect()));
        }
        // This also covers the comments before a line.
        Item::Comment(text) => nodes[0].1.extend(text.split(' ').map(str::to_string)),
        Item::Open | Item::Close => {}
    });
    nodes
}

fn assert_contains(now: &Record, loaded: &Record) {
    let is_known = |(_, value): &(&str, _)| !["?", "*"].iter().any(|unknown| value == unknown);
    for tag in loaded.export_tags().into_iter().filter(is_known) {
        assert!(now.export_tags().contains(&tag), "no {tag:?} in {now}");
    }
    assert!(now.game().moves().starts_with(loaded.game().moves()), "{now}");
    let present = nodes(now);
    for (moves, words) in nodes(loaded) {
        let has_words = |all: &[String]| {
            let mut all = all.iter();
            words.iter().all(|word| all.any(|other| other == word))
        };
        assert!(
            present.iter().any(|node| node.0 == moves && has_words(&node.1)),
            "no {moves} {words:?} in {now}"
        );
    }
}

#[test]
fn without_delete_the_download_has_all_of_the_file_and_every_word_typed() {
    let browser = Browser::desktop();
    browser.fill("#level", "0");
    let file = [ANNOTATED, UNREADABLE, MORE_GAMES].join("\n\n");
    let games = |text: &str| -> Vec<_> { Reader::new(text.as_bytes(), Variant::Chess).flatten().collect() };
    let mut effective = BTreeSet::new();
    for seed in 0..std::env::var("DYAD_SEEDS").map_or(3, |count| count.parse().unwrap()) {
        let mut random = fastrand::Rng::with_seed(seed);
        browser.evaluate("sessionStorage.typed = ''");
        browser.load_bytes(&file);
        browser.click("#found .game");
        for _ in 0..3 {
            effective.extend(act(&browser, WITHOUT_DELETE, 15, &mut random));
            act(&browser, "type", 1, &mut random);
            browser.reload();
            browser.open_games("3 games");
        }
        let (name, text) = browser.download("#download-list");
        assert!(name == "club.pgn" && text.contains(UNREADABLE), "seed {seed}, {name}: {text}");
        assert_eq!(games(&text).len(), 3, "seed {seed}: {text}");
        for (now, loaded) in games(&text).iter().zip(games(&file)) {
            assert_contains(now, &loaded);
            // The page's own writer agrees with the server's.
            assert!(text.contains(&now.to_string()), "seed {seed}: {now} is written otherwise in {text}");
        }
        for word in browser.evaluate("sessionStorage.typed").as_str().unwrap().split_whitespace() {
            assert_eq!(text.matches(word).count(), 1, "seed {seed}: {word} in {text}");
        }
    }
    for name in ["move", "takeBack", "type", "typeAhead", "review"] {
        assert!(effective.contains(name), "{name} never changed a game");
    }
}
