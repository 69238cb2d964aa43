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
    let (_, judgement) = text.split_once("Nf6 $4 {[%eval #1] Blunder. ").expect(&text);
    let (best, rest) = judgement.split_once(" was best. [%dyad ??]} (3... ").expect(&text);
    assert!(["g6", "Qe7", "Qf6"].contains(&best) && rest.starts_with(best), "{text}");
    assert!(
        text.contains("e4 {[%clk 0:05:00] [%eval 9.99] </i><img src=x>}") && text.contains("4. Qxf7# 1-0"),
        "{text}"
    );
    assert_eq!(text.matches("[%eval ").count(), 6);
    assert_eq!(annotate(&[], &annotated), annotated);
}

#[test]
fn scores_are_whites_in_every_variant() {
    let games = "[Variant \"Three-check\"]\n[FEN \"4k3/8/8/8/8/8/P6P/R3K3 b - - 1+3 0 1\"]\n1... Kd8 2. Rd1+\n\n\
        [FEN \"k3/4/3q/K3 w - - 0 1\"]\n1. Kb1 *\n\n[Event \"Passes\"]\n1. f3 e5 2. -- a6 3. g4 Qh4#\n\n[Event \"Empty\"]\n*";
    let text = annotate(&[], games).replace('\n', " ");
    for part in ["Kd8 {[%eval #1] ", "Kb1 {[%eval #-", "2. -- {[%eval ", "3. g4 $4 {[%eval #-1]", "Empty"] {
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
    assert_eq!(html.matches("<figure id=").count(), annotated.matches("best. [%dyad").count());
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
fn the_authors_glyphs_and_notes_stay() {
    let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6! $14 {Develops.} (3... d6) {And then} 4. Qxf7# 1-0";
    let annotated = annotate(&[], game);
    let text = annotated.replace('\n', " ");
    let (_, notes) = text.split_once("Nf6 $1 $14 {[%eval #1] Blunder. ").expect(&text);
    assert!(notes.contains("[%dyad]} {Develops.} (3... d6) (3... "), "{text}");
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
fn annotating_again_replaces_only_the_reviews_own_notes() {
    let flat = |text: String| text.split_once("\n\n").unwrap().1.trim().replace('\n', " ");
    let game = "1. e4 {[%eval 0.31,40]} 1... e5 {[%eval 0.2] Mistake. c5 was best.} (1... c5) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    let fresh = flat(annotate(&[], game));
    assert!(fresh.starts_with(game.split_once(" 2. ").unwrap().0), "{fresh}");
    let stale = game.replace(
        "Nf6",
        "Nf6 $2 {[%eval 1.00] Mistake. a6 was best. [%dyad ?]} (3... a6 4. a3 {Dyad's line. [%dyad 2]})",
    );
    assert_eq!(flat(annotate(&[], &stale)), fresh);

    let extended =
        stale.replace("best. [%dyad ?]", "best. I saw [%dyad ?] nothing.").replace("2]})", "2]} 4... h6)");
    let again = flat(annotate(&[], &extended));
    assert!(again.contains("[%dyad ??]} {I saw nothing.} (3... a6 4. a3 h6) (3... "), "{again}");
}

#[test]
fn a_review_without_markers_is_replaced_and_gives_the_authors_glyph_back() {
    let old = "[Annotator \"Dyad, depth 1\"]\n1. e4 {[%eval 7.00]} e5 $2 {[%eval 8.00] Mistake. a6 was best.} \
        {The author's mark: !} {Mine.} *";
    assert_eq!(annotate(&[], old), annotate(&[], "1. e4 e5 $1 {Mine.} *"));
}

#[test]
fn the_winners_slip_did_not_decide_the_game() {
    let html = annotate(&["--html", "-"], "1. e4 e5 2. Nf3 Qg5 3. Nxg5 h6 4. Qh5 a6 5. Qxh6 1-0");
    let (deciding, others) = html.split_once("Other mistakes").unwrap();
    assert!(deciding.contains("<h3>2... Qg5??") && others.contains("<h3>5. Qxh6?"), "{html}");
}

#[test]
fn a_missed_mate_is_marked_even_if_the_game_stays_won() {
    let game = "[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n1. Ra2 Kg8 2. Ra8# 1-0";
    let annotated = annotate(&[], game);
    let expected =
        "1. Ra2 $2 {[%eval #1] Mistake. Missed mate in 1. Ra8# was best. [%dyad ?]} (1. Ra8# {Dyad's";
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
    assert!(both.contains("Missed mate in 1. N@f7# was best. [%dyad ??]} (1. N@f7# {"), "{both}");
    let rings = both.matches("M0-47a47 47").count();
    assert!(both.contains("<span>1. N@f7#</span>") && rings == 2, "{both}");
}

#[test]
fn a_failed_run_replaces_no_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "an earlier report").unwrap();
    let name = file.path().to_str().unwrap();
    let cases = [
        ("-", name, "no valid game"),
        (name, name, "also an input"),
        (name, "no/such.html", "cannot write no/such"),
    ];
    for (games, report, cause) in cases {
        let done = run(&["annotate", games, "--html", report], "1. e5 *");
        assert_eq!((done.status, &done.stdout[..]), (Some(1), ""));
        assert!(done.stderr.contains(cause), "{}", done.stderr);
        assert_eq!(fs::read_to_string(&file).unwrap(), "an earlier report");
    }
}
