//! `dyad annotate`.

use crate::common::run;
use std::fs;

const GAME: &str = "[White \"<script>alert(1)</script>\"]\n[Event \"Tom & \\\"Jerry\\\"\"]\n\n\
    1. e4 {[%clk 0:05:00] [%eval 9.99] </i><img src=x>} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";

fn annotate(flags: &[&str], games: &str) -> String {
    let done = run(&[&["annotate", "-", "--depth", "6"], flags].concat(), games);
    assert_eq!((done.status, &done.stderr[..]), (Some(0), ""));
    done.stdout
}

#[test]
fn a_blunder_gets_its_glyph_and_a_better_line() {
    let annotated = annotate(&[], GAME);
    let text = annotated.replace('\n', " ");
    let (_, verdict) = text.split_once("Nf6 $4 {[%eval #1] Blunder. ").expect(&text);
    let (best, rest) = verdict.split_once(" was best.} (3... ").expect(&text);
    assert!(["g6", "Qe7", "Qf6"].contains(&best) && rest.starts_with(best), "{text}");
    assert!(text.contains("{[%clk 0:05:00] </i><img src=x>}") && text.contains("4. Qxf7# 1-0"), "{text}");
    assert_eq!(text.matches("[%eval ").count(), 6);
    assert_eq!(annotate(&[], &annotated), annotated);
}

#[test]
fn scores_are_whites_in_every_variant() {
    let games = "[Variant \"Three-check\"]\n[FEN \"4k3/8/8/8/8/8/P6P/R3K3 b - - 1+3 0 1\"]\n1... Kd8 2. Rd1+\n\n\
        [FEN \"k3/4/3q/K3 w - - 0 1\"]\n1. Kb1 *\n\n[Event \"Passes\"]\n1. f3 e5 2. -- a6 3. g4 Qh4#\n\n[Event \"Empty\"]\n*";
    let text = annotate(&[], games).replace('\n', " ");
    for part in ["Kd8 {[%eval #1]}", "Kb1 {[%eval #-", "2. -- {[%eval ", "3. g4 $4 {[%eval #-1]", "Empty"] {
        assert!(text.contains(part), "no {part} in {text}");
    }
}

#[test]
fn the_report_is_one_file_in_which_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    let annotated = annotate(&["--html", path.to_str().unwrap()], &GAME.repeat(2));
    let html = fs::read_to_string(&path).unwrap();
    assert_eq!(html.matches("class=\"graph\"").count(), 2);
    assert_eq!(html.matches("<figure id=").count(), annotated.matches("best.}").count());
    for part in
        ["id=\"game-2-ply-6\"", "3... Nf6??", "&lt;script&gt;", "Tom &amp; &quot;Jerry", "&lt;/i&gt;&lt;img"]
    {
        assert!(html.contains(part), "{part}");
    }
    assert!(!html.contains("<script") && !html.contains("<img") && !html.contains("%clk"));
    assert_eq!(html.matches("href=").count(), html.matches("href=\"#").count());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_move_gets_one_verdict_and_the_authors_notes_stay() {
    let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6! $14 {Develops.} (3... d6) {And then} 4. Qxf7# 1-0";
    let annotated = annotate(&[], game);
    let text = annotated.replace('\n', " ");
    let (_, notes) = text.split_once("Nf6 $4 $14 {[%eval #1] Blunder. ").expect(&text);
    assert!(notes.contains("{The author's mark: !} {Develops.} (3... d6) (3... "), "{text}");
    assert!(notes.contains(") {And then} 4. Qxf7#"), "{text}");
    assert_eq!(annotate(&[], &annotated), annotated);
    for games in [game, &annotated] {
        let html = annotate(&["--html", "-"], games);
        for part in ["Nf6??</a>\n<i>(author: ! ⩲)</i>", "<i>Develops.</i>", "(<span>3... d6</span>)"] {
            assert!(html.contains(part), "no {part} in {html}");
        }
    }
}

#[test]
fn a_missed_mate_is_marked_even_if_the_game_stays_won() {
    let game = "[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n1. Ra2 Kg8 2. Ra8# 1-0";
    let annotated = annotate(&[], game);
    let expected = "1. Ra2 $2 {[%eval #1] Mistake. Missed mate in 1. Ra8# was best.} (1. Ra8#)";
    assert!(annotated.replace('\n', " ").contains(expected), "{annotated}");
    assert_eq!(annotate(&[], &annotated), annotated);
    assert!(annotate(&["--html", "-"], game).contains("1. Ra2? <span class=\"Mistake\">Missed mate in 1"));
}

#[test]
fn the_report_opens_with_the_losing_move_and_its_punishment_as_white_sees_them() {
    let html =
        annotate(&["--html", "-"], "1. e4 e5 2. Bc4 Nc6 3. Ba6 Nb8 4. Bc4 Nc6 5. Qh5 Nf6 6. Qxf7# 1-0");
    let cards: Vec<_> = html.split("<figure ").skip(1).collect();
    assert!(cards.len() > 2 && cards.iter().all(|card| card.contains("White's chances")));
    for part in
        ["class=\"large\"", "5... Nf6??", "% to 100% (", "Punished by</b> <span>6. Qxf7#", "Better was"]
    {
        assert!(cards[0].contains(part), "no {part} in {}", cards[0]);
    }
}

#[test]
fn a_missed_drop_is_named_and_ringed() {
    let game = "[Variant \"Crazyhouse\"]\n[FEN \"6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1\"]\n1. N@c3 *";
    let both = annotate(&["--html", "-"], game).replace('\n', " ");
    assert!(both.contains("Missed mate in 1. N@f7# was best.} (1. N@f7#)"), "{both}");
    let rings = both.matches("M0-47a47 47").count();
    assert!(both.contains("<span>1. N@f7#</span>") && rings == 2, "{both}");
}

#[test]
fn a_failed_run_replaces_no_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "an earlier report").unwrap();
    let name = file.path().to_str().unwrap();
    let cases = [
        ("-", name, "no good game"),
        (name, name, "would replace"),
        (name, "no/such.html", "cannot write no/such"),
    ];
    for (games, report, cause) in cases {
        let done = run(&["annotate", games, "--html", report], "1. e5 *");
        assert_eq!((done.status, &done.stdout[..]), (Some(1), ""));
        assert!(done.stderr.contains(cause), "{}", done.stderr);
        assert_eq!(fs::read_to_string(&file).unwrap(), "an earlier report");
    }
}
